// The fields of a party.

import { h, newId } from "../../lib/dom.js";
import { Form, row } from "../../ui/form.js";
import { itemList } from "../../ui/lists.js";
import { foldedFields, panel } from "../../ui/parts.js";

/** @import { Keys, Option } from "../../ui/form.js" */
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

/** @type {(member: Form, catalog: Catalog, leads: HTMLElement) => HTMLElement[]} */
function memberFields(member, { races, classes }, leads) {
  return [
    row(member.text("name", "Name"), member.number("level", "Level"), leads),
    row(
      member.choice("race", "Race", options(races)),
      member.choice("class", "Class", options(classes)),
    ),
    row(
      ["str", "siz", "dex"].map((key) => member.number(key, key.toUpperCase())),
      member.check("has_lock_pick", "Lock Pick"),
    ),
    foldedFields(
      "Health and armor",
      row(member.number("hp", "HP"), member.number("max_hp", "Max HP"), member.number("ac", "AC")),
      member.anyOf("status", "Condition", CONDITIONS),
    ),
  ];
}

/** @type {(party: Form, catalog: Catalog) => HTMLElement} */
export function membersPanel(party, catalog) {
  party.claim("members");
  party.claim("leader");
  // A request names its leader, so the name must follow a member who is renamed or removed.
  /** @type {Keys | undefined} */
  let leader = party.keys.members?.find(
    (/** @type {Keys} */ { name }) => name === party.keys.leader,
  );
  const follow = () =>
    party.set("leader", party.keys.members.includes(leader) ? leader?.name : undefined);
  const name = newId();
  /** @param {Keys} member */
  const leads = (member) => {
    const onchange = () => {
      leader = member;
      follow();
    };
    const radio = h("input", { type: "radio", name, checked: member === leader, onchange });
    return h("label", { class: "check" }, radio, "Leader");
  };
  const newcomer = { race: catalog.races[0]?.id, class: catalog.classes[0]?.id, level: 1 };
  return panel(
    "Or type the party",
    "usual",
    party.text("name", "Party name"),
    itemList(new Form(party.keys, follow), "members", {
      noun: "member",
      most: 6,
      make: ({ length }) => ({
        name: `Member ${length + 1}`,
        ...newcomer,
        str: 10,
        siz: 10,
        dex: 10,
      }),
      fields: (member) => memberFields(member, catalog, leads(member.keys)),
    }),
  );
}

/** @param {Form} party */
export function settingsPanel(party) {
  return panel(
    "Monsters and versions",
    "rare",
    party.number("to_hit"),
    party.choice("overflow", undefined, [
      [undefined, "Unknown"],
      ["limit", "Is limited"],
      ["wrap", "Wraps round"],
    ]),
    party.check("relorded", "Deathlord Relorded: searches always succeed"),
    party.others(),
  );
}
