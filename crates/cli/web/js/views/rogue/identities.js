// What each appearance is, or may be.

import { h } from "../../lib/dom.js";
import { capital, counted, grouped, percent, prose, sentence } from "../../lib/words.js";
import { choices } from "../../ui/faults.js";
import { card, caution, facts, hint, noAnswer, verdict } from "../../ui/parts.js";
import { table } from "../../ui/table.js";
import { DISGUISED } from "./classes.js";

/** @import { Cell } from "../../ui/table.js" */
/** @typedef {Replies["rogue.recover"]} Recovery */
/** @typedef {Replies["rogue.items"]} Catalog */
/** @typedef {(observation: string, title: string) => void} Retype Corrects a title. */

const MAX_CANDIDATES_SHOWN = 2;

/**
 * A table for each class that has entries.
 * @param {{ class: string, appearance: string, is: Cell }[]} entries
 * @param {Catalog} catalog
 */
export function identityTables(entries, catalog) {
  const tables = DISGUISED.map(({ name, key, look }) => {
    const own = entries.filter((entry) => entry.class === name);
    const rows = own.map(({ appearance, is }) => [appearance, is]);
    const symbol = catalog.classes.find((entry) => entry.class === name)?.symbol;
    const element = table(capital(key), [look, "Is"], rows);
    element
      .querySelector("h3")
      ?.prepend(h("span", { class: "glyph", "aria-hidden": "true" }, symbol));
    return rows.length > 0 && element;
  });
  return h("div", { class: "identities" }, tables);
}

/** @param {Recovery["guesses"][number]} guess */
function guessCell({ candidates }) {
  const [best] = candidates;
  if (best && candidates.length === 1) return { text: best.name, node: h("b", {}, best.name) };
  const words = candidates.map(({ name, odds }) => `${name} ${percent(odds)}`);
  const more = words.length - MAX_CANDIDATES_SHOWN;
  const shown = [...words.slice(0, MAX_CANDIDATES_SHOWN), ...(more > 0 ? [`${more} more`] : [])];
  const text = words.join(", ");
  return { text, node: h("span", { class: "hint", title: text }, shown.join(", ")) };
}

/** @type {(fault: Recovery["faults"][number], said: string, retype: Retype) => HTMLElement[]} */
function faultItems({ observation, reason, near_titles }, said, retype) {
  /** @param {string} title */
  const choose = (title) => retype(observation, title);
  const near = near_titles.length > 0 && choices("Did you mean", near_titles, choose);
  const words = `${observation}: ${reason}`;
  const why = !said.includes(words) && sentence(words);
  return why || near ? [h("li", {}, why, near)] : [];
}

/** @param {Recovery["suggestions"][number]} suggestion */
function suggestionItem({ action, leaves_at_most }) {
  const leaves = leaves_at_most && ` At most ${counted(leaves_at_most, "seed")} will be left.`;
  return h("li", {}, sentence(action), leaves);
}

/**
 * What the titles that were typed turn out to be, since that is the player's first question.
 * @type {(reply: Recovery, titles: string[]) => HTMLElement | false}
 */
function typedScrolls({ guesses }, titles) {
  const typed = titles.map((title) => title.toLowerCase().split(/\s+/).join(" "));
  const items = guesses
    .filter((guess) => guess.class === "scroll" && typed.includes(guess.appearance))
    .filter((guess) => guess.candidates.length === 1)
    .map((guess) => h("li", {}, `“${guess.appearance}” is `, guessCell(guess).node));
  return items.length > 0 && h("ul", { "aria-label": "Your scrolls" }, items);
}

/** @type {(reply: Recovery, catalog: Catalog, titles: string[], retype: Retype) => HTMLElement} */
export function recoveryCard(reply, catalog, titles, retype) {
  const { no_answer, evidence } = reply;
  const doubts = reply.notes.map((note) => caution(sentence(note)));
  if (no_answer) {
    const faults = reply.faults.flatMap((fault) => faultItems(fault, no_answer, retype));
    const list = faults.length > 0 && h("ul", {}, faults);
    return card("Identities", { evidence }, noAnswer(no_answer), list, doubts);
  }
  const tone = reply.sure ? "good" : "accent";
  const seed = reply.count === 1 && h("code", {}, reply.short_seeds[0]);
  const summary = verdict(tone, undefined, prose(reply.verdict));
  const near = reply.near_titles.map(({ title }) => title);
  /** @param {string} title */
  const correct = (title) => retype(reply.near_titles[near.indexOf(title)]?.typed ?? "", title);
  const offers = near.length > 0 && h("p", {}, choices("Did you mean", near, correct));
  const searched = facts({ Seed: seed, "Seeds searched": grouped(reply.searched) });
  const next = reply.suggestions.length > 0 && h("ul", {}, reply.suggestions.map(suggestionItem));
  const entries = reply.guesses.map((guess) => ({ ...guess, is: guessCell(guess) }));
  const later = reply.count > 1 && hint("The map of level 1 appears once one seed is left.");
  const parts = [typedScrolls(reply, titles), next, identityTables(entries, catalog), later];
  return card("Identities", { evidence }, summary, offers, doubts, searched, parts);
}

/** @type {(game: Replies["rogue.new-game"], catalog: Catalog) => HTMLElement} */
export function seedCard(game, catalog) {
  const entries = game.identities.map(({ name, ...entry }) => ({
    ...entry,
    is: { text: name, node: h("b", {}, name) },
  }));
  const summary = verdict("good", "The game of the seed", h("code", {}, game.seed));
  return card("Identities", game, summary, identityTables(entries, catalog));
}
