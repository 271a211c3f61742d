/** Starts Python, away from the page's thread, and passes requests to bench/browser. */

/** @import { Request } from "./python.js" */
/**
 * @typedef {object} Runtime Where the site serves it.
 * @property {string} folder Pyodide's own files.
 * @property {string[]} archives The libraries, and the package.
 * @property {number} bytes All that is downloaded by `fetch`.
 */

/** @type {Promise<(request: string, read: (id: string) => ArrayBuffer) => string>} */
let started;

/** @param {Runtime} runtime */
async function start({ folder, archives, bytes }) {
  reportDownloads(bytes);
  const [python, ...contents] = await Promise.all([
    import(`${folder}pyodide.mjs`).then(({ loadPyodide }) => loadPyodide({ indexURL: folder })),
    ...archives.map(async (address) => (await fetch(address)).arrayBuffer()),
  ]);
  const extractDir = python.runPython("import site; site.getsitepackages()[0]");
  for (const content of contents) python.unpackArchive(content, "zip", { extractDir });
  const answer = python.runPython("import bench.browser; bench.browser.start()");
  postMessage({ ready: true });
  return answer;
}

/** Pyodide fetches its own files, tells of no progress, and waits for ever if one fails. @param {number} bytes */
function reportDownloads(bytes) {
  const plainFetch = fetch;
  let loaded = 0;
  /** @param {Response} response */
  async function count(response) {
    if (!response.ok || !response.body) throw new Error(`${response.status} ${response.url}`);
    const reader = response.body.getReader();
    for (let part = await reader.read(); !part.done; part = await reader.read()) {
      postMessage({ progress: (loaded += part.value.length) / bytes });
    }
  }
  globalThis.fetch = (...request) => {
    const coming = plainFetch(...request);
    coming.then((response) => count(response.clone())).catch(fail);
    return coming;
  };
}

/** @param {unknown} error A Python traceback ends with its cause. */
function fail(error) {
  console.error(error);
  postMessage({ failure: String(error).trim().split("\n").at(-1) });
}

/** @param {Request} request */
async function reply(request) {
  /** @param {string} id Python asks only for a file that it does not hold, and whose size it accepts. */
  function read(id) {
    const file = request.files.find((each) => each.id === id);
    // @ts-expect-error Only a worker has this reader.
    return new globalThis.FileReaderSync().readAsArrayBuffer(file?.content);
  }
  postMessage({ reply: JSON.parse((await started)(JSON.stringify(request), read)) });
}

addEventListener("message", ({ data }) => {
  (data.runtime ? (started = start(data.runtime)) : reply(data.request)).catch(fail);
});
