// Fields that edit the keys of an object in place. They check nothing: the engine does, and its
// error finds its way back by each field's `data-key`.

import { fill, h, newId } from "../lib/dom.js";
import { capital } from "../lib/words.js";
import { button } from "./parts.js";

/** @import { Attributes, Child } from "../lib/dom.js" */
/** @typedef {Record<string, any>} Keys */
/** @typedef {[string | number | boolean | undefined, string]} Option A value and its label. */

/** The fields of more would take too long to draw. */
const MAX_ITEMS = 2000;

/**
 * Whatever is not plainly a number goes on as text, such as `0x25`.
 * @param {string} typed
 */
function asNumber(typed) {
  const text = typed.trim();
  return /^-?\d{1,15}$/.test(text) ? Number(text) : text || undefined;
}

/** @param {Child[]} fields */
export function row(...fields) {
  return h("div", { class: "row" }, ...fields);
}

export class Form {
  #path;
  #changed;

  /**
   * @param {Keys} keys
   * @param {() => void} changed
   * @param {string} [path] Where `keys` lies in the request.
   */
  constructor(keys, changed, path = "") {
    this.keys = keys;
    this.#changed = changed;
    this.#path = path;
  }

  /**
   * The form of an inner object.
   * @param {string} key
   */
  at(key) {
    this.keys[key] ??= {};
    return new Form(this.keys[key], this.#changed, this.#pathTo(key));
  }

  /**
   * @param {string} key
   * @param {unknown} value `undefined` leaves the key out.
   */
  set(key, value) {
    if (value === undefined) delete this.keys[key];
    else this.keys[key] = value;
    this.#changed();
  }

  /** @type {(key: string, label: string, attributes?: Attributes) => HTMLElement} */
  text(key, label, attributes = {}) {
    const input = h("input", { value: this.keys[key], ...attributes });
    return this.#typed(key, label, input, (text) => text || undefined, "wide");
  }

  /** @type {(key: string, label: string, placeholder?: string) => HTMLElement} */
  number(key, label, placeholder) {
    const input = h("input", { value: this.keys[key], placeholder });
    return this.#typed(key, label, input, asNumber, "narrow");
  }

  /**
   * A number, or a name to be looked up.
   * @type {(key: string, label: string, placeholder?: string) => HTMLElement}
   */
  pick(key, label, placeholder) {
    const input = h("input", { value: this.keys[key], placeholder });
    return this.#typed(key, label, input, asNumber, "wide");
  }

  /**
   * A list with commas between or, where an item has a comma, semicolons.
   * @type {(key: string, label: string, placeholder?: string) => HTMLElement}
   */
  list(key, label, placeholder) {
    const current = [this.keys[key] ?? []].flat();
    const value = current.join("").includes(",") ? `${current.join("; ")};` : current.join(", ");
    const input = h("input", { value, placeholder });
    /** @param {string} text */
    const read = (text) => {
      const items = text
        .split(text.includes(";") ? ";" : ",")
        .flatMap((item) => asNumber(item) ?? []);
      return items.length > 0 ? items : undefined;
    };
    return this.#typed(key, label, input, read, "wide");
  }

  /** @type {(key: string, label: string, options: Option[]) => HTMLElement} */
  choice(key, label, options) {
    const current = this.keys[key];
    const known = options.some(([value]) => value === current);
    const all = known ? options : [...options, [current, String(current ?? "")]];
    const items = all.map(([value, text]) => h("option", { selected: value === current }, text));
    const select = h("select", {}, items);
    select.onchange = () => this.set(key, all[select.selectedIndex]?.[0]);
    return this.#field(key, label, select, "wide");
  }

  /** @type {(key: string, label: string) => HTMLElement} */
  check(key, label) {
    const box = h("input", { type: "checkbox", checked: Boolean(this.keys[key]) });
    box.onchange = () => this.set(key, box.checked || undefined);
    return h("label", { class: "check", "data-key": this.#pathTo(key) }, box, label);
  }

  /**
   * A list of any of `names`.
   * @type {(key: string, label: string, names: string[], usual?: string[]) => HTMLElement}
   */
  anyOf(key, label, names, usual = []) {
    /** @type {string[]} */
    const chosen = [this.keys[key] ?? usual].flat();
    const boxes = names.map((value) =>
      h("input", { type: "checkbox", value, checked: chosen.includes(value) }),
    );
    const ticked = () => boxes.filter((box) => box.checked).map((box) => box.value);
    const onchange = () => this.set(key, ticked());
    return h(
      "fieldset",
      { class: "checks", "data-key": this.#pathTo(key), onchange },
      h("legend", {}, label),
      boxes.map((box) => h("label", { class: "check" }, box, box.value.replace("_", " "))),
    );
  }

  /**
   * A list of objects, each with its own fields.
   * @param {string} key
   * @param {object} options
   * @param {string} options.noun
   * @param {(item: Form, index: number, redraw: () => void) => Child} options.fields
   * @param {(items: Keys[]) => Keys} options.make A new item.
   * @param {number} [options.most]
   * @param {number} [options.first] The number that the first item goes by.
   * @param {boolean} [options.ordered] Whether items can be moved.
   */
  items(key, { noun, fields, make, most = Infinity, first = 1, ordered }) {
    this.keys[key] ??= [];
    /** @type {Keys[]} */
    const items = this.keys[key];
    if (items.length > MAX_ITEMS) throw new Error(`there are over ${MAX_ITEMS} of ${key}`);
    const list = h("div", { class: "items", "data-key": this.#pathTo(key) });
    /** @type {(focus: number, change?: () => unknown) => void} */
    const edit = (focus, change) => {
      change?.();
      draw();
      const near = list.children[Math.min(focus, items.length - 1)] ?? list;
      /** @type {HTMLElement | null} */ (near.querySelector("input, select, button"))?.focus();
      this.#changed();
    };
    /** @type {(item: Keys, index: number) => HTMLElement} */
    const group = (item, index) => {
      const [name, path] = [`${noun} ${index + first}`, `${this.#pathTo(key)}[${index}]`];
      const remove = () => edit(index, () => items.splice(index, 1));
      const raise = () =>
        edit(index - 1, () => items.splice(index - 1, 0, ...items.splice(index, 1)));
      const tools = [
        button("×", remove, { "aria-label": `Remove ${name}` }),
        ordered && index > 0 && button("↑", raise, { "aria-label": `Move ${name} up` }),
      ];
      const body = fields(new Form(item, this.#changed, path), index, () => edit(index));
      return h(
        "div",
        { class: "item", role: "group", "aria-label": capital(name), "data-key": path },
        h("div", { class: "stack" }, body),
        h("div", { class: "item-tools" }, tools),
      );
    };
    const add = () => edit(items.length, () => items.push(make(items)));
    const adder = button(`Add ${noun}`, add, { class: "add" });
    const draw = () => fill(list, items.map(group), items.length < most && adder);
    draw();
    return list;
  }

  /** @param {string} key */
  #pathTo(key) {
    return this.#path ? `${this.#path}.${key}` : key;
  }

  /**
   * @param {string} key
   * @param {string} label
   * @param {HTMLInputElement} input
   * @param {(text: string) => unknown} read
   * @param {string} width
   */
  #typed(key, label, input, read, width) {
    Object.assign(input, { autocomplete: "off", autocapitalize: "off", spellcheck: false });
    input.oninput = () => this.set(key, read(input.value));
    return this.#field(key, label, input, width);
  }

  /** @type {(key: string, label: string, control: HTMLElement, width: string) => HTMLElement} */
  #field(key, label, control, width) {
    control.id = newId();
    const attributes = { class: `field ${width}`, "data-key": this.#pathTo(key) };
    return h("div", attributes, h("label", { for: control.id }, label), control);
  }
}
