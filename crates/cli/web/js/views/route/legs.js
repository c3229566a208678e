// The legs, a line each. A leg draws its fields only once it is opened, so a long route stays quick.

import { fill, h } from "../../lib/dom.js";
import { labelOf } from "../../lib/labels.js";
import { counted } from "../../lib/words.js";
import { Form, inWords, row } from "../../ui/form.js";
import { MAX_ITEMS } from "../../ui/lists.js";
import { button, hint, panel } from "../../ui/parts.js";
import { KINDS, kindFields } from "./leg-fields.js";

/** @import { Keys } from "../../ui/form.js" */

/** A route of no more legs starts with them all open. */
const MAX_OPEN_LEGS = 2;
/** A route of more gets a box to find one. */
const MAX_UNFILTERED_LEGS = 12;
const MAX_VALUE_LETTERS = 40;

/** @param {Keys} leg */
export function legTitle(leg) {
  return leg.name ?? KINDS.find(([kind]) => kind === leg.kind)?.[1] ?? String(leg.kind);
}

/**
 * Every key of a leg in a line, so that folding it away hides none.
 * @param {Keys} leg
 */
function digest({ name, kind, steps, ...keys }) {
  const settings = Object.entries(keys).map(([key, value]) => {
    if (value === true) return labelOf(key);
    const words = inWords(value);
    const isLong = words.length > MAX_VALUE_LETTERS;
    return `${labelOf(key)}: ${isLong ? `${words.slice(0, MAX_VALUE_LETTERS)}…` : words}`;
  });
  return [name && legTitle({ kind }), ...settings].filter(Boolean).join(" · ");
}

/**
 * A key that the new kind has no field for would be an error that nobody asked for.
 * @param {Keys} leg
 */
function keepKeysOfKind(leg) {
  const trial = new Form(structuredClone(leg), () => {});
  kindFields(trial, () => {});
  // A pack has another length in each kind of leg.
  for (const key of Object.keys(leg)) {
    const stays = ["name", "kind"].includes(key) || (trial.hasField(key) && key !== "pack");
    if (!stays) delete leg[key];
  }
}

/**
 * Makes a floor's span of legs, where it is given by numbers, keep its ends. An end that was
 * removed passes to its neighbour inside the span.
 * @type {(floors: Record<string, Keys> | undefined, before: Keys[], after: Keys[]) => void}
 */
function followSpans(floors, before, after) {
  /** @param {Keys} leg */
  const stays = (leg) => after.includes(leg);
  for (const floor of Object.values(floors ?? {})) {
    const first = typeof floor.from === "number" && before.slice(floor.from).find(stays);
    const last = typeof floor.to === "number" && before.slice(0, floor.to + 1).findLast(stays);
    if (first) floor.from = after.indexOf(first);
    if (last) floor.to = after.indexOf(last);
  }
}

export class LegList {
  #route;
  #reordered;
  /** @type {WeakSet<Keys>} */
  #opened;
  #list = h("div", { class: "legs", "data-key": "legs" });
  #filter = new Form({}, () => this.#applyFilter());
  #finder = this.#filter.text("text", "Find a leg", { placeholder: "a name, a map, “want”" });
  #none = hint("No leg has that.");

  /**
   * @param {Form} route
   * @param {(before: Keys[]) => void} reordered Called once legs have been added, moved or removed.
   * @param {import("../../lib/dom.js").Child} more What follows the list.
   */
  constructor(route, reordered, more) {
    route.keys.legs ??= [];
    route.claim("legs");
    this.#route = route;
    this.#reordered = reordered;
    if (this.#legs.length > MAX_ITEMS) throw new Error(`there are over ${MAX_ITEMS} legs`);
    this.#opened = new WeakSet(this.#legs.length <= MAX_OPEN_LEGS ? this.#legs : []);
    const add = button("Add leg", () => this.add({ kind: "field" }), { class: "add" });
    this.element = panel("Legs", "usual", this.#finder, this.#list, this.#none, add, more);
    this.draw();
  }

  /** @returns {Keys[]} */
  get #legs() {
    return this.#route.keys.legs;
  }

  /**
   * @param {Keys} leg
   * @param {number} [position]
   */
  add(leg, position = this.#legs.length) {
    const isWalked = ["field", "world", "veldt"].includes(leg.kind);
    const added = isWalked ? { ...leg, steps: leg.steps ?? 20 } : leg;
    this.#opened.add(added);
    this.#filter.erase("text");
    this.element.open = true;
    this.#edit(position, () => this.#legs.splice(position, 0, added), "input");
  }

  draw() {
    fill(
      this.#list,
      this.#legs.map((leg, index) => this.#item(leg, index)),
    );
    this.#finder.hidden = this.#legs.length <= MAX_UNFILTERED_LEGS && !this.#filter.keys.text;
    this.#applyFilter();
  }

  #applyFilter() {
    const wanted = this.#filter.keys.text?.trim().toLowerCase() ?? "";
    const items = [...this.#list.querySelectorAll("details.leg")];
    for (const item of items) {
      const text = item.querySelector("summary")?.textContent?.toLowerCase();
      item.toggleAttribute("hidden", !text?.includes(wanted));
    }
    this.#none.hidden = !wanted || items.some((item) => !item.hasAttribute("hidden"));
  }

  /**
   * @param {number} index The leg that gets the focus.
   * @param {() => unknown} change
   * @param {string} [selector] What in it gets the focus.
   */
  #edit(index, change, selector = "summary") {
    const before = [...this.#legs];
    change();
    followSpans(this.#route.keys.floors, before, this.#legs);
    this.#reordered(before);
    this.draw();
    const item = this.#list.children[Math.min(index, this.#legs.length - 1)];
    const target = item?.querySelector(selector) ?? item?.querySelector("summary");
    /** @type {HTMLElement | null | undefined} */ (target)?.focus();
    this.#route.changed();
  }

  /** @type {(leg: Keys, index: number) => HTMLElement} */
  #item(leg, index) {
    const summary = h("summary");
    const summarise = () =>
      fill(
        summary,
        h("span", { class: "leg-number" }, index),
        h("b", {}, legTitle(leg)),
        h("span", {}, typeof leg.steps === "number" && counted(leg.steps, "step")),
        h("small", {}, digest(leg)),
      );
    const attributes = { class: "leg", "aria-label": `Leg ${index}`, "data-fold": "leg" };
    const item = h("details", { ...attributes, "data-key": `legs[${index}]` }, summary);
    const reveal = () => {
      if (item.children.length > 1) return;
      const form = new Form(leg, this.#route.changed, `legs[${index}]`);
      form.onChange(summarise);
      item.append(this.#fields(form, index));
    };
    item.addEventListener("reveal", reveal);
    item.ontoggle = () => {
      if (!item.open) return void this.#opened.delete(leg);
      this.#opened.add(leg);
      reveal();
    };
    summarise();
    item.open = this.#opened.has(leg);
    if (item.open) reveal();
    return item;
  }

  /** @type {(leg: Form, index: number) => HTMLElement} */
  #fields(leg, index) {
    const changeKind = () => this.#edit(index, () => keepKeysOfKind(leg.keys), "select");
    const kind = leg.choice("kind", "Kind", KINDS, changeKind);
    const name = leg.text("name");
    const { steps, rest } = kindFields(leg, () => this.#edit(index, () => {}));
    const head = row(name, kind, steps);
    return h("div", { class: "stack" }, head, ...rest, leg.others(), this.#tools(index));
  }

  /** @param {number} index */
  #tools(index) {
    const legs = this.#legs;
    /** @type {(label: string, way: string, to: number) => HTMLElement | false} */
    const mover = (label, way, to) => {
      const move = () => legs.splice(to, 0, ...legs.splice(index, 1));
      const attributes = { class: `small ${way}`, "aria-label": `Move leg ${index} ${way}` };
      return to in legs && button(label, () => this.#edit(to, move, `.${way}`), attributes);
    };
    /** @type {(label: string, name: string, action: () => void) => HTMLElement} */
    const tool = (label, name, action) =>
      button(label, action, { class: "small", "aria-label": `${name} leg ${index}` });
    return h(
      "div",
      { class: "cluster" },
      mover("Up", "up", index - 1),
      mover("Down", "down", index + 1),
      tool("Add below", "Add below", () => this.add({ kind: "field" }, index + 1)),
      tool("Copy", "Copy", () => this.add(structuredClone(legs[index] ?? {}), index + 1)),
      tool("Remove", "Remove", () => this.#edit(index, () => legs.splice(index, 1))),
    );
  }
}
