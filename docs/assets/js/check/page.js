/** The check page: sends the files and the settings to Python, and shows what it makes of them. */

import { offer, offerOneMore, readOptions, savedFields, setField } from "./form.js";
import { forget, keepOnLeaving, takeKept } from "./keeping.js";
import { built, part } from "./parts.js";
import { ask, start } from "./python.js";
import { files, replaceFiles, setRoles, watchSources } from "./sources.js";
import { download, show } from "./view.js";

/** @import { Reply } from "./python.js" */

const PAUSE_IN_TYPING = 300;
/** @type {Reply} */
const NOTHING = { parts: {} };

/** The reply on show, and the request that it answers. */
let shown = { reply: NOTHING, request: "" };
let typing = 0;
/** @type {Promise<void> | undefined} */
let work;

/** A text that is the same just when the request is. */
const wanted = () => JSON.stringify([files, readOptions()]);

/** Brings the result up to the form. Python gets one request at a time, so that stale ones do not queue. */
async function update() {
  clearTimeout(typing);
  for (let request = wanted(); request !== shown.request; request = wanted()) {
    const known = files.length ? exampleReply() : NOTHING;
    if (known) return present(known);
    work ??= ask({ files, options: readOptions() }).then((reply) => {
      work = undefined;
      if (wanted() === request) present(reply);
    });
    await work;
  }
}

/** The build's own, for the example as it first comes. */
function exampleReply() {
  const isExample = files.length === 1 && files[0].kind === "example";
  return isExample && JSON.stringify(readOptions()) === JSON.stringify(built.example.options) && built.example.reply;
}

/** It may show or hide fields, or give a file another role, and so lead to a further request. @param {Reply} reply */
function present(reply) {
  shown = { reply, request: wanted() };
  setRoles(reply.roles ?? {});
  offer(reply);
  show(reply);
  part("result").ariaBusy = "false";
}

function afterAPause() {
  clearTimeout(typing);
  typing = setTimeout(update, PAUSE_IN_TYPING);
}

watchSources(async (how) => {
  // The old report must never stand under the new rows' name.
  shown = { reply: NOTHING, request: "" };
  show(NOTHING);
  forget();
  if (how?.typing) return afterAPause();
  await update();
  ["problem", "status"].map(part).find((each) => each.textContent)?.scrollIntoView({ block: "nearest" });
});

part("settings").addEventListener("submit", (event) => event.preventDefault());
part("settings").addEventListener("input", ({ target }) => target instanceof HTMLInputElement && afterAPause());
part("settings").addEventListener("change", ({ target }) => {
  if (target === part("label")) setField("positive", "");
  offerOneMore();
  update();
});
part("result").addEventListener("click", async ({ target }) => {
  if (!(target instanceof HTMLButtonElement)) return;
  const { field, test, save } = target.dataset;
  if (field) setField(field, target.value).focus();
  if (test) setRoles({ [test]: "test" });
  await update();
  if (!save || !shown.reply.parts.status) return;
  const reply = await ask({ files, options: readOptions(), save });
  if (reply.saved) download(reply.saved);
  else part("problem").textContent = String(reply.parts.problem);
});

const { lang } = document.documentElement;
keepOnLeaving(() => ({ files, fields: savedFields(), lang, reply: shown.request === wanted() && shown.reply }));
part("tool").hidden = false;
start();

const kept = await takeKept();
if (kept && !files.length) {
  const [{ kind, content }] = kept.files;
  replaceFiles(kept.files, kind === "file" ? "" : await content.text());
  for (const [name, value] of kept.fields) setField(name, value);
  if (kept.reply && kept.lang === lang) {
    offer(kept.reply); // first, since it decides which fields count
    present(kept.reply);
  }
  update();
}
