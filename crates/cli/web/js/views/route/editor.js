// The fields of a route.

import { h } from "../../lib/dom.js";
import { row } from "../../ui/form.js";
import { fold, hint, panel } from "../../ui/parts.js";

/** @import { Child } from "../../lib/dom.js" */
/** @import { Form, Option } from "../../ui/form.js" */

/** @type {Option[]} */
const KINDS = [
  ["field", "field"],
  ["world", "world"],
  ["veldt", "Veldt"],
  ["event", "scripted"],
  ["save", "save point"],
  ["load", "load"],
];
const COUNTERS = ["step_index", "step_salt", "pack_index", "pack_salt", "veldt_index", "danger"];

/** @param {Form} leg */
const goals = (leg) => row(leg.list("avoid", "Avoid"), leg.list("want", "Want"));

/** @type {(leg: Form, ...place: Child[]) => Child} */
const walking = (leg, ...place) => [
  ...place.flat(),
  h(
    "div",
    { class: "checks" },
    leg.check("charm_bangle", "Charm Bangle"),
    leg.check("moogle_charm", "Moogle Charm"),
  ),
  row(
    leg.number("max_extra_steps", "Most extra steps", "0"),
    leg.number("extra_multiple", "In multiples of", "2"),
  ),
  goals(leg),
  leg.anyOf("may_wear", "A plan may put on", ["charm_bangle", "moogle_charm"]),
];

/** @param {Form} leg */
const pack = (leg) => row(leg.list("pack", "Pack of four"), leg.number("rate", "Rate", "0"));

/**
 * The fields that each kind of leg has, beyond its name and steps.
 * @type {Record<string, (leg: Form) => Child>}
 */
const DETAILS = {
  field: (leg) => walking(leg, pack(leg), leg.number("map", "Or, with a ROM, the map")),
  world: (leg) =>
    walking(
      leg,
      pack(leg),
      row(
        leg.number("x", "Or X"),
        leg.number("y", "Y"),
        leg.pick("terrain", "Terrain", "grass"),
        leg.pick("world", "World", "balance"),
      ),
    ),
  veldt: (leg) => walking(leg, leg.number("rate", "Rate", "0")),
  event: (leg) => [
    row(leg.list("pack", "Pack of two"), leg.number("event_pack", "Or its no.")),
    goals(leg),
  ],
  save: (leg) =>
    row(
      leg.number("max_resets", "Most resets", "0"),
      leg.number("max_half_resets", "Most half resets", "0"),
    ),
  load: (leg) => row(leg.number("sram_seed", "Stored seed"), leg.number("danger", "Danger", "0")),
};

/** @type {(leg: Form, index: number, redraw: () => void) => Child} */
function legFields(leg, index, redraw) {
  const build = () => {
    const walked = ["field", "world", "veldt"].includes(leg.keys.kind);
    const steps = walked && leg.number("steps", "Steps");
    const kind = leg.choice("kind", "Kind", KINDS);
    kind.addEventListener("change", changeKind);
    const details = fold("Details", DETAILS[leg.keys.kind]?.(leg));
    return h(
      "div",
      { class: "stack" },
      row(leg.text("name", `Leg ${index}`), kind, steps),
      details,
    );
  };
  // A key that the new kind has no field for would be an error that nobody could mend.
  const changeKind = () => {
    const fields = build();
    for (const key of Object.keys(leg.keys)) {
      if (!fields.querySelector(`[data-key$=".${CSS.escape(key)}"]`)) delete leg.keys[key];
    }
    redraw();
  };
  return build();
}

/** @param {Form} route */
export function legsPanel(route) {
  return panel(
    "Legs",
    "usual",
    route.items("legs", {
      noun: "leg",
      first: 0,
      ordered: true,
      fields: legFields,
      make(legs) {
        const { name: _name, ...ground } = legs.findLast((leg) => leg.steps) ?? { kind: "field" };
        return { ...structuredClone(ground), steps: 20 };
      },
    }),
    route.list("veldt_formations", "Formations met, for the Veldt"),
  );
}

/** @param {Form} route */
export function startPanel(route) {
  const counters =
    route.keys.state &&
    COUNTERS.map((key) => route.at("state").number(key, key.replace("_", " "), "0"));
  return panel(
    "Start",
    "main",
    row(
      route.text("title", "Title"),
      route.number("seed", "Seed"),
      route.number("danger", "Danger", "0"),
    ),
    counters && [row(counters.slice(0, 3)), row(counters.slice(3))],
  );
}

/** @param {Form} route */
export function costsPanel(route) {
  const costs = route.at("costs");
  return panel(
    "Costs, in frames",
    "usual",
    row(
      costs.number("step", "Extra step"),
      costs.number("detour", "Detour", "0"),
      costs.number("battle", "Battle"),
    ),
    row(
      costs.number("reset", "Reset"),
      costs.number("half_reset", "Half reset"),
      costs.number("menu", "Menu"),
    ),
    Object.keys(costs.keys.formations ?? {}).map((name) =>
      costs.at("formations").number(name, `Battle: ${name}`),
    ),
    route.number("min_battles", "Fewest random battles", "0"),
    hint("A plan adds steps and resets only where a leg’s details allow them."),
  );
}
