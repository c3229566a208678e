// What lies ahead of the game that is shown: its fights, and its next level.

import { card, hint } from "../../ui/parts.js";
import { fightCard, fightPanel, fightWithoutSave } from "./fight.js";
import { nextCard, nextPanel, wayToLevel } from "./next.js";

/** @import { Keys } from "../../ui/form.js" */

export class Play {
  #bench;
  #fightForm;
  #fight;
  #next;
  #drawn;
  /** @type {{ typed: string, keys: Keys } | undefined} */
  #lastFight;

  /** @param {import("../../bench.js").Bench} bench */
  constructor(bench) {
    const { state } = bench;
    state.fight ??= {};
    state.next ??= {};
    this.#bench = bench;
    this.#fight = bench.answer();
    this.#next = bench.answer();
    this.#drawn = bench.answer();
    this.#fightForm = bench.form(state.fight);
    const nextForm = bench.form(state.next);
    nextForm.onChange(() => delete state.drawn);
    const [fight, next] = [fightPanel(this.#fightForm), nextPanel(nextForm)];
    this.#fight.follow(fight);
    this.#next.follow(next);
    this.panels = [fight, next];
    this.elements = [this.#fight.element, this.#next.element];
  }

  /** The fight that is shown, in keys that need no saved game. */
  get speltOutFight() {
    const isShown = this.#lastFight?.typed === JSON.stringify(this.#bench.state.fight);
    return isShown ? this.#lastFight?.keys : undefined;
  }

  /** @param {Keys} [save] The keys of the saved game, if one is shown. */
  update(save) {
    this.#showFight(save);
    const { next } = this.#bench.state;
    if (save) {
      const request = { ...next, ...save };
      return this.#next.show("rogue.next", request, (reply) => this.#nextCard(reply, request));
    }
    const isAsked = Object.keys(next).length > 0;
    this.#next.set(
      isAsked && card("The next level", {}, hint("Drop in a game saved on the stairs.")),
    );
  }

  /** @param {Keys} [save] */
  #showFight(save) {
    const { fight } = this.#bench.state;
    if (!save && Object.keys(fight).length === 0) return this.#fight.set();
    const request = { ...fight, ...save, explain: Boolean(fight.monster) };
    this.#fight.show("rogue.fight", request, (reply) => {
      const keys = fightWithoutSave(reply, fight);
      this.#lastFight = reply.no_answer ? undefined : { typed: JSON.stringify(fight), keys };
      return fightCard(reply, this.#fightForm);
    });
  }

  /** @type {(reply: Replies["rogue.next"], request: Keys) => HTMLElement} */
  #nextCard(reply, request) {
    const { state } = this.#bench;
    const showDrawn = () => {
      if (!state.drawn) return this.#drawn.set(wayToLevel(reply));
      this.#drawn.show("rogue.next", { ...request, ...state.drawn }, wayToLevel);
    };
    showDrawn();
    return nextCard(reply, this.#drawn.element, ({ second, waits }) => {
      this.#bench.form(state).set("drawn", { second, waits: waits ?? undefined });
      showDrawn();
      this.#drawn.element.scrollIntoView({ block: "nearest" });
    });
  }
}
