/**
 * Keeps the files, the settings and the result while the reader follows a link, to a term or to the other
 * language. They wait in the browser's cache storage, encrypted with a key that ends with the tab.
 */

import { say } from "./parts.js";

/** @import { Source } from "./sources.js" */

const STORE = "check-kept";
const DAY = 24 * 60 * 60 * 1000;

/** @param {Uint8Array<ArrayBuffer>} secret Used once. @param {"encrypt" | "decrypt"} use @param {ArrayBuffer} bytes */
async function cipher(secret, use, bytes) {
  const key = await crypto.subtle.importKey("raw", secret.slice(12), "AES-GCM", false, [use]);
  return crypto.subtle[use]({ name: "AES-GCM", iv: secret.slice(0, 12) }, key, bytes);
}

/** @param {{files: Source[]}} state */
async function keep(state) {
  const parcel = new FormData();
  parcel.set("state", JSON.stringify(state));
  for (const { id, content } of state.files) parcel.set(id, content);
  const [packed, secret] = [new Response(parcel), crypto.getRandomValues(new Uint8Array(12 + 32))];
  const sealed = await cipher(secret, "encrypt", await packed.arrayBuffer());
  await forget();
  const address = new URL(`?${Date.now()}`, location.href).href;
  await (await caches.open(STORE)).put(address, new Response(sealed, { headers: packed.headers }));
  sessionStorage.setItem(STORE, JSON.stringify({ address, key: [...secret] }));
}

/** Where nothing can be stored, the reader is asked before the files are lost. @param {() => {files: Source[]}} state */
export function keepOnLeaving(state) {
  document.addEventListener("click", async (event) => {
    const link = event.target instanceof Element && event.target.closest("a[href]:not([download], [target])");
    const opensAnotherTab = event.ctrlKey || event.metaKey || event.shiftKey || event.altKey;
    if (!(link instanceof HTMLAnchorElement) || opensAnotherTab || event.defaultPrevented) return;
    if ((link.hash && link.pathname === location.pathname) || !state().files.length) return;
    event.preventDefault();
    const isKept = await keep(state()).then(() => true, () => false);
    if (isKept || confirm(say("leaving_loses"))) location.assign(link.href);
  });
}

/** What this tab kept, if anything. @returns {Promise<any>} */
export async function takeKept() {
  try {
    const { address, key } = JSON.parse(sessionStorage.getItem(STORE) ?? "");
    const stored = /** @type {Response} */ (await caches.match(address, { cacheName: STORE }));
    const bytes = await cipher(new Uint8Array(key), "decrypt", await stored.arrayBuffer());
    const parcel = await new Response(bytes, { headers: stored.headers }).formData();
    const state = JSON.parse(String(parcel.get("state")));
    for (const file of state.files) file.content = parcel.get(file.id);
    return state;
  } catch {
    return undefined; // nothing was kept, or the browser has no storage to offer
  } finally {
    // Someone who came back may go forward and back again, with no click to keep anything on.
    const [arrival] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
    if (arrival?.type !== "back_forward") await forget();
  }
}

/** Deletes what this tab kept, and what tabs that never came back left unreadable. */
export async function forget() {
  try {
    const own = JSON.parse(sessionStorage.getItem(STORE) ?? "{}").address;
    sessionStorage.removeItem(STORE);
    if (!(await caches.has(STORE))) return;
    const store = await caches.open(STORE);
    for (const { url } of await store.keys()) {
      if (url === own || Number(new URL(url).search.slice(1)) < Date.now() - DAY) await store.delete(url);
    }
    if (!(await store.keys()).length) await caches.delete(STORE);
  } catch {
    // Without storage, nothing was kept.
  }
}
