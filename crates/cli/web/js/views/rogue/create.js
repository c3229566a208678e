// The keys that create an item or a monster in the debug mode.

import { h, newId } from "../../lib/dom.js";
import { row } from "../../ui/form.js";
import { card, hint, panel } from "../../ui/parts.js";

/**
 * @param {import("../../ui/form.js").Form} form
 * @param {Replies["rogue.items"]} catalog
 * @param {HTMLElement} answer
 */
export function createPanel(form, catalog, answer) {
  const options = catalog.creatable.map((value) => h("option", { value }));
  const suggestions = h("datalist", { id: newId() }, options);
  return panel(
    "Create in the debug mode",
    "usual",
    form.text("thing", "Item or monster", { list: suggestions.id, placeholder: "plate mail" }),
    row(
      form.choice("blessing", "Blessing", [
        [undefined, "plain"],
        ["blessed", "blessed"],
        ["cursed", "cursed"],
      ]),
      form.number("amount", "Gold"),
    ),
    answer,
    hint("The ", h("a", { href: "#patch" }, "Patch tab"), " unlocks the debug mode."),
    suggestions,
  );
}

/** @param {Replies["rogue.create"]} reply */
export function createCard(reply) {
  const steps = [{ key: reply.open_keys, meaning: "open the debug mode" }, ...reply.steps];
  const items = steps.map(({ key, meaning }) => h("li", {}, h("kbd", {}, key), " ", meaning));
  return card(reply.thing, reply, h("ol", { class: "keys", "aria-label": "Keys" }, items));
}
