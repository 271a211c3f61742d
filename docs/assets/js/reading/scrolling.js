// Scrolling changes no setting, and loses no row's name.

const MOST_NAMES = 4; // columns

// Over a field that has the focus, a browser gives the wheel to the field.
addEventListener(
  "wheel",
  ({ target }) => {
    if (target instanceof HTMLInputElement && ["number", "range"].includes(target.type)) target.blur();
  },
  { passive: true },
);

/** How many of the first columns it takes to tell the rows apart. @param {HTMLTableRowElement[]} rows */
function nameColumns(rows) {
  for (let count = 1; count <= Math.min(MOST_NAMES, rows[0].cells.length - 1); count++) {
    const names = rows.map((row) => [...row.cells].slice(0, count).map((cell) => cell.textContent).join("\t"));
    if (new Set(names).size === rows.length) return count;
  }
  return 1;
}

/** The style sheet pins the first column. Several would fill a phone, so their words go on a line above each row.
 * @param {HTMLTableElement} table */
function addNameLines(table) {
  const [headers, ...rows] = table.rows;
  const count = rows.length ? nameColumns(rows) : 1;
  if (count === 1) return;
  for (const row of [headers, ...rows]) for (const cell of [...row.cells].slice(0, count)) cell.classList.add("name");
  for (const row of rows) {
    const words = [...row.querySelectorAll(".name")].map(({ textContent }, column) =>
      /^[\d−+]/.test(String(textContent)) ? `${headers.cells[column].textContent}: ${textContent}` : textContent,
    );
    const line = Object.assign(document.createElement("tr"), { className: "name-line", ariaHidden: "true" });
    const cell = Object.assign(line.insertCell(), { colSpan: row.cells.length });
    cell.appendChild(document.createElement("span")).append(words.join(" · "));
    row.before(line);
  }
}

/** @param {Element} scroller */
function fit(scroller) {
  const table = scroller.querySelector("table");
  table?.removeAttribute("data-name-lines");
  if (scroller.scrollWidth <= scroller.clientWidth) return;
  scroller.setAttribute("tabindex", "0"); // for the keyboard
  if (!table || table.closest("details.claim")) return;
  if (!table.querySelector(".name-line")) addNameLines(table);
  table.toggleAttribute("data-name-lines", Boolean(table.querySelector(".name-line")));
  table.style.setProperty("--in-view", `${scroller.clientWidth}px`);
}

// An observer may not resize what it observes until the next frame.
const scrollers = new ResizeObserver((entries) => requestAnimationFrame(() => entries.forEach(({ target }) => fit(target))));

// By then Material has wrapped the tables.
addEventListener("load", () => {
  for (const scroller of document.querySelectorAll("article :is(pre > code, .md-typeset__scrollwrap, .scroll)")) {
    if (!scroller.closest("details:not([open])")) fit(scroller);
    scrollers.observe(scroller);
  }
});
