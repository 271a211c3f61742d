// Small mends to Material's behaviour, on every page.

import "./reading/scrolling.js"; // first, since it changes the height of tables
import "./reading/place.js";
import "./reading/printing.js";
import "./reading/search-box.js";

// Material's one-letter shortcuts cannot be turned off, and leave the page on a stray key (WCAG 2.1.4).
document.addEventListener("keydown", (event) => {
  if (/^[,./fnps]$/.test(event.key) && !document.querySelector("#__search:checked")) event.stopPropagation();
});

if (document.querySelector(".explorer")) import("./explorer/explorer.js");
