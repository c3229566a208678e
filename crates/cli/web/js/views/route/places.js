// Looks up where monsters are met, and makes a leg of the place chosen.

import { h } from "../../lib/dom.js";
import { counted, percent, sentence } from "../../lib/words.js";
import { Form } from "../../ui/form.js";
import { button, hint } from "../../ui/parts.js";
import { romKeys } from "../ff6-files.js";

/** @import { Keys } from "../../ui/form.js" */
/** @typedef {Replies["ff6.places"]} Places */

const MAX_SHOWN = 20;

/** @type {(reply: Places, add: (leg: Keys) => void) => import("../../lib/dom.js").Child} */
function placeList({ groups, no_answer }, add) {
  if (no_answer) return hint(sentence(no_answer));
  const buttons = groups.slice(0, MAX_SHOWN).map(({ leg, found_in, formations, share, rate }) => {
    const titles = formations.map(({ title }) => title).join("; ");
    const odds = `${percent(share)} of battles${typeof rate === "number" ? `, at rate ${rate}` : ""}`;
    const words = [h("b", {}, sentence(found_in)), h("span", {}, titles), h("span", {}, odds)];
    return button(words, () => add(structuredClone(leg)), { title: "Add a leg here" });
  });
  const left = groups.length - buttons.length;
  return [
    hint("Choose one to add a leg there."),
    h("div", { class: "matches places" }, buttons),
    left > 0 && hint(`And ${counted(left, "other")}: add a second name.`),
  ];
}

/**
 * @param {import("../../bench.js").Bench} bench
 * @param {(leg: Keys) => void} add
 */
export function placeFinder(bench, add) {
  const found = bench.answer("text");
  /** @param {Keys} leg */
  const choose = (leg) => {
    search.enter("text", undefined);
    add(leg);
  };
  const refresh = () => {
    const { text } = search.keys;
    if (!text) return found.set();
    if (!romKeys()) return found.set(hint("This needs your ROM, under “Your ROM and save”."));
    found.show("ff6.places", { ...romKeys(), text }, (reply) => placeList(reply, choose));
  };
  const search = new Form({}, refresh);
  const field = search.text("text", "Find a place", { placeholder: "by monster: Leafer" });
  return { elements: [field, found.element], refresh };
}
