// Ranks pages by what they are about, and their sections by what they say. bench/site/finishing/search.py writes the index.

import { excerpt, marked } from "./excerpt.js";
import { Lexicon } from "./lexicon.js";
import { parse } from "./query.js";
import { phrase, places } from "./text.js";

/** @import { Concept } from "./query.js" */
/** @typedef {{location: string, title: string, text: string, nav?: string, description?: string, boost?: number}} Entry */
/** @typedef {{text: string, keys: string}} Field */
/** @typedef {{location: string, title: Field, body: Field}} Section */
/** @typedef {{name: Field, description: Field, boost: number, sections: Section[], length: number}} Page */
/** @typedef {Concept & {uses: (field: Field) => number, worth: number}} Sought */

/** What a match is worth in each part of a page. */
const PARTS = { name: 3, description: 1.5, headings: 1.5, body: 2, bestSection: 1 };
const WHOLE_HEADING = 4; // for a heading that is the query itself
const HALF_FULL = { uses: 1.5, usesPerThousand: 1 }; // so many uses give half of what any number could
const LEAST_SHARE = 0.3; // of the query, that a page must match
const RAREST = 10; // sections: a word that fewer use is no more telling
const SHORTEST = 4000; // characters: one use on a shorter page does not make it the subject
const SECTIONS_SHOWN = 6;
const ENTITIES = { lt: "<", gt: ">", amp: "&" };

const sum = (/** @type {number[]} */ values) => values.reduce((a, b) => a + b, 0);
const saturated = (/** @type {number} */ value, /** @type {number} */ half) => value / (value + half);

/** @param {string} html @returns {Field} */
function field(html) {
  const text = html.replace(/&(lt|gt|amp);/g, (_, /** @type {"lt"} */ name) => ENTITIES[name]);
  return { text, keys: phrase(text) };
}

export class Search {
  /** @type {Page[]} */
  #pages = [];
  #sections;
  #lexicon;

  /** @param {Entry[]} entries Each page's opening, then its sections. @param {import("./lexicon.js").Thesaurus} thesaurus */
  constructor(entries, thesaurus) {
    for (const { location, title, text, nav = "", description = "", boost = 1 } of entries) {
      if (!location.includes("#")) {
        const name = field(`${title} ${nav} ${location}`);
        this.#pages.push({ name, description: field(description), boost, sections: [], length: 0 });
      }
      const page = this.#pages[this.#pages.length - 1];
      page.sections.push({ location, title: field(title), body: field(text) });
      page.length += text.length;
    }
    this.#sections = this.#pages.flatMap(({ sections }) => sections);
    const fields = [
      ...this.#pages.flatMap(({ name, description }) => [name, description]),
      ...this.#sections.flatMap(({ title, body }) => [title, body]),
    ];
    this.#lexicon = new Lexicon(fields, thesaurus);
  }

  /** The pages that match, best first, each as its best sections, in the form that Material shows.
   * @param {string} query */
  find(query) {
    const sought = parse(query, this.#lexicon).map((concept) => this.#weighed(concept));
    const whole = phrase(query);
    return this.#pages
      .map((page) => ({ page, ...rank(page, sought, whole) }))
      .filter(({ score }) => score > 0)
      .sort((a, b) => b.score - a.score)
      .map(({ page, sections, score }) => show(page, score, sections, sought));
  }

  /** A word that few sections use says more. @param {Concept} concept @returns {Sought} */
  #weighed(concept) {
    const forms = new Map([...concept.forms].filter(([keys]) => this.#lexicon.has(keys)));
    /** @type {Map<Field, number>} */
    const counted = new Map();
    const uses = (/** @type {Field} */ field) => {
      if (!counted.has(field)) counted.set(field, countUses(field, forms));
      return Number(counted.get(field));
    };
    const users = sum(this.#sections.map(({ title, body }) => Math.min(1, uses(title) + uses(body))));
    const rarity = Math.log(1 + this.#sections.length / Math.max(users, RAREST));
    return { ...concept, forms, uses, worth: concept.weight * rarity };
  }
}

/** Forms that start at one place, such as "leak" and "leak check", are one use.
 * @param {Field} field @param {Concept["forms"]} forms */
function countUses({ keys }, forms) {
  const weights = new Map();
  for (const [form, weight] of forms) {
    for (const at of places(keys, form)) weights.set(at, Math.max(weights.get(at) ?? 0, weight));
  }
  return sum([...weights.values()]);
}

/** @param {Page} page @param {Sought[]} sought @param {string} whole */
function rank(page, sought, whole) {
  const total = (/** @type {(each: Sought) => number} */ part) =>
    sum(sought.map((each) => each.worth * part(each))) / sum(sought.map(({ worth }) => worth));
  const sections = page.sections
    .map((section) => ({
      section,
      score:
        total(({ uses }) => Math.min(1, uses(section.title)) + saturated(uses(section.body), HALF_FULL.uses)) +
        (section.title.keys === whole ? WHOLE_HEADING : 0),
    }))
    .sort((a, b) => b.score - a.score);

  const parts = (/** @type {Sought} */ { uses }) => {
    const [headings, body] = [page.sections.slice(1).map((each) => each.title), page.sections.map((each) => each.body)];
    return (
      PARTS.name * Math.min(1, uses(page.name)) +
      PARTS.description * Math.min(1, uses(page.description)) +
      PARTS.headings * saturated(sum(headings.map(uses)), HALF_FULL.uses) +
      PARTS.body * saturated((1000 * sum(body.map(uses))) / Math.max(page.length, SHORTEST), HALF_FULL.usesPerThousand)
    );
  };
  const matches = new Map(sought.map((each) => [each, parts(each)]));
  const share = total((each) => Number(Boolean(matches.get(each))));
  const score = page.boost * share * (total((each) => Number(matches.get(each))) + PARTS.bestSection * sections[0].score);
  // A common term, such as "threshold", is worth little beside words that hardly a page has.
  const weights = (/** @type {Sought[]} */ some) => sum(some.map(({ weight }) => weight));
  const plainShare = weights(sought.filter((each) => matches.get(each))) / weights(sought);
  return { sections, score: Math.max(share, plainShare) >= LEAST_SHARE ? score : 0 };
}

/** Material heads each result with the page's opening, so that is always among them.
 * Enter opens the section with the highest score of all, so each page's best has the page's own.
 * @param {Page} page @param {number} pageScore @param {{section: Section, score: number}[]} ranked @param {Sought[]} sought */
function show(page, pageScore, ranked, sought) {
  const phrases = sought.flatMap(({ forms }) => [...forms.keys()]);
  return ranked
    .filter(({ section, score }, place) => section === page.sections[0] || (score > 0 && place < SECTIONS_SHOWN))
    .map(({ section: { location, title, body }, score }) => ({
      location,
      title: marked(title.text, phrases),
      text: excerpt(body.text, phrases),
      score: pageScore - (ranked[0].score - score),
      // Material lists those that are false as missing.
      terms: Object.fromEntries(sought.map(({ typed, forms }) => [typed, forms.size > 0])),
    }));
}
