// What survey.py measures inside a page.

(() => {
  const HALF_GAP = 8; // pixels, between two panels
  const all = (selector) => [...document.querySelectorAll(selector)];
  const shown = (element) => element.checkVisibility({ visibilityProperty: true });
  const frame = () => new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
  const until = async (condition) => {
    for (const deadline = Date.now() + 20_000; !condition(); await frame()) {
      if (Date.now() > deadline) throw new Error(`Never true: ${condition}`);
    }
  };
  const name = (element) => `${element.closest("[id]")?.id} ${element.tagName}: ${element.textContent.slice(0, 40)}`;
  const ownText = (element) => [...element.childNodes].map((node) => node.data ?? "").join("");
  const onlyEvidence = (element) => element.querySelector("a.evidence")?.textContent === element.textContent.trim();
  const overflow = (element) => element.scrollWidth - element.clientWidth;

  /** Also as it is until Material's script has wrapped the tables, or where that never runs. */
  function sideways() {
    const [wrapped, wrappers] = [overflow(document.documentElement), all(".md-typeset__scrollwrap")];
    const bare = wrappers.map((wrapper) => wrapper.querySelector("table").cloneNode(true));
    wrappers.forEach((wrapper, at) => wrapper.after(bare[at]));
    const unwrapped = overflow(document.documentElement);
    for (const table of bare) table.remove();
    return Math.max(wrapped, unwrapped);
  }

  /** Scrolled to its end, each row still shows words that tell it from the other rows. */
  function losesRowNames(scroller) {
    scroller.scrollLeft = scroller.scrollWidth;
    const view = scroller.getBoundingClientRect();
    const rows = [...scroller.querySelectorAll("tbody tr:not(.name-line)")];
    const labels = rows.map((row) => {
      const line = row.previousElementSibling?.querySelector(".name-line span");
      return line && shown(line) ? line : row.cells[0];
    });
    const box = labels[0].getBoundingClientRect();
    scroller.scrollLeft = 0;
    const distinct = (elements) => new Set(elements.map((each) => each.textContent)).size;
    const coversTheRest = labels[0].matches("th, td") && box.width > 0.7 * view.width;
    return box.left < view.left - 1 || coversTheRest || distinct(labels) < distinct(rows);
  }

  /** Contrast is axe's slowest rule, and it is the same for text of one colour and size on one backdrop. */
  function markFirstOfEachLook() {
    const seen = new Set();
    (function mark(element, behind) {
      const { color, fontSize, fontWeight, backgroundColor, backgroundImage, opacity } = getComputedStyle(element);
      const layer = `${backgroundColor} ${backgroundImage} ${opacity};`;
      const backdrop = layer === "rgba(0, 0, 0, 0) none 1;" ? behind : behind + layer;
      const look = `${backdrop} ${element.tagName} ${element.className} ${color} ${fontSize} ${fontWeight}`;
      const hasText = (ownText(element).trim() || element.value) && shown(element);
      element.toggleAttribute("data-first-of-its-look", Boolean(hasText) && !seen.has(look));
      if (/\p{L}{2}/u.test(ownText(element)) && hasText) seen.add(look); // axe passes over mere signs
      for (const child of element.children) mark(child, backdrop);
    })(document.body, "");
  }

  window.measures = {
    WCAG_22_AA: ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"],
    // The other rules read only the markup, which is the same in each scheme and at each width.
    VISUAL_RULES: ["color-contrast", "link-in-text-block", "scrollable-region-focusable", "target-size"],

    /** Waits for the scripts, unfolds everything, and stops colours from being measured mid-fade. */
    async settle() {
      const still = new CSSStyleSheet();
      still.replaceSync("*, ::before, ::after { transition: none !important }");
      document.adoptedStyleSheets = [still];
      await until(() => !document.querySelector(".explorer[hidden]"));
      for (const details of all("article details")) details.open = true;
      await frame();
    },

    /** Presses the page's own switch. The 404 page has none, and follows the system. */
    async choose(scheme) {
      const wanted = scheme === "dark" ? "slate" : "default";
      document.querySelector(`input[data-md-color-scheme=${wanted}]`)?.click();
      await until(() => (document.body.dataset.mdColorScheme ?? wanted) === wanted);
      await frame();
      await frame(); // tables are fitted a frame after the window changes
    },

    /**
     * axe's time grows with the elements, and most of ours are one generator's markup over and over. This
     * drops the insides of drawings, which are hidden from assistive technology, all but three rows of a
     * table, all but two claims of a study's evidence, and all but the first token of each colour in code.
     */
    dropRepeats() {
      for (const drawing of all("svg.panel[aria-hidden]")) drawing.replaceChildren();
      for (const row of all("tbody > tr:nth-child(n + 4):not(:has(a, input, button))")) row.remove();
      for (const claim of all("details.claim + details.claim + details.claim")) claim.remove();
      const colours = new Set();
      for (const token of all("pre > code span")) {
        if (colours.has(token.className)) token.replaceWith(token.textContent);
        colours.add(token.className);
      }
    },

    async violations(setting, runOnly = this.WCAG_22_AA) {
      markFirstOfEachLook();
      axe.configure({ rules: [{ id: "color-contrast", selector: "[data-first-of-its-look]" }] });
      const { violations } = await axe.run(document, { runOnly, resultTypes: ["violations"], preload: false });
      return violations.flatMap(({ id, nodes }) =>
        nodes.slice(0, 3).map((node) => `${id} (${setting}): ${node.target} ${node.failureSummary}`),
      );
    },

    facts: () => ({
      language: document.documentElement.lang,
      title: document.title,
      description: document.querySelector("meta[name=description]")?.content,
      mainHeadings: all("h1").length,
      ids: all("[id]").map((element) => element.id),
      links: all("a[href], link[rel=prev], link[rel=next]").map((link) => link.href),
      unrendered: all("article :is(p, li, dd, h1, h2, h3)")
        .filter((each) => /\*\*|\]\(|\{ ?[#.][a-z]/.test(ownText(each)) || onlyEvidence(each))
        .map(name),
      unlinkable: all("article :is(table, figure.chart, figure.explorer)")
        .filter((each) => !each.closest("#check-tool, details.claim, details.columns"))
        .filter((each) => {
          const block = each.closest("figure, .data-table, .plain-table");
          return !block?.querySelector(`a.anchor[href="#${block.id}"]`);
        })
        .map(name),
      downloads: all("a[download][href]").map((link) => [link.download || link.href.split("/").pop(), link.href]),
      terms: all("article a.term").length,
      translation: document.querySelector("a.language")?.href,
    }),

    layout() {
      const labels = all("figure svg text").filter(shown);
      const pixels = (text) => {
        const { a, b } = text.getScreenCTM();
        return parseFloat(getComputedStyle(text).fontSize) * Math.hypot(a, b);
      };
      const cut = (text) => {
        const [inner, outer] = [text, text.ownerSVGElement].map((element) => element.getBoundingClientRect());
        const room = getComputedStyle(text.ownerSVGElement).overflow === "visible" ? HALF_GAP : 1;
        return Math.max(outer.left - inner.left, inner.right - outer.right) > room;
      };
      const wide = all("article :is(.scroll, .md-typeset__scrollwrap)").filter(overflow);
      const scrolling = all("article :is(div, table, pre, code)").filter(
        (each) => overflow(each) && /auto|scroll/.test(getComputedStyle(each).overflowX),
      );
      return {
        wideTables: wide.length,
        nameless: wide.filter(losesRowNames).map(name),
        // axe sees only what `dropRepeats` leaves, which may no longer scroll.
        unfocusable: scrolling.filter((each) => each.getAttribute("tabindex") !== "0").map(name),
        sideways: sideways(),
        labels: labels.length,
        tiny: labels.filter((text) => pixels(text) < 10).map(name),
        cut: labels.filter(cut).map(name),
      };
    },

    paper() {
      const lightness = (colour) => Math.max(...colour.match(/[\d.]+/g).slice(0, 3));
      const edge = document.documentElement.clientWidth + 1;
      return {
        furniture: all(".md-header, .md-sidebar, .md-footer, .explorer").filter(shown).map(name),
        cut: all("article :is(table, svg.panel, pre > code)")
          .filter((each) => each.getBoundingClientRect().left + each.scrollWidth > edge)
          .map(name),
        pale: all("article :is(h1, p, td)")
          .filter((each) => lightness(getComputedStyle(each).color) > 160)
          .map(name),
      };
    },
  };
})();
