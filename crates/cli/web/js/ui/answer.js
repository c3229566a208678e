// A place on the page that shows the reply to the latest question, with its progress or its error.

import { ask } from "../engine/engine.js";
import { NoReply } from "../engine/errors.js";
import { fill, h } from "../lib/dom.js";
import { goToField, markField } from "./faults.js";
import { describe } from "./messages.js";
import { button } from "./parts.js";
import { speak } from "./toast.js";

/** @import { Child } from "../lib/dom.js" */

/** Work that ends sooner shows no progress, which would only flicker. */
const PROGRESS_DELAY_MS = 300;
const SCROLL_MARGIN = 16;

/** Tells every answer that got no reply to ask again, so that one click does for them all. */
const retries = new EventTarget();

export class Answer {
  #status = h("div", { class: "status" });
  #content = h("div", { class: "content stack" });
  #question = "";
  #work = new AbortController();
  /** @type {(() => void) | undefined} */
  #unmark;
  #isFollowed = false;
  #closed;
  #homeKey;
  element = h("div", { class: "answer" }, this.#status, this.#content);

  /**
   * @param {AbortSignal} closed Ends the work when the view closes.
   * @param {string} [homeKey] The key of the field that takes the errors that name no other.
   */
  constructor(closed, homeKey) {
    this.#homeKey = homeKey;
    this.#closed = closed;
    closed.addEventListener("abort", () => this.#work.abort());
  }

  /**
   * Asks, unless that is already the question, and cancels the question before.
   * @template {keyof Replies} Op
   * @param {Op} op
   * @param {object} request
   * @param {(reply: Replies[Op]) => Child} render
   */
  async show(op, request, render) {
    const question = JSON.stringify([op, request]);
    if (question === this.#question || this.#closed.aborted) return;
    const signal = this.#begin(question);
    const meter = h("progress", { "aria-label": "Progress" });
    const retry = () => {
      this.#question = "";
      this.show(op, request, render);
    };
    const cancel = () => {
      this.#work.abort();
      const again = button("Try again", retry, { class: "small" });
      this.#settle(true, h("span", {}, "Cancelled."), again);
      again.focus();
    };
    const timer = setTimeout(() => {
      const controls = [meter, button("Cancel", cancel, { class: "small" })];
      if (!signal.aborted) this.#say(true, h("span", {}, "Working"), controls);
    }, PROGRESS_DELAY_MS);
    /** @type {(done: number, total: number) => void} */
    const onProgress = (done, total) => {
      if (total > 0) meter.value = done / total;
    };
    try {
      this.#present(render(await ask(op, request, { signal, onProgress })));
    } catch (error) {
      if (signal.aborted) return;
      if (error instanceof NoReply) retries.addEventListener("retry", retry, { signal });
      this.#refuse(error);
    } finally {
      clearTimeout(timer);
    }
  }

  /**
   * Shows something that needs no question, or nothing.
   * @param {Child} [content]
   */
  set(content) {
    this.#begin("");
    this.#present(content);
  }

  /**
   * Brings this answer into sight when one of some fields changes it. On a narrow screen it lies
   * under the fields, and going there would take them away.
   * @param {HTMLElement} fields
   */
  follow(fields) {
    fields.addEventListener(
      "input",
      () => {
        this.#isFollowed = matchMedia("(width >= 900px)").matches;
      },
      { capture: true },
    );
  }

  #comeIntoSight() {
    const { top, bottom } = this.element.getBoundingClientRect();
    const isInSight = bottom > innerHeight / 3 && top < (2 * innerHeight) / 3;
    if (this.#isFollowed && !isInSight && bottom > top) scrollBy({ top: top - SCROLL_MARGIN });
    this.#isFollowed = false;
  }

  /** @param {string} question */
  #begin(question) {
    this.#work.abort();
    this.#work = new AbortController();
    this.#question = question;
    this.element.setAttribute("aria-busy", "true");
    return this.#work.signal;
  }

  /** @param {Child} content */
  #present(content) {
    const folds = () => [...this.#content.querySelectorAll("details")];
    const open = folds().flatMap((fold) => (fold.open ? [fold.dataset.fold] : []));
    const focused = this.#content.querySelector(":focus")?.id;
    this.#settle(false);
    fill(this.#content, content);
    for (const fold of folds()) fold.open ||= open.includes(fold.dataset.fold);
    if (focused) document.getElementById(focused)?.focus();
    this.#comeIntoSight();
    const summary = this.#content.querySelector(".verdict")?.textContent;
    if (summary) speak(summary);
  }

  /** @param {unknown} error */
  #refuse(error) {
    this.#settle(true);
    this.#question = "";
    this.#unmark = markField(error, this.#homeKey);
    if (this.#unmark) {
      const go = button("Go to it", () => goToField(error, this.#homeKey), { class: "small" });
      return this.#say(true, h("span", { class: "fault marked" }, describe(error)), go);
    }
    const retryAll = () => retries.dispatchEvent(new Event("retry"));
    const again = error instanceof NoReply && button("Try again", retryAll, { class: "small" });
    this.#say(true, h("span", { class: "fault", role: "alert" }, describe(error)), again);
  }

  /**
   * @param {boolean} stale
   * @param {Child[]} status
   */
  #settle(stale, ...status) {
    this.#unmark?.();
    this.#unmark = undefined;
    this.element.removeAttribute("aria-busy");
    this.#say(stale, ...status);
  }

  /**
   * @param {boolean} stale Whether what is shown answers an earlier question.
   * @param {Child[]} status
   */
  #say(stale, ...status) {
    this.#content.inert = stale;
    fill(this.#status, ...status);
  }
}
