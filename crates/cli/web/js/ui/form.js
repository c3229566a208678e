// Fields that edit the keys of an object in place. They check nothing: the engine does, and its
// error finds its way back by each field's `data-key`.

import { h, newId } from "../lib/dom.js";
import { labelOf } from "../lib/labels.js";
import { button } from "./parts.js";

/** @import { Attributes, Child } from "../lib/dom.js" */
/** @typedef {Record<string, any>} Keys */
/** @typedef {[string | number | boolean | undefined, string]} Option A value and its label. */
/** @typedef {(key: string, label?: string, placeholder?: string) => HTMLElement} TypedField */

/**
 * Whatever is not plainly a number goes on as text, such as `0x25`.
 * @param {string} typed
 */
function asNumber(typed) {
  const text = typed.trim();
  return /^-?\d{1,15}$/.test(text) ? Number(text) : text || undefined;
}

/**
 * A list has commas between its items or, where an item has a comma, semicolons.
 * @param {unknown[]} items
 */
function joinList(items) {
  return items.join("").includes(",") ? `${items.join("; ")};` : items.join(", ");
}

/** @param {string} text */
function splitList(text) {
  const items = text.split(text.includes(";") ? ";" : ",").map((item) => item.trim());
  return items.filter(Boolean);
}

/**
 * Any value of a request, in a line.
 * @param {unknown} value
 * @returns {string}
 */
export function inWords(value) {
  if (typeof value === "boolean") return value ? "yes" : "no";
  if (Array.isArray(value)) return value.map(inWords).join(", ");
  if (!value || typeof value !== "object") return String(value).replaceAll("_", " ");
  const pairs = Object.entries(value).map(([key, inner]) => `${labelOf(key)} ${inWords(inner)}`);
  return pairs.join("; ");
}

/** @param {Child[]} fields */
export function row(...fields) {
  return h("div", { class: "row" }, ...fields);
}

/** @param {Child[]} boxes */
export function checks(...boxes) {
  return h("div", { class: "checks" }, ...boxes);
}

export class Form {
  #path;
  /** @type {Map<string, HTMLInputElement | undefined>} The keys that have a field. */
  #fields = new Map();

  /**
   * @param {Keys} keys
   * @param {() => void} changed
   * @param {string} [path] Where `keys` lies in the request.
   */
  constructor(keys, changed, path = "") {
    this.keys = keys;
    this.changed = changed;
    this.#path = path;
  }

  /**
   * Notes that a key has a field, and gives its path in the request.
   * @param {string} key
   */
  claim(key) {
    if (!this.#fields.has(key)) this.#fields.set(key, undefined);
    return this.#path ? `${this.#path}.${key}` : key;
  }

  /** @param {string} key */
  hasField(key) {
    return this.#fields.has(key);
  }

  /**
   * The form of an inner object.
   * @param {string} key
   */
  at(key) {
    this.keys[key] ??= {};
    return new Form(this.keys[key], () => this.changed(), this.claim(key));
  }

  /**
   * @param {string} key
   * @param {unknown} value `undefined` leaves the key out.
   */
  set(key, value) {
    this.#store(key, value);
    this.changed();
  }

  /** @type {(key: string, value: unknown) => void} */
  #store(key, value) {
    if (value === undefined) delete this.keys[key];
    else this.keys[key] = value;
  }

  /** @param {() => void} listener Called first whenever one of its fields changes. */
  onChange(listener) {
    const { changed } = this;
    this.changed = () => {
      listener();
      changed();
    };
  }

  /**
   * Leaves keys out and empties their fields, as part of another change.
   * @param {string[]} keys
   */
  erase(...keys) {
    for (const key of keys) {
      delete this.keys[key];
      const input = this.#fields.get(key);
      if (input) Object.assign(input, { value: "", checked: false });
    }
  }

  /**
   * Puts a value in a text field, as part of another change.
   * @type {(key: string, value: unknown) => void}
   */
  fillIn(key, value) {
    const input = this.#fields.get(key);
    if (input) input.value = joinList([value].flat());
    this.#store(key, value);
  }

  /**
   * Puts a value in a text field, as if the user had typed it.
   * @type {(key: string, value: unknown) => void}
   */
  enter(key, value) {
    this.fillIn(key, value);
    this.changed();
  }

  /** @type {(key: string, label?: string, attributes?: Attributes) => HTMLElement} */
  text(key, label, attributes = {}) {
    const input = h("input", { value: this.keys[key], ...attributes });
    return this.#typed(key, label, input, (text) => text || undefined, "wide");
  }

  /** @type {TypedField} */
  number(key, label, placeholder) {
    const input = h("input", { value: this.keys[key], placeholder });
    return this.#typed(key, label, input, asNumber, "narrow");
  }

  /**
   * A number, or a name to be looked up.
   * @type {TypedField}
   */
  pick(key, label, placeholder) {
    const input = h("input", { value: this.keys[key], placeholder });
    return this.#typed(key, label, input, asNumber, "wide");
  }

  /**
   * A list of numbers, or of names to be looked up.
   * @type {TypedField}
   */
  list(key, label, placeholder) {
    return this.#list(key, label, placeholder, asNumber);
  }

  /**
   * A list, or the one number that stands for a whole list.
   * @type {TypedField}
   */
  listOrNumber(key, label, placeholder) {
    const input = h("input", { value: joinList([this.keys[key] ?? []].flat()), placeholder });
    /** @param {string} text */
    const read = (text) => {
      const items = splitList(text).map(asNumber);
      return items.length > 1 || typeof items[0] === "string" ? items : items[0];
    };
    return this.#typed(key, label, input, read, "wide list");
  }

  /**
   * A list whose items are text, even where they look like numbers.
   * @type {TypedField}
   */
  phrases(key, label, placeholder) {
    return this.#list(key, label, placeholder, String);
  }

  /**
   * @param {string} key
   * @param {string | undefined} label
   * @param {Option[]} options
   * @param {() => void} [changed] For a choice that changes other fields, all in one step of Undo.
   */
  choice(key, label, options, changed = () => this.changed()) {
    const current = this.keys[key];
    const known = options.some(([value]) => value === current);
    const all = known ? options : [...options, [current, String(current ?? "")]];
    const items = all.map(([value, text]) => h("option", { selected: value === current }, text));
    const select = h("select", {}, items);
    select.onchange = () => {
      this.#store(key, all[select.selectedIndex]?.[0]);
      changed();
    };
    return this.#field(key, label, select, "wide");
  }

  /** @type {(key: string, label?: string) => HTMLElement} */
  check(key, label = labelOf(key)) {
    const box = h("input", { type: "checkbox", checked: Boolean(this.keys[key]) });
    box.onchange = () => this.set(key, box.checked || undefined);
    this.#fields.set(key, box);
    return h("label", { class: "check", "data-key": this.claim(key) }, box, label);
  }

  /**
   * A list of any of `names`. Another name that the list already holds gets a box too.
   * @type {(key: string, label: string, names: string[], usual?: string[]) => HTMLElement}
   */
  anyOf(key, label, names, usual = []) {
    /** @type {string[]} */
    const chosen = [this.keys[key] ?? usual].flat();
    const boxes = [...new Set([...names, ...chosen])].map((value) =>
      h("input", { type: "checkbox", value, checked: chosen.includes(value) }),
    );
    const onchange = () => {
      const ticked = boxes.filter((box) => box.checked).map((box) => box.value);
      this.set(key, ticked.length + usual.length > 0 ? ticked : undefined);
    };
    return h(
      "fieldset",
      { class: "checks", "data-key": this.claim(key), onchange },
      h("legend", {}, label),
      boxes.map((box) => h("label", { class: "check" }, box, inWords(box.value))),
    );
  }

  /**
   * The keys that a file or link gave and no field has claimed. They take part in the answer, so
   * they must be seen, and can be removed. Call it after making the fields.
   * @param {string[]} shownElsewhere
   */
  others(...shownElsewhere) {
    const isOther = (/** @type {string} */ key) =>
      !this.hasField(key) && !shownElsewhere.includes(key);
    return Object.keys(this.keys)
      .filter(isOther)
      .map((key) => {
        const remove = () => {
          line.remove();
          this.set(key, undefined);
        };
        const line = h(
          "div",
          { class: "other spread", "data-key": this.claim(key) },
          h("span", {}, `${labelOf(key)}: ${inWords(this.keys[key])}`),
          button("Remove", remove, { class: "small", "aria-label": `Remove ${labelOf(key)}` }),
        );
        return line;
      });
  }

  /**
   * @param {string} key
   * @param {string | undefined} label
   * @param {string | undefined} placeholder
   * @param {(item: string) => unknown} readItem
   */
  #list(key, label, placeholder, readItem) {
    const input = h("input", { value: joinList([this.keys[key] ?? []].flat()), placeholder });
    /** @param {string} text */
    const read = (text) => {
      const items = splitList(text).map(readItem);
      return items.length > 0 ? items : undefined;
    };
    return this.#typed(key, label, input, read, "wide list");
  }

  /**
   * @param {string} key
   * @param {string | undefined} label
   * @param {HTMLInputElement} input
   * @param {(text: string) => unknown} read
   * @param {string} classes
   */
  #typed(key, label, input, read, classes) {
    Object.assign(input, { autocomplete: "off", autocapitalize: "off", spellcheck: false });
    input.oninput = () => this.set(key, read(input.value));
    this.#fields.set(key, input);
    const field = this.#field(key, label, input, `typed ${classes}`);
    field.addEventListener("suggestion", (event) => {
      const { value, position } = /** @type {CustomEvent} */ (event).detail;
      const items = splitList(input.value).toSpliced(position, 1, value);
      input.value = field.matches(".list") ? joinList(items) : value;
      input.dispatchEvent(new Event("input", { bubbles: true }));
      input.focus();
    });
    return field;
  }

  /**
   * @param {string} key
   * @param {string | undefined} label
   * @param {HTMLElement} control
   * @param {string} classes
   */
  #field(key, label, control, classes) {
    control.id = newId();
    const attributes = { class: `field ${classes}`, "data-key": this.claim(key) };
    return h("div", attributes, h("label", { for: control.id }, label ?? labelOf(key)), control);
  }
}
