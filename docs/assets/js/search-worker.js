// Answers Material's search box. Material starts a classic worker, which can load modules only with import().

const [SETUP, READY, QUERY, RESULT] = [0, 1, 2, 3]; // Material's message types

const engine = import("./search/search.js");
/** @type {import("./search/search.js").Search} */
let search;

self.addEventListener("message", async ({ data: { type, data } }) => {
  const { Search } = await engine;
  if (type === SETUP) {
    search = new Search(data.docs, data.config);
    self.postMessage({ type: READY });
  } else if (type === QUERY) {
    const items = search.find(data);
    // So that reading/search-box.js can tell which query the results on show answer.
    for (const hit of items[0] ?? []) hit.title = `<span data-query="${encodeURIComponent(data)}">${hit.title}</span>`;
    self.postMessage({ type: RESULT, data: { items } });
  }
});
