// What the player has learnt in play.

import { h } from "../../lib/dom.js";
import { row } from "../../ui/form.js";
import { itemList } from "../../ui/lists.js";
import { panel } from "../../ui/parts.js";
import { DISGUISED } from "./classes.js";

/** @import { Form, Keys, Option } from "../../ui/form.js" */
/** @typedef {Replies["rogue.items"]} Catalog */

/**
 * @param {readonly string[]} names
 * @returns {Option[]}
 */
function sortedOptions(names) {
  return [
    [undefined, "Choose"],
    ...names.toSorted().map((name) => /** @type {Option} */ ([name, name])),
  ];
}

/** @type {(clue: Form, catalog: Catalog, redraw: () => void) => HTMLElement[]} */
function clueFields(clue, { pools, classes }, redraw) {
  const { name, look } = DISGUISED.find(({ name }) => name === clue.keys.class) ?? DISGUISED[1];
  const sticks = [
    ...pools.wand_materials.map((material) => `${material} wand`),
    ...pools.staff_materials.map((material) => `${material} staff`),
  ];
  const looks = { scroll: undefined, potion: pools.colours, ring: pools.stones, stick: sticks }[
    name
  ];
  const kinds = classes.find((entry) => entry.class === name)?.kinds ?? [];
  /** @type {Option[]} */
  const classOptions = DISGUISED.map(({ name }) => [name, name]);
  const chooser = clue.choice("class", "Item", classOptions, () => {
    clue.erase("look", "name");
    redraw();
  });
  return [
    row(chooser, looks ? clue.choice("look", look, sortedOptions(looks)) : clue.text("look", look)),
    clue.choice("name", "Turned out to be", sortedOptions(kinds.map((kind) => kind.name))),
  ];
}

/** @type {(form: Form, catalog: Catalog) => HTMLElement} */
export function cluesPanel(form, catalog) {
  const clues = itemList(form, "clues", {
    noun: "item",
    make: () => ({ class: "potion" }),
    fields: (clue, redraw) => clueFields(clue, catalog, redraw),
  });
  return panel(
    "Add what you learn",
    "usual",
    h("div", { "data-key": DISGUISED.map(({ key }) => key).join(" ") }, clues),
    form.number("arrows", "Arrows at the start"),
  );
}

/**
 * The clues that are filled in.
 * @type {(state: Keys) => Keys[]}
 */
function wholeClues({ clues }) {
  return clues.filter((/** @type {Keys} */ clue) => clue.look && clue.name);
}

/**
 * A look that was given two names, in words. A request has room for only one of them.
 * @param {Keys} state
 */
export function contradiction(state) {
  const whole = wholeClues(state);
  for (const clue of whole) {
    const first = whole.find((other) => other.class === clue.class && other.look === clue.look);
    if (first?.name !== clue.name) return `“${clue.look}” is both ${first?.name} and ${clue.name}`;
  }
  return undefined;
}

/**
 * The `rogue.recover` request, if anything has been seen.
 * @param {Keys} state
 */
export function recoverRequest(state) {
  const { titles, arrows, scope } = state;
  const whole = wholeClues(state);
  if (!titles && arrows === undefined && whole.length === 0) return undefined;
  const byClass = DISGUISED.map(({ name, key }) => {
    const own = whole.filter((clue) => clue.class === name);
    return [key, Object.fromEntries(own.map((clue) => [clue.look, clue.name]))];
  });
  return { ...scope, titles: titles?.map(String), arrows, ...Object.fromEntries(byClass) };
}
