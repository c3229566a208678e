// One open view: its state, which is all that a link needs, its history and its two columns.

import { byId, fill, h } from "./lib/dom.js";
import { History } from "./lib/history.js";
import { remember } from "./lib/storage.js";
import { Answer } from "./ui/answer.js";
import { Form } from "./ui/form.js";
import { button, tag } from "./ui/parts.js";
import { complain, dismissToast, toast } from "./ui/toast.js";

/** @import { Child } from "./lib/dom.js" */
/** @import { Keys } from "./ui/form.js" */
/**
 * @typedef {object} View
 * @property {string} id Its name in links.
 * @property {string} tab
 * @property {string} title
 * @property {string} blurb
 * @property {() => Promise<Keys>} [example] The state that it first opens on.
 * @property {() => Promise<Keys>} [blank] The state with nothing in it.
 * @property {(bench: Bench) => Promise<Mounted>} mount
 */
/**
 * @typedef {object} Mounted
 * @property {Child} inputs
 * @property {Child} answers
 * @property {() => void} update
 * @property {() => string | undefined} [fileInUse] In words, a file that takes part in the answer.
 * @property {() => Keys} [shared] What a link holds, if that is not the state.
 */

/** @type {Map<View, History>} */
const histories = new Map();

export class Bench {
  /** @type {Bench | undefined} */
  static current;
  #closing = new AbortController();
  /** @type {Mounted | undefined} */
  #mounted;
  #history;
  /** @type {EventTarget | undefined} */
  #typedIn;
  #undo = button("Undo", () => this.travel(-1), { id: "undo", class: "small" });
  #redo = button("Redo", () => this.travel(1), { id: "redo", class: "small" });
  #origin = h("span", { class: "origin" });
  #missing = h("div", { class: "missing spread", role: "note" });

  /**
   * @param {View} view
   * @param {Keys} state
   * @param {Keys} [local] What no link holds. `example` marks a state that began as one, and
   *   `made_with` names a file that took part in the link or TOML file that it came from.
   */
  constructor(view, state, local = {}) {
    this.view = view;
    this.state = state;
    this.local = local;
    this.#history = histories.get(view) ?? new History();
    histories.set(view, this.#history);
  }

  /**
   * Takes the page over. If the state is not of this view's shape, it throws and changes nothing.
   * @param {-1 | 1} [step] The step through the history that leads here.
   */
  async open(step) {
    const mounted = await this.view.mount(this);
    try {
      mounted.update();
    } catch (error) {
      this.close();
      throw error;
    }
    Bench.current?.close();
    Bench.current = this;
    this.#mounted = mounted;
    this.#draw(mounted);
    if (step) this.#history.move(step, this.#snapshot());
    this.changed();
  }

  close() {
    this.#closing.abort();
    if (Bench.current === this) Bench.current = undefined;
  }

  /** Keeps the state, and brings the answers up to date. */
  changed = () => {
    if (Bench.current !== this) return;
    this.#mounted?.update();
    this.#history.record(this.#snapshot(), this.#typedIn);
    this.#typedIn = undefined;
    remember(this.view.id, { state: this.state, local: this.local });
    this.#undo.disabled = !this.#history.peek(-1);
    this.#redo.disabled = !this.#history.peek(1);
    fill(this.#origin, this.local.example && tag("accent", "Example"));
    this.#showWhatIsMissing();
  };

  /** @param {Keys} keys The state, or some part of it. */
  form(keys) {
    return new Form(keys, this.changed);
  }

  /** @param {string} [homeKey] The key of the field that takes the errors that name no other. */
  answer(homeKey) {
    return new Answer(this.#closing.signal, homeKey);
  }

  /** In words, the file that someone else would need to get this answer. */
  fileNeeded() {
    return this.#mounted?.fileInUse?.() ?? this.local.made_with;
  }

  /** What a link holds. */
  shared() {
    return { ...(this.#mounted?.shared?.() ?? this.state), made_with: this.fileNeeded() };
  }

  /**
   * Opens another state in place of this one. Undo brings this one back.
   * @param {Keys} state
   * @param {string} message
   * @param {Keys} [local]
   */
  async replace(state, message, local) {
    if (Bench.current?.view !== this.view) return;
    await this.#reopen(structuredClone(state), structuredClone(local));
    byId("answers").focus({ preventScroll: true });
    toast(message);
  }

  /** Draws the same state again. */
  redraw() {
    return this.#reopen(this.state, this.local);
  }

  /** @param {-1 | 1} step Undoes or redoes. */
  async travel(step) {
    const snapshot = this.#history.peek(step);
    if (!snapshot || this.#closing.signal.aborted) return;
    const { state, local } = JSON.parse(snapshot);
    dismissToast();
    await this.#reopen(state, local, step).catch(complain);
    const pressed = byId(step < 0 ? "undo" : "redo");
    (pressed.matches(":disabled") ? byId("answers") : pressed).focus({ preventScroll: true });
  }

  #snapshot() {
    return JSON.stringify({ state: this.state, local: this.local });
  }

  /**
   * Every field is drawn anew, so the user's place among them has to be put back.
   * @param {Keys} state
   * @param {Keys} [local]
   * @param {-1 | 1} [step]
   */
  async #reopen(state, local, step) {
    const top = byId("inputs").scrollTop;
    const folds = () => [...byId("inputs").querySelectorAll("details")];
    /** @param {HTMLDetailsElement} fold */
    const place = (fold) =>
      `${fold.closest("[data-key]")?.getAttribute("data-key")} ${fold.dataset.fold}`;
    const unfolded = folds().filter((fold) => step && fold.open && fold.dataset.fold);
    const places = unfolded.map(place);
    await new Bench(this.view, state, local).open(step);
    for (const fold of folds()) fold.open ||= places.includes(place(fold));
    byId("inputs").scrollTop = top;
  }

  /** @param {Mounted} mounted */
  #draw({ inputs, answers }) {
    const { id, title, blurb, blank } = this.view;
    const startBlank = async () => this.replace((await blank?.()) ?? {}, "Started blank.");
    const clear = button("Start blank", () => startBlank().catch(complain), { class: "small" });
    const tools = h("div", { class: "edits cluster" }, this.#undo, this.#redo, this.#origin, clear);
    const fields = h("div", { id: "inputs", class: "inputs" }, blank && tools, inputs);
    /** @param {Event} event */
    const noteTyping = ({ target }) => {
      if (target instanceof HTMLInputElement && target.type === "text") this.#typedIn = target;
    };
    fields.addEventListener("input", noteTyping, { capture: true });
    const attributes = { id: "answers", class: "answers stack", tabindex: -1 };
    const column = h("div", attributes, this.#missing, answers);
    const skip = button("Skip to the answer", () => column.focus(), { class: "skip" });
    fill(
      byId("view"),
      h("header", {}, h("h1", {}, title), h("p", {}, blurb), skip),
      h("div", { class: `bench ${id}` }, fields, column),
    );
  }

  #showWhatIsMissing() {
    const theirs = this.local.made_with;
    const ours = this.#mounted?.fileInUse?.();
    if (!theirs || theirs === ours) return fill(this.#missing);
    const here = ours
      ? `Yours is ${ours}, so the answer here may differ.`
      : "The file did not come along, so drop your own copy to see all that was seen there.";
    const dismiss = () => this.form(this.local).set("made_with", undefined);
    fill(
      this.#missing,
      h("p", {}, h("b", {}, `This was made with ${theirs}. `), here),
      button("Dismiss", dismiss, { class: "small" }),
    );
  }
}
