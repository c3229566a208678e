// Rogue: from one scroll title to every identity and the first level.

import { ask } from "../../engine/engine.js";
import { keptDropZone } from "../../ui/drop.js";
import { row } from "../../ui/form.js";
import { hint, panel } from "../../ui/parts.js";
import { RELEASES } from "./classes.js";
import { cluesPanel } from "./clues.js";
import { createCard, createPanel } from "./create.js";
import { Game, SAVE } from "./game.js";

/** @param {import("../../ui/form.js").Form} scope */
function scopePanel(scope) {
  return panel(
    "Where to search",
    "rare",
    row(
      scope.choice("build", "Release", [[undefined, "Any"], ...RELEASES]),
      scope.number("user_id", "OS-9 user", "0"),
    ),
    scope.choice("ticks", "Seeds in which the clock ticked", [
      [undefined, "Only if no other fits"],
      [true, "Always"],
      [false, "Never"],
    ]),
  );
}

/** @param {import("../../lib/kept-files.js").KeptFile} file */
async function openSave(file) {
  await ask("rogue.save", { file_base64: file.base64 });
  return file;
}

/** @type {(bench: import("../../bench.js").Bench, game: Game) => HTMLElement} */
function titlePanel(bench, game) {
  const title = game.clues.phrases("titles", "Scroll title");
  title.classList.add("large");
  const input = title.querySelector("input");
  // The first key typed then replaces the example.
  input?.addEventListener("focus", () => bench.local.example && input.select());
  const help = hint("Of an unread scroll. Put commas between several.");
  return panel("What you see", "main", title, help);
}

/** @param {Game} game */
function savePanel(game) {
  const zone = { key: "file_base64", label: "Saved game", open: openSave };
  const use = { label: "Show", run: game.showSave };
  const about = "Drop the file, or the disk image that holds it";
  return panel(
    "Or a saved game, or a seed",
    "usual",
    keptDropZone({ ...zone, slot: SAVE, about, use }, game.showSave),
    game.seed.text("seed", "Seed", { placeholder: "retail-cfb7-03" }),
  );
}

/** @type {import("../../bench.js").View} */
export const rogue = {
  id: "rogue",
  tab: "Rogue",
  title: "Rogue: know the dungeon",
  blurb:
    "On the Tandy CoCo 3, a scroll title gives away every item, and a saved game all the rest.",

  example: async () => ({ titles: ["xi kam daqe voqxu"], create: { thing: "ring of searching" } }),
  blank: async () => ({}),

  async mount(bench) {
    const { state } = bench;
    const catalog = await ask("rogue.items", {});
    const game = new Game(bench, catalog);
    const keys = bench.answer();
    state.scope ??= {};
    state.create ??= {};
    return {
      inputs: [
        titlePanel(bench, game),
        cluesPanel(game.clues, catalog),
        savePanel(game),
        game.play.panels,
        createPanel(bench.form(state.create), catalog, keys.element),
        scopePanel(bench.form(state.scope)),
      ],
      answers: game.elements,
      update() {
        game.update();
        if (state.create.thing) keys.show("rogue.create", state.create, createCard);
        else keys.set();
      },
      fileInUse: () => game.fileInUse(),
      shared: () => game.shared(),
    };
  },
};
