// One open view: its state, which is all that a link needs, and its two columns.

import { byId, fill, h } from "./lib/dom.js";
import { remember } from "./lib/storage.js";
import { Answer } from "./ui/answer.js";
import { Form } from "./ui/form.js";
import { button } from "./ui/parts.js";
import { toast } from "./ui/toast.js";

/** @import { Child } from "./lib/dom.js" */
/** @import { Keys } from "./ui/form.js" */
/**
 * @typedef {object} View
 * @property {string} id Its name in links.
 * @property {string} tab
 * @property {string} title
 * @property {string} blurb
 * @property {() => Promise<Keys>} example The state that it first opens on.
 * @property {(bench: Bench) => Promise<Mounted>} mount
 */
/** @typedef {{ inputs: Child, answers: Child, update: () => void }} Mounted */

export class Bench {
  /** @type {Bench | undefined} */
  static current;
  #closing = new AbortController();
  #update = () => {};

  /**
   * @param {View} view
   * @param {Keys} state
   * @param {Keys} [local] What no link holds, such as whether this browser's files are in use.
   */
  constructor(view, state, local = {}) {
    this.view = view;
    this.state = state;
    this.local = local;
  }

  /** Takes the page over. If the state is not of this view's shape, it throws and changes nothing. */
  async open() {
    const { inputs, answers, update } = await this.view.mount(this);
    update();
    Bench.current?.close();
    Bench.current = this;
    const column = h("div", { id: "answers", class: "answers stack", tabindex: -1 }, answers);
    const skip = button("Skip to the answer", () => column.focus(), { class: "skip" });
    fill(
      byId("view"),
      h("header", {}, h("h1", {}, this.view.title), h("p", {}, this.view.blurb), skip),
      h(
        "div",
        { class: `bench ${this.view.id}` },
        h("div", { id: "inputs", class: "inputs" }, inputs),
        column,
      ),
    );
    this.#update = update;
    this.changed();
  }

  close() {
    this.#closing.abort();
  }

  /** Keeps the state, and brings the answers up to date. */
  changed = () => {
    this.#update();
    remember(this.view.id, { state: this.state, local: this.local });
  };

  /** @param {Keys} keys The state, or some part of it. */
  form(keys) {
    return new Form(keys, this.changed);
  }

  answer() {
    return new Answer(this.#closing.signal);
  }

  /**
   * Opens another state in place of this one, and offers to undo that.
   * @param {Keys} state
   * @param {string} message
   * @param {Keys} [local]
   */
  async replace(state, message, local) {
    if (Bench.current?.view !== this.view) return;
    await this.#reopen(state, local);
    // Undoing can be undone too, since the user may have typed much since.
    const undo = () => Bench.current?.replace(this.state, "Undone.", this.local);
    toast(message, { undo });
  }

  /**
   * Every field is drawn anew, so the user's place among them has to be put back.
   * @param {Keys} state
   * @param {Keys} [local]
   */
  async #reopen(state, local) {
    const top = byId("inputs").scrollTop;
    await new Bench(this.view, state, local).open();
    byId("inputs").scrollTop = top;
    byId("answers").focus({ preventScroll: true });
  }
}
