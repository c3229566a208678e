// Deathlord: a party's odds, and who should do what.

import { ask } from "../../engine/engine.js";
import { documentPanel, readExample } from "../../ui/documents.js";
import { dropZone } from "../../ui/drop.js";
import { card, hint, panel } from "../../ui/parts.js";
import { membersPanel, settingsPanel } from "./editor.js";
import { partyCards } from "./odds.js";

/** @import { Bench } from "../../bench.js" */

/**
 * Reads a save into the editor, where it can be changed and a link can carry it.
 * @param {Bench} bench
 * @param {import("../../lib/kept-files.js").KeptFile} file
 */
async function openSave(bench, file) {
  const { party, warnings } = await ask("page.deathlord-party", { file_base64: file.base64 });
  // What is asked, and of which version of the game, is not the save's to say.
  const { name: _name, leader: _leader, members: _members, ...settings } = bench.state.party;
  const state = { party: { ...settings, .../** @type {object} */ (party) }, warnings };
  await bench.replace(state, `Opened ${file.name}.`);
}

/** @type {import("../../bench.js").View} */
export const deathlord = {
  id: "deathlord",
  tab: "Deathlord",
  title: "Deathlord: who should try",
  blurb: "The odds of picking, smashing and searching, counted over all 256 random bytes.",

  example: async () => ({ party: await readExample("deathlord-party", "deathlord-party") }),
  blank: async () => ({ party: {} }),

  async mount(bench) {
    const { state } = bench;
    const catalog = await ask("deathlord.catalog", {});
    const party = bench.form(state.party);
    const odds = bench.answer();
    const about = "Drop an AppleWin state, a scenario disk, a memory dump or a Relorded export";
    const inputs = [
      documentPanel(bench, {
        kind: "deathlord-party",
        command: /deathlord party\b/,
        toFile: () => state.party,
        toState: (party) => ({ party }),
      }),
      panel(
        "Your save",
        "main",
        dropZone({ label: "Save", about }, (file) => openSave(bench, file)),
      ),
      membersPanel(party, catalog),
      settingsPanel(party),
    ];
    /** @param {Replies["deathlord.party"]} reply */
    const show = (reply) => {
      const warnings = [...new Set([...(state.warnings ?? []), ...reply.warnings])];
      return partyCards({ ...reply, warnings }, state.party.to_hit !== undefined);
    };
    const asOpened = JSON.stringify(state.party.members);
    const update = () => {
      // A file's warnings are about the members as they were read.
      if (JSON.stringify(state.party.members) !== asOpened) delete state.warnings;
      if (state.party.members.length > 0) return odds.show("deathlord.party", state.party, show);
      odds.set(card("Who should do what", {}, hint("Drop in a save, or add a member.")));
    };
    return { inputs, answers: odds.element, update };
  },
};
