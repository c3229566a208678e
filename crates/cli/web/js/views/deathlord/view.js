// Deathlord: a party's odds, and who should do what.

import { ask } from "../../engine/engine.js";
import { documentPanel, readExample } from "../../ui/documents.js";
import { dropZone } from "../../ui/drop.js";
import { panel } from "../../ui/parts.js";
import { membersPanel, readingPanel } from "./editor.js";
import { partyCards } from "./odds.js";

/** @import { Bench } from "../../bench.js" */

/**
 * Reads a save into the editor, where it can be changed and a link can carry it.
 * @param {Bench} bench
 * @param {import("../../lib/storage.js").KeptFile} file
 */
async function openSave(bench, file) {
  const { party, warnings } = await ask("page.deathlord-party", { file_base64: file.base64 });
  await bench.replace({ party, warnings }, `Opened ${file.name}.`);
}

/** @type {import("../../bench.js").View} */
export const deathlord = {
  id: "deathlord",
  tab: "Deathlord",
  title: "Deathlord: who should try",
  blurb: "The odds of picking, smashing and searching, counted over all 256 random bytes.",

  example: async () => ({ party: await readExample("deathlord-party", "deathlord-party") }),

  async mount(bench) {
    const { state } = bench;
    const catalog = await ask("deathlord.catalog", {});
    const [party, odds] = [bench.form(state.party), bench.answer()];
    const about = "Drop an AppleWin state, a scenario disk, a memory dump or a Relorded export";
    const zone = dropZone({ label: "Save", about }, (file) => openSave(bench, file));
    /** @param {Replies["deathlord.party"]} reply */
    const show = (reply) => partyCards({ ...reply, warnings: state.warnings ?? [] });
    return {
      inputs: [
        documentPanel({
          kind: "deathlord-party",
          command: /deathlord party\b/,
          current: () => state.party,
          opened: (party, from) => bench.replace({ party }, `Opened ${from}.`),
        }),
        panel("Your save", "main", zone),
        membersPanel(party, catalog),
        readingPanel(party),
      ],
      answers: odds.element,
      update: () => odds.show("deathlord.party", state.party, show),
    };
  },
};
