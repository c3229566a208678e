// The fields of a route, but for its legs.

import { h } from "../../lib/dom.js";
import { row } from "../../ui/form.js";
import { namedList } from "../../ui/lists.js";
import { button, foldedFields, hint, panel } from "../../ui/parts.js";

/** @import { Form } from "../../ui/form.js" */

const COUNTERS = ["step_index", "step_salt", "pack_index", "pack_salt", "veldt_index", "danger"];

/**
 * The six counters, of a route that does not start at a load.
 * @param {Form} route
 */
function counterFields(route) {
  const fields = COUNTERS.map((key) => route.at("state").number(key, undefined, "0"));
  const remove = () => {
    element.remove();
    route.set("state", undefined);
  };
  const element = h(
    "div",
    { class: "stack" },
    hint("The walk starts from these counters, and not from a load."),
    row(fields.slice(0, 3)),
    row(fields.slice(3)),
    button("Start from a load instead", remove, { class: "add" }),
  );
  return element;
}

/** @param {Form} route */
export function startPanel(route) {
  return panel(
    "Start",
    "main",
    row(route.text("title"), route.number("seed"), route.number("danger", "Danger", "0")),
    route.keys.state && counterFields(route),
  );
}

/**
 * Numbers by formation.
 * @type {(form: Form, key: string, label: string) => HTMLElement}
 */
function byFormation(form, key, label) {
  return namedList(form, key, {
    noun: "formation",
    nameLabel: "Formation or monsters",
    beside: (entry) => entry.number("value", label),
  });
}

/**
 * @param {Form} route
 * @param {Form} search
 */
export function costsPanel(route, search) {
  const costs = route.at("costs");
  return panel(
    "Costs, in frames",
    "usual",
    row(
      costs.number("step", "Extra step"),
      costs.number("detour", "Detour", "0"),
      costs.number("battle"),
      costs.number("drift", "Drift", "0"),
    ),
    row(
      costs.number("reset"),
      costs.number("half_reset", "Half reset"),
      costs.number("menu", "Charm"),
      costs.number("open_menu", "Menu"),
    ),
    foldedFields("Costs by formation", byFormation(costs, "formations", "Frames")),
    foldedFields("For a very long route", search.check("best_effort"), search.number("memory_mib")),
    costs.others(),
    hint("A plan adds steps and resets only where a leg allows them."),
  );
}

/** @param {Form} route */
export function conditionsPanel(route) {
  const floors = namedList(route, "floors", {
    noun: "floor",
    nameLabel: "Floor",
    beside: (entry) => entry.at("value").number("at_least"),
    below(entry) {
      const floor = entry.at("value");
      const points = foldedFields("Points by formation", byFormation(floor, "points", "Points"));
      const span = row(floor.pick("from", "From leg", "first"), floor.pick("to", "To leg", "last"));
      const experience = floor.number("experience", "Or experience, with a ROM");
      return [experience, span, points, floor.others("at_least")];
    },
  });
  return panel(
    "What the whole plan must meet",
    "rare",
    row(route.number("min_battles", undefined, "0"), route.number("max_detours", undefined, "any")),
    hint(
      "A floor is the least that some legs’ battles must give, such as experience. With no points ",
      "listed, each battle gives 1. Give it a span of legs, or name it in each that counts.",
    ),
    floors,
  );
}

/** @param {Form} route */
export function veldtPanel(route) {
  return panel(
    "The Veldt and the world map",
    "rare",
    route.list("veldt_formations"),
    route.check("veldt_grows"),
    route.check("zones_latch"),
    row(route.list("veldt_barred"), route.number("latched_zone", undefined, "none")),
  );
}

/** @param {Form} route */
export function namesPanel(route) {
  const names = namedList(route, "names", {
    noun: "name",
    nameLabel: "Formation",
    beside: (entry) => entry.text("value", "Its monsters"),
  });
  return panel("Names of formations", "rare", hint("For want of a ROM."), names);
}
