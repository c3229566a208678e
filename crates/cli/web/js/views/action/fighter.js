// The fields of whoever acts or is acted on. Those that the action reads most come first.

import { fill, h } from "../../lib/dom.js";
import { checks, row } from "../../ui/form.js";
import { itemList } from "../../ui/lists.js";
import { button, foldedFields } from "../../ui/parts.js";

/** @import { Child } from "../../lib/dom.js" */
/** @import { Form } from "../../ui/form.js" */

const NUMBERS = [
  "level",
  "hp",
  "max_hp",
  "vigor",
  "magic",
  "stamina",
  "power",
  "hit_rate",
  "defense",
  "magic_defense",
  "mblock",
  "blocks",
  "magic_blocks",
  "earrings",
  "morph_level",
];
const TRAITS = [
  "monster",
  "back_row",
  "defending",
  "sneak_ring",
  "atlas_armlet",
  "beret",
  "coronet",
  "sniper_sight",
  "black_belt",
  "lone_genji_glove",
  "desperation_used",
  "human",
  "no_sketch",
  "no_control",
];
const LISTS = [
  "status",
  "immune",
  "weak",
  "halves",
  "ignores",
  "absorbs",
  "morph_items",
  "sketches",
];
const MOVE_TRAITS = [
  "physical",
  "heals",
  "ignores_defense",
  "ignores_reflect",
  "unblockable",
  "death",
  "stamina_check",
  "fraction",
  "status_only",
  "multi",
];

/**
 * @param {HTMLElement[]} fields
 * @param {number} length
 */
function rowsOf(fields, length) {
  const count = Math.ceil(fields.length / length);
  return Array.from({ length: count }, (_, at) =>
    row(fields.slice(at * length, (at + 1) * length)),
  );
}

/**
 * A spell: by its name in the ROM, or by its figures.
 * @type {(form: Form, key: string, label: string) => HTMLElement}
 */
export function moveFields(form, key, label) {
  const element = h("div", { class: "stack" });
  /** @param {object | undefined} value */
  const switchTo = (value) => {
    form.set(key, value);
    draw();
    element.querySelector("input")?.focus();
  };
  const byName = () => [
    form.pick(key, `${label}, with a ROM`),
    button("Type its figures", () => switchTo({}), { class: "add" }),
  ];
  /** @param {Form} move */
  const byFigures = (move) => [
    row(move.pick("name", label), move.number("power"), move.number("hit_rate")),
    foldedFields(
      "What it does",
      row(move.phrases("elements"), move.phrases("status", "Gives")),
      checks(MOVE_TRAITS.map((trait) => move.check(trait))),
      move.others(),
    ),
    button("Look it up by name", () => switchTo(undefined), { class: "add" }),
  ];
  const draw = () =>
    fill(element, typeof form.keys[key] === "object" ? byFigures(form.at(key)) : byName());
  draw();
  return element;
}

/** @param {Form} hand */
function handFields(hand) {
  return [
    row(hand.pick("name", "Weapon"), hand.number("power"), hand.number("hit_rate")),
    foldedFields(
      "Its effects",
      row(hand.phrases("elements"), hand.text("effect")),
      checks(hand.check("any_row"), hand.check("two_handed")),
      moveFields(hand, "spell", "Its spell"),
      hand.others(),
    ),
  ];
}

/** @type {(fighter: Form, keys: string[]) => Child} */
function fieldsOf(fighter, keys) {
  /** @param {string[]} all */
  const among = (all) => keys.filter((key) => all.includes(key));
  const loot = keys.includes("steal") && fighter.at("steal");
  const hand = { noun: "hand", most: 2, make: () => ({ hit_rate: 255 }), fields: handFields };
  return [
    rowsOf(
      among(NUMBERS).map((key) => fighter.number(key)),
      3,
    ),
    among(TRAITS).length > 0 &&
      checks(
        among(TRAITS).map((key) =>
          fighter.check(key, key === "monster" ? "Is a monster" : undefined),
        ),
      ),
    loot &&
      row(loot.pick("rare", "Rare steal", "none"), loot.pick("common", "Common steal", "none")),
    rowsOf(
      among(LISTS).map((key) => fighter.list(key)),
      2,
    ),
    keys.includes("hands") && itemList(fighter, "hands", hand),
    keys.includes("desperation") && moveFields(fighter, "desperation", "Desperation attack"),
  ];
}

/**
 * @param {Form} action
 * @param {"attacker" | "target"} role
 * @param {string[]} main The keys that stay in sight.
 */
export function fighterFields(action, role, main) {
  const given = action.keys[role];
  if (given !== undefined && typeof given !== "object") action.keys[role] = { who: given };
  const fighter = action.at(role);
  const all = [...NUMBERS, ...TRAITS, ...LISTS, "steal", "hands", "desperation"];
  const rest = all.filter((key) => !main.includes(key));
  return [
    row(fighter.pick("who", "Look up", "with a ROM or save"), fighter.text("name", "Or call it")),
    fieldsOf(fighter, main),
    foldedFields(
      "Other figures",
      fighter.pick("weapon", "Another weapon, with a ROM"),
      fieldsOf(fighter, rest),
      fighter.others(),
    ),
  ];
}
