/** The page's side of the worker. bench/browser says what requests and replies hold. */

import { built, part, say } from "./parts.js";

/** @import { Source } from "./sources.js" */
/** @import { Tree } from "./view.js" */
/**
 * @typedef {object} Request
 * @property {Source[]} files
 * @property {Record<string, string[]>} options
 * @property {string} language
 * @property {string} site
 * @property {string} [save] "html" or "json": the reply is to hold that file.
 *
 * @typedef {object} Reply
 * @property {Record<string, Tree[]>} parts What each part of the result holds, by its name.
 * @property {Record<string, string[]>} [choices] The file's columns and classes.
 * @property {Record<string, string>} [found] What each automatic choice came to.
 * @property {Record<string, Source["role"]>} [roles] What the files turned out to be, by id.
 * @property {string[]} [invalid] The fields that would settle a refusal.
 * @property {string[]} [traits] What the rows are, which decides the fields on offer.
 * @property {{name: string, type: string, text: string}} [saved]
 */

/** @type {Worker | undefined} */
let worker;
/** @type {((reply: Reply) => void)[]} In the order that they will be answered. */
const waiting = [];
/** @type {number | undefined} The share downloaded, until Python has started. */
let loaded;

/** @param {string} text @returns {Reply} */
const problem = (text) => ({ parts: { problem: [text] }, invalid: [] });

export function start() {
  if (!built.runtime) return;
  const whole = (/** @type {string} */ address) => new URL(address, location.href).href;
  const { folder, archives, bytes } = built.runtime;
  worker = new Worker(new URL("./worker.js", import.meta.url), { type: "module" });
  worker.postMessage({ runtime: { folder: whole(folder), archives: archives.map(whole), bytes } });
  worker.onerror = () => stop("Worker");
  worker.onmessage = ({ data }) => {
    if (data.failure) return stop(data.failure);
    if (data.reply) waiting.shift()?.(data.reply);
    else loaded = data.progress;
    showProgress();
  };
  loaded = 0;
  showProgress();
}

/** The next request starts afresh, with its memory free. @param {string} reason */
function stop(reason) {
  if (worker) worker.onmessage = null;
  worker?.terminate();
  worker = loaded = undefined;
  const text = say("failed").replace("{reason}", () => reason);
  if (!waiting.length) part("problem").textContent = text;
  for (const settle of waiting.splice(0)) settle(problem(text));
  showProgress();
}

/** @param {Omit<Request, "language" | "site">} request @returns {Promise<Reply>} */
export async function ask(request) {
  if (!worker) start();
  if (!worker) return problem(say("no_runtime"));
  const site = new URL(built.root, location.href).href;
  worker.postMessage({ request: { ...request, language: document.documentElement.lang, site } });
  return new Promise((resolve) => {
    waiting.push(resolve);
    showProgress();
  });
}

function showProgress() {
  const bar = /** @type {HTMLProgressElement} */ (part("progress-bar"));
  const isDownloading = loaded !== undefined && loaded < 1;
  if (isDownloading) bar.value = Number(loaded);
  else bar.removeAttribute("value");
  const text = loaded === undefined ? waiting.length && say("working") : say(isDownloading ? "loading" : "starting");
  // Written only when it changes, since a screen reader reads out each writing.
  if (part("progress-text").textContent !== (text || "")) part("progress-text").textContent = text || "";
  bar.hidden = !text;
  part("result").ariaBusy = String(waiting.length > 0);
}
