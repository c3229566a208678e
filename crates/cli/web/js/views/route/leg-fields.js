// The fields of one leg. Which it has depends on its kind.

import { fill, h } from "../../lib/dom.js";
import { checks, row } from "../../ui/form.js";
import { namedList } from "../../ui/lists.js";
import { button, caution, foldedFields } from "../../ui/parts.js";
import { romKeys } from "../ff6-files.js";

/** @import { Child } from "../../lib/dom.js" */
/** @import { Form, Option } from "../../ui/form.js" */

/** @type {Option[]} */
export const KINDS = [
  ["field", "field"],
  ["world", "world"],
  ["veldt", "Veldt"],
  ["event", "scripted"],
  ["lete", "Lete River"],
  ["save", "save point"],
  ["load", "load"],
];

/** What a ROM fills in for a place. Typed, these win over the place. */
export const GROUND_KEYS = ["pack", "rate", "veldt", "random_variant", "zone", "stale"];

/**
 * The fields that name a place in the ROM. With a ROM, typing there clears a typed pack, which
 * would otherwise go on deciding the battles.
 * @type {(leg: Form, key: string, fields: HTMLElement, redraw: () => void) => Child}
 */
function place(leg, key, fields, redraw) {
  const warning = h("div");
  const useRom = () => {
    leg.erase(...GROUND_KEYS);
    redraw();
  };
  const warn = () => {
    const isOverridden = romKeys() && leg.keys[key] !== undefined && leg.keys.pack;
    const text = "The pack typed here is used, not the ROM’s. ";
    const cure = button("Use the ROM’s", useRom, { class: "small" });
    fill(warning, isOverridden && caution(text, cure));
  };
  const clearGround = () => {
    if (romKeys()) leg.erase(...GROUND_KEYS);
  };
  fields.addEventListener("input", clearGround, { capture: true });
  leg.onChange(warn);
  warn();
  return [fields, warning];
}

/** @param {Form} leg */
function pack(leg) {
  return row(leg.listOrNumber("pack", "Or a pack of four"), leg.number("rate", "Rate", "0"));
}

/** @type {(leg: Form, ...more: Child[]) => HTMLElement} */
function goals(leg, ...more) {
  return foldedFields(
    "What a plan must meet",
    row(leg.list("avoid"), leg.list("want")),
    row(
      leg.number("max_battles", undefined, "any"),
      leg.number("want_after", undefined, "0"),
      leg.number("battle_percent", undefined, "100"),
    ),
    leg.phrases("counts_for"),
    ...more,
  );
}

/** @type {(leg: Form, ...more: Child[]) => HTMLElement[]} */
function walking(leg, ...more) {
  const freedom = foldedFields(
    "What a plan may do",
    row(
      leg.number("max_extra_steps", undefined, "0"),
      leg.number("extra_multiple", undefined, "2"),
      leg.number("step_cost", undefined, "usual"),
    ),
    leg.anyOf("may_wear", "A plan may put on", ["charm_bangle", "moogle_charm"]),
    ...more,
  );
  return [checks(leg.check("charm_bangle"), leg.check("moogle_charm")), freedom, goals(leg)];
}

/** @param {Form} leg */
function zone(leg) {
  const stale = namedList(leg, "stale", {
    noun: "latched zone",
    nameLabel: "While this zone is latched",
    beside: (entry) => entry.at("value").number("rate", "Rate", "own"),
    below: (entry) =>
      row(entry.at("value").list("pack", "Pack", "own"), entry.at("value").check("veldt")),
  });
  return foldedFields("The zone and its latch", leg.number("zone"), leg.check("open_menu"), stale);
}

/** @param {Form} leg */
function ride(leg) {
  const forks = namedList(leg, "forks", {
    noun: "fork",
    nameLabel: "Fork",
    beside: (entry) => entry.number("value", "Frames", "0"),
    blank: 0,
  });
  const drifts = namedList(leg, "drifts", {
    noun: "seed",
    nameLabel: "Seed",
    beside: (entry) => entry.list("value", "Drifts", "none"),
    blank: [],
  });
  return [
    row(leg.text("fork", "Fork", { placeholder: "left" }), leg.pick("drift", "Drift", "0")),
    leg.choice("hold_down", undefined, [
      [undefined, "No: use the drift"],
      ["sprint_shoes", "With Sprint Shoes"],
      ["no_sprint_shoes", "Without Sprint Shoes"],
    ]),
    leg.listOrNumber("pack", "Event packs 7 and 8", "38, 39, 35, 37"),
    foldedFields("What a plan may do", leg.number("max_drift"), forks, drifts),
    goals(leg),
  ];
}

/** @type {Record<string, (leg: Form, redraw: () => void) => Child[]>} */
const FIELDS = {
  field: (leg, redraw) => [
    place(leg, "map", leg.number("map", "Map, with a ROM"), redraw),
    pack(leg),
    leg.check("random_variant"),
    walking(leg),
  ],
  world(leg, redraw) {
    const spot = row(
      leg.number("x", "X"),
      leg.number("y", "Y"),
      leg.pick("terrain", "Terrain"),
      leg.pick("world", "World", "balance"),
    );
    return [
      place(leg, "x", spot, redraw),
      pack(leg),
      checks(leg.check("random_variant"), leg.check("veldt")),
      walking(leg, leg.check("may_open_menu")),
      zone(leg),
    ];
  },
  veldt: (leg) => [
    leg.number("rate", "Rate", "0"),
    walking(leg, leg.check("may_open_menu")),
    zone(leg),
  ],
  event: (leg, redraw) => [
    place(leg, "event_pack", leg.number("event_pack", "Event pack, with a ROM"), redraw),
    leg.listOrNumber("pack", "Or a pack of two"),
    leg.check("random_variant"),
    goals(leg),
  ],
  lete: ride,
  save: (leg) => [
    row(
      ["min_resets", "max_resets", "max_half_resets"].map((key) => leg.number(key, undefined, "0")),
    ),
  ],
  load: (leg) => [row(leg.number("sram_seed"), leg.number("danger", "Danger", "0"))],
};

/**
 * All but the leg's name and kind.
 * @type {(leg: Form, redraw: () => void) => { steps: Child, rest: Child[] }}
 */
export function kindFields(leg, redraw) {
  const isWalked = ["field", "world", "veldt"].includes(leg.keys.kind);
  const steps = isWalked && leg.number("steps");
  return { steps, rest: FIELDS[leg.keys.kind]?.(leg, redraw) ?? [] };
}
