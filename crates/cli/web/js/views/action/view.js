// FF6 action: the 256 ways that a steal, a blow or a drop can go.

import { h } from "../../lib/dom.js";
import { documentPanel, readExample } from "../../ui/documents.js";
import { card, hint } from "../../ui/parts.js";
import { gameFilesPanel, romInUse, romKeys, saveInUse, saveKeys } from "../ff6-files.js";
import { TIMING_KEYS, timingPanel, trialsCard, trialsPanel } from "./calibrate.js";
import { damageCard } from "./damage.js";
import { actionPanels } from "./editor.js";
import { delayCard, drawsCard, indexesCard, oddsCard } from "./indexes.js";
import { MonsterTable } from "./monsters.js";
import { slotsCard } from "./slots.js";

/** @import { Bench } from "../../bench.js" */
/** @import { Keys } from "../../ui/form.js" */

/**
 * Leaves out the lists and groups of fields that are blank. Sent, they would replace what is looked up.
 * @type {(value: any) => any}
 */
function withoutBlanks(value) {
  if (Array.isArray(value)) return value.map(withoutBlanks);
  if (!value || typeof value !== "object") return value;
  const entries = Object.entries(value).map(([key, inner]) => [key, withoutBlanks(inner)]);
  /** @param {unknown} inner */
  const isBlank = (inner) =>
    inner === undefined || (typeof inner === "object" && Object.keys(inner ?? {}).length === 0);
  return Object.fromEntries(entries.filter(([, inner]) => !isBlank(inner)));
}

class Outcomes {
  #bench;
  #scenario;
  #draws;
  /** @type {{ question: string, keys: Keys } | undefined} What the game's files last gave. */
  #lookedUp;

  /**
   * @param {Bench} bench
   * @param {import("../../ui/form.js").Form} scenario
   */
  constructor(bench, scenario) {
    this.#bench = bench;
    this.#scenario = scenario;
    this.all = bench.answer();
    this.trials = bench.answer();
    this.#draws = bench.answer();
  }

  get #keys() {
    return withoutBlanks(this.#scenario.keys);
  }

  get #files() {
    return { ...romKeys(), ...(this.#bench.local.uses_save && saveKeys(this.#bench)) };
  }

  get #question() {
    return JSON.stringify([this.#keys, this.#files]);
  }

  /** The action with all that the game's files gave written out, once that is known. */
  get speltOut() {
    return this.#lookedUp?.question === this.#question ? this.#lookedUp.keys : undefined;
  }

  /** The action's keys for a link or a file. */
  get portable() {
    return this.speltOut ?? this.#keys;
  }

  update() {
    const keys = this.#keys;
    const files = this.#files;
    this.#showTrials({ ...keys, ...files });
    if (keys.action === "slots") {
      const { slot_index, no_joker_doom, stops, want } = keys;
      const request = { ...files, slot_index, no_joker_doom, stops, want: want?.join(", ") };
      return this.all.show("ff6.slots", request, slotsCard);
    }
    if (keys.action === "steal" && !keys.attacker && !keys.target) {
      return this.all.set(card("The 256 indexes", {}, hint("Say who does what, and to whom.")));
    }
    const question = this.#question;
    this.all.show("ff6.action-odds", { ...keys, ...files }, (reply) => {
      const hasFiles = Object.keys(files).length > 0;
      this.#lookedUp = { question, keys: hasFiles ? reply.spelt_out : keys };
      return this.#cards(reply, { ...keys, ...files });
    });
  }

  /** @type {(reply: Replies["ff6.action-odds"], request: Keys) => import("../../lib/dom.js").Child} */
  #cards(reply, request) {
    const { state } = this.#bench;
    /** @param {number} index */
    const showDraws = (index) =>
      this.#draws.show("ff6.action", { ...request, index, trace: true }, (one) =>
        drawsCard(index, one),
      );
    /** @param {number} index */
    const choose = (index) => {
      this.#bench.form(state).set("index", index);
      showDraws(index);
    };
    const chosen = state.index ?? reply.plan?.index ?? reply.wanted?.indexes[0] ?? 0;
    showDraws(chosen);
    const odds = oddsCard(reply, (outcome) => this.#scenario.enter("want", [outcome]));
    const grid = indexesCard(reply, chosen, choose);
    return [delayCard(reply), grid, this.#draws.element, damageCard(reply), odds];
  }

  /** @param {Keys} request */
  #showTrials({ offset: _offset, odd_offset: _oddOffset, ...request }) {
    const trials = this.#bench.state.trials.filter((/** @type {Keys} */ trial) => trial.seen);
    if (trials.length === 0 || request.action === "slots") return this.trials.set();
    /** @param {Keys} calibration */
    const use = (calibration) => {
      const { state, local } = this.#bench;
      const scenario = withoutBlanks({ ...state.scenario, ...calibration });
      this.#bench.replace({ ...state, scenario }, "The delay now uses these offsets.", local);
    };
    this.trials.show("ff6.action-recover", { ...request, trials }, (reply) =>
      trialsCard(reply, use),
    );
  }
}

/** @type {import("../../bench.js").View} */
export const action = {
  id: "ff6-action",
  tab: "FF6 action",
  title: "Final Fantasy VI: inside a fight",
  blurb: "One index decides a steal, a blow or a drop, so each can go in only 256 ways.",

  example: async () => ({ scenario: await readExample("ff6-action", "ff6-two-weapons") }),
  blank: async () => ({ scenario: { action: "steal" } }),

  async mount(bench) {
    const { state, local } = bench;
    const scenario = bench.form(state.scenario);
    const outcomes = new Outcomes(bench, scenario);
    const monsters = new MonsterTable(bench, (who) => {
      const kept = state.scenario.target ? state.scenario : { action: "steal" };
      const aimed = { ...state, scenario: { ...kept, title: undefined, target: { who } } };
      bench.replace(aimed, "That monster is now the target.", local);
    });
    const lookInSave = bench.form(local).check("uses_save", "Look characters up in the save");
    const takeSave = () =>
      bench.replace(state, "Characters are now looked up in the save.", {
        ...local,
        uses_save: true,
      });
    const trials = trialsPanel(bench.form(state));
    outcomes.trials.follow(trials);
    const delay = h("div", {}, timingPanel(scenario), trials);
    const inputs = [
      documentPanel(bench, {
        kind: "ff6-action",
        command: /ff6 action\b/,
        toFile: () => outcomes.portable,
        toState: (scenario) => ({ scenario }),
        leftOut: () => state.trials.length > 0 && "the trials",
      }),
      gameFilesPanel(bench, {
        purpose:
          "With a ROM, a monster’s name is enough. With a save or a state too, so is a character’s.",
        action: "Use it",
        takeSave,
        saveNeedsRom: true,
        romChanged: bench.changed,
        more: lookInSave,
      }),
      actionPanels(scenario, TIMING_KEYS),
      delay,
      monsters.panel,
    ];
    return {
      inputs,
      answers: [outcomes.trials.element, outcomes.all.element, monsters.element],
      update() {
        // The Slots do not use the index.
        delay.hidden = state.scenario.action === "slots";
        outcomes.update();
        monsters.update();
      },
      fileInUse() {
        const save = !outcomes.speltOut && local.uses_save && saveInUse();
        return save || romInUse(monsters.isOpen || !outcomes.speltOut);
      },
      shared: () => ({ ...state, scenario: outcomes.portable }),
    };
  },
};
