// The search box of a site that Zensical built. The index is fetched when the box first opens.

import { Search } from "./search.js";

const root = new URL("../../../", import.meta.url);
const dialog = /** @type {HTMLDialogElement} */ (document.querySelector(".search-dialog"));
const [query, status, list] = ["input", "[role=status]", "ol"].map(
  (part) => /** @type {HTMLInputElement} */ (dialog.querySelector(part)),
);

/** @type {Promise<Search> | undefined} */
let engine;

async function load() {
  const { docs, config } = await (await fetch(new URL("search/search_index.json", root))).json();
  return new Search(docs, config);
}

/** A result's words come as HTML, of which only the marks are kept. @param {string} html */
function marked(html) {
  return [...new DOMParser().parseFromString(html, "text/html").body.childNodes].map(({ nodeName, textContent }) =>
    Object.assign(document.createElement(nodeName === "MARK" ? "mark" : "span"), { textContent }),
  );
}

/** @param {{location: string, title: string, text: string}} found */
function link({ location, title, text }) {
  const anchor = Object.assign(document.createElement("a"), { href: new URL(location, root).href });
  const heading = document.createElement("strong");
  heading.append(...marked(title));
  anchor.append(heading, ...marked(text));
  return anchor;
}

document.querySelector(".search-opener")?.addEventListener("click", () => {
  engine ??= load();
  dialog.showModal();
});

query.addEventListener("input", async () => {
  const search = await (engine ??= load());
  const pages = query.value.trim() ? search.find(query.value) : [];
  status.textContent = query.value.trim() && !pages.length ? String(dialog.dataset.none) : "";
  list.replaceChildren(
    ...pages.map((places) => {
      const item = document.createElement("li");
      item.append(...places.slice(0, 3).map(link));
      return item;
    }),
  );
});

query.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || event.isComposing) return;
  event.preventDefault();
  list.querySelector("a")?.click();
});

list.addEventListener("click", () => dialog.close());
