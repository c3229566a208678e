// The states that a view has been in, for Undo and Redo.

const MAX_STEPS = 200;
/** Keystrokes in one field are one step, unless there is a pause this long between them. */
const PAUSE_MS = 2000;

export class History {
  /** @type {string[]} */
  #states = [];
  #position = -1;
  /** @type {{ field?: EventTarget, at: number }} */
  #typing = { at: 0 };

  /**
   * @param {string} state
   * @param {EventTarget} [field] The field in which a keystroke brought it about.
   */
  record(state, field) {
    if (state === this.#states[this.#position]) return;
    const now = performance.now();
    const goesOn = field && field === this.#typing.field && now - this.#typing.at < PAUSE_MS;
    const earlier = this.#states.slice(0, this.#position + (goesOn ? 0 : 1));
    this.#states = [...earlier, state].slice(-MAX_STEPS);
    this.#position = this.#states.length - 1;
    this.#typing = { field, at: now };
  }

  /** @param {-1 | 1} step Back or forward. */
  peek(step) {
    return this.#states[this.#position + step];
  }

  /**
   * @param {-1 | 1} step
   * @param {string} state That state as it is once open, since a view fills in what is left out.
   */
  move(step, state) {
    this.#position += step;
    this.#states[this.#position] = state;
    this.#typing = { at: 0 };
  }
}
