// The small pieces that every view is made of.

import { h } from "../lib/dom.js";
import { recall, remember } from "../lib/storage.js";
import { fraction, percent, sentence } from "../lib/words.js";
import { digestOf } from "./digest.js";

/** @import { Attributes, Child } from "../lib/dom.js" */
/** @typedef {"good" | "bad" | "cool" | "odd" | "accent" | "plain"} Tone */

/** From weakest to strongest. */
const EVIDENCE = Object.entries({
  assumed: "rests on an unchecked assumption",
  published: "from published notes, not checked against the game’s code",
  disassembly: "read from the game’s code, but not run",
  "original-code": "agrees with results recorded from the game’s own routines",
});

/**
 * @param {Child} label
 * @param {() => unknown} action
 * @param {Attributes} [attributes]
 */
export function button(label, action, attributes = {}) {
  return h("button", { type: "button", onclick: () => action(), ...attributes }, label);
}

/**
 * A group of fields that folds away, and stays as the user leaves it. On a phone only the main ones
 * start open, so that the answer is near.
 * @param {string} title
 * @param {"main" | "usual" | "rare"} rank
 * @param {Child[]} children
 */
export function panel(title, rank, ...children) {
  const usually = rank === "main" || (rank === "usual" && matchMedia("(width >= 900px)").matches);
  const key = `panel.${title}`;
  const wanted = () => recall(key) ?? usually;
  const body = h("div", { class: "stack" }, ...children);
  const summary = h("summary", {}, title, rank === "rare" && digestOf(body));
  const element = h("details", { class: "panel", open: wanted() }, summary, body);
  element.ontoggle = () => element.open !== wanted() && remember(key, element.open);
  if (body.querySelector(".drop")) {
    element.ondragenter = () => element.toggleAttribute("open", true);
  }
  return element;
}

/**
 * One answer, with how it is known and what to know before trusting it.
 * @param {Child} title
 * @param {{ evidence?: string, notes?: readonly string[], warnings?: string[] }} basis
 * @param {Child[]} children
 */
export function card(title, { evidence, notes = [], warnings = [] }, ...children) {
  const remarks = notes.map((note) => h("li", {}, sentence(note)));
  return h(
    "section",
    { class: "card stack" },
    h("h2", {}, title),
    warnings.map((warning) => caution(sentence(warning))),
    ...children,
    remarks.length > 0 && h("ul", { class: "notes" }, remarks),
    evidence && evidenceLine(evidence),
  );
}

/** @param {string} evidence */
function evidenceLine(evidence) {
  const rank = EVIDENCE.findIndex(([name]) => name === evidence);
  const pips = EVIDENCE.slice(0, rank + 1).map(() => h("i"));
  return h(
    "p",
    { class: "evidence" },
    h("span", { class: "pips", "data-pips": pips.length, "aria-hidden": "true" }, pips),
    h("span", {}, "Evidence: ", h("b", {}, evidence), ` – ${EVIDENCE[rank]?.[1]}`),
  );
}

/**
 * The answer in a sentence.
 * @param {Tone} tone
 * @param {Child} lead
 * @param {Child} [more]
 */
export function verdict(tone, lead, more) {
  return h("p", { class: `verdict ${tone}` }, lead && [h("strong", {}, lead), " "], more);
}

/** @param {string} reason */
export function noAnswer(reason) {
  return verdict("bad", "No answer.", sentence(reason));
}

/**
 * What qualifies a verdict, to stand right beside it.
 * @param {Child[]} children
 */
export function caution(...children) {
  return h("p", { class: "caution" }, ...children);
}

/**
 * The engine's sentences as a list, if there are any.
 * @param {readonly string[]} lines
 */
export function sentences(lines) {
  const items = lines.map((line) => h("li", {}, sentence(line)));
  return items.length > 0 && h("ul", {}, items);
}

/** @param {Child[]} children */
export function hint(...children) {
  return h("p", { class: "hint" }, ...children);
}

/**
 * @param {Tone} tone
 * @param {Child} text
 */
export function tag(tone, text) {
  return h("span", { class: `tag ${tone}` }, text);
}

/**
 * A bar, for the eye alone: its figure must stand beside it.
 * @param {number} share From 0 to 1.
 * @param {Tone} tone
 */
export function bar(share, tone) {
  return h("span", { class: `bar ${tone}`, "--share": share, "aria-hidden": "true" });
}

/**
 * A table cell with a chance as a bar and a fraction.
 * @param {import("../lib/words.js").Odds} odds
 * @param {Tone} [tone]
 */
export function oddsCell(odds, tone = "accent") {
  const figures = [h("b", {}, percent(odds)), h("small", {}, `${odds.count}/${odds.of}`)];
  const node = h("span", { class: "odds" }, bar(odds.count / odds.of, tone), figures);
  return { text: fraction(odds), node };
}

/**
 * Labelled values in a row. Those that are missing are left out.
 * @param {Record<string, Child> | [string, Child][]} values As pairs, a label may come twice.
 */
export function facts(values) {
  const all = Array.isArray(values) ? values : Object.entries(values);
  const given = all.filter(([, value]) => value || value === 0);
  const pairs = given.map(([name, value]) => h("div", {}, h("dt", {}, name), h("dd", {}, value)));
  return h("dl", { class: "facts" }, pairs);
}

/**
 * Detail that starts folded away.
 * @param {string} title
 * @param {Child[]} children
 */
export function fold(title, ...children) {
  const body = h("div", { class: "stack" }, ...children);
  return h("details", { class: "fold", "data-fold": title }, h("summary", {}, title), body);
}

/**
 * Fields that start folded away, under a line that says what is set in them.
 * @param {string} title
 * @param {Child[]} children
 */
export function foldedFields(title, ...children) {
  const body = h("div", { class: "stack" }, ...children);
  const summary = h("summary", {}, title, digestOf(body));
  return h("details", { class: "fold", "data-fold": title }, summary, body);
}

/**
 * A box that scrolls where it is too wide, by keyboard too.
 * @param {string} label
 * @param {Child} content
 */
export function scroller(label, content) {
  return h("div", { class: "scroller", role: "group", "aria-label": label, tabindex: 0 }, content);
}
