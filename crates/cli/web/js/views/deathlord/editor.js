// The fields of a party.

import { row } from "../../ui/form.js";
import { fold, panel } from "../../ui/parts.js";

/** @import { Form, Option } from "../../ui/form.js" */
/** @typedef {Replies["deathlord.catalog"]} Catalog */

const CONDITIONS = ["starving", "poisoned", "diseased", "paralyzed", "stone", "dead", "ashes"];

/**
 * @param {Catalog["races" | "classes"]} entries
 * @returns {Option[]}
 */
function options(entries) {
  return entries.map(({ id, name, western_name }) => [
    id,
    name.toLowerCase() === western_name ? name : `${name} (${western_name})`,
  ]);
}

/** @type {(member: Form, catalog: Catalog) => HTMLElement[]} */
function memberFields(member, { races, classes }) {
  return [
    row(member.text("name", "Name"), member.number("level", "Level")),
    row(
      member.choice("race", "Race", options(races)),
      member.choice("class", "Class", options(classes)),
    ),
    row(
      ["str", "siz", "dex"].map((key) => member.number(key, key.toUpperCase())),
      member.check("has_lock_pick", "Lock Pick"),
    ),
    fold(
      "Health and armor",
      row(member.number("hp", "HP"), member.number("max_hp", "Max HP"), member.number("ac", "AC")),
      member.anyOf("status", "Condition", CONDITIONS),
    ),
  ];
}

/** @type {(party: Form, catalog: Catalog) => HTMLElement} */
export function membersPanel(party, catalog) {
  const newcomer = { race: catalog.races[0]?.id, class: catalog.classes[0]?.id, level: 1 };
  return panel(
    "Or type the party",
    "usual",
    row(party.text("name", "Party name"), party.text("leader", "Leader")),
    party.items("members", {
      noun: "member",
      most: 6,
      make: ({ length }) => ({
        name: `Member ${length + 1}`,
        ...newcomer,
        str: 10,
        siz: 10,
        dex: 10,
      }),
      fields: (member) => memberFields(member, catalog),
    }),
  );
}

/** @param {Form} party */
export function readingPanel(party) {
  return panel(
    "Monsters and versions",
    "rare",
    party.number("to_hit", "A monster’s to-hit rating"),
    party.check("relorded", "Deathlord Relorded: searches always succeed"),
  );
}
