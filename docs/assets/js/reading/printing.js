// Material opens every fold to print. Paper should show what the screen does.

/** `toggle` comes too late to hear of those that Material opens. */
const opened = new WeakSet(document.querySelectorAll("details[open]"));
document.addEventListener(
  "toggle",
  ({ target }) => target instanceof HTMLDetailsElement && opened[target.open ? "add" : "delete"](target),
  { capture: true },
);

// Listeners run in order, and by `load` Material has added its own.
addEventListener("load", () =>
  addEventListener("beforeprint", () => {
    for (const fold of document.querySelectorAll("details")) fold.open = opened.has(fold);
  }),
);
