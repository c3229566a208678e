// FF6 battle: the 60 ways that a fight can start.

import { ask } from "../../engine/engine.js";
import { documentPanel, readExample } from "../../ui/documents.js";
import { gameFilesPanel, romKeys, saveKeys } from "../ff6-files.js";
import { formationEditor, partyPanel, waitPanel, wantPanel } from "./editor.js";
import { framesCard, oddsCard, waitCard } from "./frames.js";
import { startCard } from "./start.js";

/** @import { Bench } from "../../bench.js" */

/**
 * Copies the save's party into the editor, where it can be changed and a link can carry it.
 * @param {Bench} bench
 */
async function takeSavedParty(bench) {
  if (!romKeys())
    throw new Error("add the ROM too, since the party’s speed depends on its equipment");
  const files = { ...romKeys(), ...saveKeys(bench) };
  const saved = await ask("ff6.battle", { ...files, frame: 1, formation: {} });
  const party = saved.lineup.party.map(({ items, base_speed, ...member }) => member);
  const scenario = { ...bench.state.scenario, party, battle_speed: saved.battle_speed };
  // The save still has its say on guests, Gau and swapped formations.
  const local = { ...bench.local, uses_save: true };
  await bench.replace({ ...bench.state, scenario }, "The party is now the save’s.", local);
}

/** @type {import("../../bench.js").View} */
export const battle = {
  id: "ff6-battle",
  tab: "FF6 battle",
  title: "Final Fantasy VI: how a battle starts",
  blurb: "One frame counter seeds the whole opening, so a fight can start in only 60 ways.",

  example: async () => ({ scenario: await readExample("ff6-battle", "ff6-full-party") }),

  async mount(bench) {
    const { state } = bench;
    state.timing ??= {};
    const scenario = bench.form(state.scenario);
    const [frames, start] = [bench.answer(), bench.answer()];
    const formation = formationEditor(bench);
    const fight = () => ({
      ...state.scenario,
      ...romKeys(),
      ...(bench.local.uses_save && saveKeys(bench)),
    });

    /** @param {number} frame */
    const showStart = (frame) =>
      start.show("ff6.battle", { ...fight(), frame, trace: true }, startCard);
    /** @param {Replies["ff6.frames"]} reply */
    const showFrames = (reply) => {
      const chosen = state.frame ?? reply.wanted?.frames[0] ?? 1;
      showStart(chosen);

      /** @param {number} frame */
      const choose = (frame) => {
        bench.form(bench.state).set("frame", frame);
        showStart(frame);
      };
      const grid = framesCard(state.scenario.title, reply, chosen, choose);
      return [grid, waitCard(reply), start.element, oddsCard(reply)];
    };

    const files = gameFilesPanel(bench, {
      purpose: "With a ROM, pick a formation by name. With a save too, use its party.",
      action: "Use its party",
      takeSave: () => takeSavedParty(bench),
      async romChanged() {
        formation.redraw();
        bench.changed();
        if (romKeys() && saveKeys(bench)) await takeSavedParty(bench);
      },
    });
    return {
      inputs: [
        documentPanel({
          kind: "ff6-battle",
          command: /ff6 battle\b/,
          current: () => state.scenario,
          opened: (scenario, from) => bench.replace({ scenario }, `Opened ${from}.`),
        }),
        files,
        wantPanel(scenario),
        waitPanel(bench.form(state.timing)),
        formation.element,
        partyPanel(scenario),
      ],
      answers: frames.element,
      update: () => frames.show("ff6.frames", { ...fight(), ...state.timing }, showFrames),
    };
  },
};
