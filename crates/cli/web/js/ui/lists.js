// Fields for a key that holds many things: a list of objects, or values by name.

import { fill, h } from "../lib/dom.js";
import { capital } from "../lib/words.js";
import { mark } from "./faults.js";
import { Form, row } from "./form.js";
import { button } from "./parts.js";

/** @import { Child } from "../lib/dom.js" */
/** @import { Keys } from "./form.js" */

/** The fields of more would take too long to draw. */
export const MAX_ITEMS = 2000;

/**
 * @param {object} options
 * @param {Keys[]} options.items
 * @param {string} options.noun
 * @param {string} options.path
 * @param {() => void} options.changed
 * @param {(item: Form, redraw: () => void) => Child} options.fields
 * @param {(items: Keys[]) => Keys} options.make A new item.
 * @param {number} [options.most]
 */
function editableList({ items, noun, path, changed, fields, make, most = Infinity }) {
  if (items.length > MAX_ITEMS) throw new Error(`there are over ${MAX_ITEMS} ${noun}s`);
  const list = h("div", { class: "items", "data-key": path, "data-noun": noun });
  /** @type {(focus: number, change?: () => unknown) => void} */
  const edit = (focus, change) => {
    change?.();
    draw();
    const near = list.children[Math.min(focus, items.length - 1)] ?? list;
    /** @type {HTMLElement | null} */ (near.querySelector("input, select, button"))?.focus();
    changed();
  };
  /** @type {(item: Keys, index: number) => HTMLElement} */
  const group = (item, index) => {
    const name = `${noun} ${index + 1}`;
    const key = `${path}[${index}]`;
    const remove = () => edit(index, () => items.splice(index, 1));
    const body = fields(new Form(item, changed, key), () => edit(index));
    return h(
      "div",
      { class: "item", role: "group", "aria-label": capital(name), "data-key": key },
      h("div", { class: "stack" }, body),
      h("div", { class: "item-tools" }, button("×", remove, { "aria-label": `Remove ${name}` })),
    );
  };
  const add = () => edit(items.length, () => items.push(make(items)));
  const adder = button(`Add ${noun}`, add, { class: "add" });
  const draw = () => fill(list, items.map(group), items.length < most && adder);
  draw();
  return list;
}

/**
 * A list of objects, each with its own fields.
 * @param {Form} form
 * @param {string} key
 * @param {Omit<Parameters<typeof editableList>[0], "items" | "path" | "changed">} options
 */
export function itemList(form, key, options) {
  form.keys[key] ??= [];
  const changed = () => form.changed();
  return editableList({ ...options, items: form.keys[key], path: form.claim(key), changed });
}

/**
 * Values by name, such as a cost for each of some formations. A row counts once it is filled in.
 * @param {Form} form
 * @param {string} key
 * @param {object} options
 * @param {string} options.noun
 * @param {string} options.nameLabel
 * @param {(entry: Form) => Child} options.beside The fields of the entry's key `value`.
 * @param {(entry: Form) => Child} [options.below] More of them, for which the row has no room.
 * @param {unknown} [options.blank] The value of a row that has only its name, if that means anything.
 */
export function namedList(form, key, { noun, nameLabel, beside, below, blank }) {
  const path = form.claim(key);
  /** @type {Keys[]} */
  const items = Object.entries(form.keys[key] ?? {}).map(([name, value]) => ({ name, value }));
  /** @param {Keys} item */
  const nameOf = (item) => item.name?.trim() ?? "";
  let unmark = () => {};

  // An error names an entry by its name, and not by its place.
  const labelRows = () => {
    for (const [index, item] of items.entries()) {
      list.children[index]?.setAttribute("data-key", `${path}.${nameOf(item)}`);
    }
  };
  const changed = () => {
    const pairs = items.map((item) => [nameOf(item), item.value ?? blank]);
    const whole = pairs.filter(([name, value]) => name && value !== undefined);
    const names = whole.map(([name]) => name);
    const twice = names.find((name, index) => names.indexOf(name) !== index);
    unmark();
    if (twice) unmark = mark(list, `“${twice}” is listed twice, and only the last counts.`);
    labelRows();
    form.set(key, whole.length > 0 ? Object.fromEntries(whole) : undefined);
  };
  /** @param {Form} entry */
  const fields = (entry) => [row(entry.text("name", nameLabel), beside(entry)), below?.(entry)];
  const list = editableList({ items, noun, path, changed, fields, make: () => ({}) });
  labelRows();
  return list;
}
