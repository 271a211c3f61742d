// The reader's place in a page: a link leads to it whatever hides it, and a change of language keeps it.

const READING_LINE = 1 / 3; // of the window's height

function revealTarget() {
  const target = document.querySelector(":target");
  for (let fold = target?.closest("details"); fold; fold = fold.parentElement?.closest("details")) fold.open = true;
  target?.scrollIntoView();
}

/** On arrival the browser does the rest itself, and after Back it knows better where the reader was. */
function revealFoldedTarget() {
  if (document.querySelector("details:not([open]):target, details:not([open]) :target")) revealTarget();
}
revealFoldedTarget();
addEventListener("hashchange", revealFoldedTarget);
if (document.querySelector("details:target, details :target")) addEventListener("load", revealTarget);

// On a phone Material pins the page under the search, and afterwards puts it back where it was.
let targetAwaits = false;
new MutationObserver(() => {
  if (targetAwaits) revealTarget();
  targetAwaits = false;
}).observe(document.body, { attributeFilter: ["data-md-scrolllock"] });

// A link to the place that the address already names sends no `hashchange`.
document.addEventListener("click", (event) => {
  const link = event.target instanceof Element && event.target.closest("a");
  if (!link || !link.hash || link.href.split("#")[0] !== location.href.split("#")[0]) return;
  targetAwaits = document.body.hasAttribute("data-md-scrolllock");
  const drawer = document.querySelector("#__drawer:checked");
  if (drawer instanceof HTMLElement) drawer.click();
  setTimeout(revealFoldedTarget);
});

/** What the address names while that is in view, and otherwise the section being read. */
function currentPlace() {
  const target = document.querySelector(":target")?.getBoundingClientRect();
  if (target && target.bottom > 0 && target.top < innerHeight) return location.hash;
  if (!scrollY) return target ? "" : location.hash;
  const passed = [...document.querySelectorAll("article :is(h2, h3)[id]")].filter(
    (heading) =>
      !heading.closest("details:not([open]), [hidden]") &&
      heading.getBoundingClientRect().top < READING_LINE * innerHeight,
  );
  return passed.at(-1)?.id ?? "";
}

// Headings have the same ids in both languages. The query holds the settings of the explorer and the guide.
for (const language of document.querySelectorAll("a.language")) {
  if (!(language instanceof HTMLAnchorElement) || /\/manual\//.test(location.pathname)) continue;
  for (const type of ["pointerdown", "focus", "click"]) {
    language.addEventListener(type, () => {
      language.search = location.search;
      language.hash = currentPlace();
    });
  }
}
