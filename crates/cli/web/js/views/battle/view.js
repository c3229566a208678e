// FF6 battle: the 60 ways that a fight can start.

import { ask } from "../../engine/engine.js";
import { h } from "../../lib/dom.js";
import { documentPanel, readExample } from "../../ui/documents.js";
import { card, hint } from "../../ui/parts.js";
import { gameFilesPanel, romInUse, romKeys, saveKeys } from "../ff6-files.js";
import { formationEditor, isFromRom, moveKeys, partyPanel, ROM_KEYS, wantPanel } from "./editor.js";
import { framesCard, oddsCard } from "./frames.js";
import { pressCard, pressPanel } from "./press.js";
import { runningCard, runningPanel } from "./running.js";
import { startCard } from "./start.js";

/** @import { Bench } from "../../bench.js" */

/**
 * Copies all that the save decides into the fields, where it can be changed and a link can carry it.
 * @param {Bench} bench
 */
async function takeSavedParty(bench) {
  const { keys } = await ask("page.ff6-party", { ...romKeys(), ...saveKeys(bench) });
  const { swaps: _swaps, guests: _guests, ...before } = bench.state.scenario;
  const scenario = { ...before, ...keys };
  const { swaps: _aside, guests: _guestsAside, ...aside } = bench.local.aside ?? {};
  if (!isFromRom(scenario)) moveKeys(ROM_KEYS, scenario, aside);
  const local = { ...bench.local, aside };
  await bench.replace({ ...bench.state, scenario }, "The party is now the save’s.", local);
}

/** @type {import("../../bench.js").View} */
export const battle = {
  id: "ff6-battle",
  tab: "FF6 battle",
  title: "Final Fantasy VI: how a battle starts",
  blurb: "One frame counter seeds the whole opening, so a fight can start in only 60 ways.",

  example: async () => ({ scenario: await readExample("ff6-battle", "ff6-full-party") }),
  blank: async () => ({ scenario: { formation: {} } }),

  async mount(bench) {
    const { state } = bench;
    // Links of the first release keep the counter and the offset apart.
    Object.assign(state.scenario, state.timing);
    delete state.timing;
    const scenario = bench.form(state.scenario);
    const [frames, start] = [bench.answer(), bench.answer()];
    // A ROM says how well each character runs.
    let runsAway = false;
    const formation = formationEditor(bench, scenario);

    /** @param {number} frame */
    const showStart = (frame) => {
      start.show("ff6.battle", { ...state.scenario, ...romKeys(), frame, trace: true }, startCard);
    };
    /** @param {Replies["ff6.frames"]} reply */
    const showFrames = (reply) => {
      const chosen = state.frame ?? reply.wanted?.frames[0] ?? 1;
      showStart(chosen);
      runsAway = Boolean(reply.escapes);

      /** @param {number} frame */
      const choose = (frame) => {
        bench.form(bench.state).set("frame", frame);
        showStart(frame);
      };
      const grid = framesCard(state.scenario.title, reply, chosen, choose);
      return [grid, pressCard(reply), runningCard(reply), start.element, oddsCard(reply)];
    };
    const update = () => {
      if (state.scenario.party.length > 0 || isFromRom(state.scenario)) {
        return frames.show("ff6.frames", { ...state.scenario, ...romKeys() }, showFrames);
      }
      frames.set(card("The 60 frames", {}, hint("Add a member to the party, or drop in a save.")));
    };

    const inputs = [
      documentPanel(bench, {
        kind: "ff6-battle",
        command: /ff6 battle\b/,
        toFile: () => state.scenario,
        toState: (scenario) => ({ scenario }),
      }),
      gameFilesPanel(bench, {
        purpose: "With a ROM, pick a formation by name. With a save too, use its party.",
        action: "Use its party",
        takeSave: () => takeSavedParty(bench),
        saveNeedsRom: true,
        romChanged() {
          formation.redraw();
          bench.changed();
        },
      }),
      wantPanel(scenario),
      pressPanel(scenario),
      runningPanel(scenario),
      formation.element,
      partyPanel(scenario),
      h("div", { class: "stack" }, scenario.others()),
    ];
    const fileInUse = () => romInUse(runsAway || isFromRom(state.scenario));
    return { inputs, answers: frames.element, update, fileInUse };
  },
};
