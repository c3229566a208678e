// Rogue: from one scroll title to every identity and the first level.

import { ask } from "../../engine/engine.js";
import { keptFile } from "../../lib/storage.js";
import { keptDropZone } from "../../ui/drop.js";
import { row } from "../../ui/form.js";
import { card, hint, noAnswer, panel } from "../../ui/parts.js";
import { cluesPanel, contradiction, recoverRequest } from "./clues.js";
import { createCard, createPanel } from "./create.js";
import { recoveryCard } from "./identities.js";
import { levelCard } from "./level.js";
import { saveCards } from "./save.js";

const SLOT = "rogue-save";

/** @param {import("../../ui/form.js").Form} scope */
function scopePanel(scope) {
  return panel(
    "Where to search",
    "rare",
    row(
      scope.choice("build", "Release", [
        [undefined, "Any"],
        ["retail", "Retail, 1986"],
        ["nitros9", "NitrOS-9"],
        ["nitros9_sound", "NitrOS-9 with sound"],
        ["nitros9_2023", "NitrOS-9, 2023"],
      ]),
      scope.number("user_id", "OS-9 user", "0"),
    ),
    scope.choice("ticks", "Seeds in which the clock ticked", [
      [undefined, "Only if no other fits"],
      [true, "Always"],
      [false, "Never"],
    ]),
  );
}

/** @param {import("../../lib/storage.js").KeptFile} file */
async function openSave(file) {
  await ask("rogue.save", { file_base64: file.base64 });
  return file;
}

/** @type {import("../../bench.js").View} */
export const rogue = {
  id: "rogue",
  tab: "Rogue",
  title: "Rogue: identify everything",
  blurb: "On the Tandy CoCo 3, one scroll title gives away the seed, and so every item.",

  example: async () => ({ titles: ["xi kam daqe voqxu"], create: { thing: "ring of searching" } }),

  async mount(bench) {
    const { state, local } = bench;
    const catalog = await ask("rogue.items", {});
    const [found, level, keys] = [bench.answer(), bench.answer(), bench.answer()];
    state.scope ??= {};
    state.create ??= {};

    /** @param {Replies["rogue.recover"]} reply */
    const showRecovery = (reply) => {
      if (reply.count === 1) level.show("rogue.level", { seed: reply.short_seeds[0] }, levelCard);
      else level.set();
      return [recoveryCard(reply, catalog, recoverRequest(state)?.titles), level.element];
    };
    const showSearch = () => {
      const [request, twice] = [recoverRequest(state), contradiction(state)];
      if (twice) found.set(card("Identities", {}, noAnswer(twice)));
      else if (request) found.show("rogue.recover", request, showRecovery);
      else found.set(card("Identities", {}, hint("Type the title of any scroll.")));
    };
    // Of the clues and the saved game, whichever was given last is shown.
    const clues = () => JSON.stringify(recoverRequest(state)) ?? "";
    const showGame = () => {
      if (local.clues_at_save !== clues()) delete local.clues_at_save;
      const save = "clues_at_save" in local && keptFile(SLOT);
      if (!save) return showSearch();
      found.show("rogue.save", { file_base64: save.base64 }, (reply) => saveCards(reply, catalog));
    };
    const useSave = () => bench.form(local).set("clues_at_save", clues());

    const title = bench.form(bench.state).list("titles", "Scroll title");
    title.classList.add("large");
    const zone = { slot: SLOT, key: "file_base64", label: "Saved game", open: openSave };
    const use = { label: "Show", run: useSave };
    const about = "Drop the file, or the disk image that holds it";
    return {
      inputs: [
        panel(
          "What you see",
          "main",
          title,
          hint("Of an unread scroll. Put commas between several."),
        ),
        cluesPanel(bench, catalog),
        panel("Or a saved game", "usual", keptDropZone({ ...zone, about, use }, useSave)),
        createPanel(bench.form(state.create), catalog, keys.element),
        scopePanel(bench.form(state.scope)),
      ],
      answers: found.element,
      update() {
        showGame();
        if (state.create.thing) keys.show("rogue.create", state.create, createCard);
        else keys.set();
      },
    };
  },
};
