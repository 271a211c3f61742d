// Mends to Material's search box.

const box = document.querySelector(".md-search__input");
const results = document.querySelector(".md-search-result__list");

if (box instanceof HTMLInputElement && results) {
  // Material searches on `keyup` alone, which pasting, dictation and a Japanese input method do not send.
  box.addEventListener("input", () => box.dispatchEvent(new Event("keyup")));

  // Enter opens the best result on show, which for a fast typist answers an earlier query. So it waits.
  const isAnswered = () => results.querySelector("[data-query]")?.getAttribute("data-query") === encodeURIComponent(box.value);
  let awaited = "";
  box.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.isComposing || isAnswered()) return;
    event.preventDefault();
    event.stopPropagation();
    awaited = box.value;
  });
  box.addEventListener("input", () => (awaited = ""));
  new MutationObserver(() => {
    if (!awaited || !isAnswered()) return;
    awaited = "";
    box.dispatchEvent(new KeyboardEvent("keydown", { key: "Enter", bubbles: true }));
  }).observe(results, { childList: true });
}
