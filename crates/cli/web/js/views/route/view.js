// FF6 route: the battles of a walk, the seed behind them, and the cheapest way through.

import { ask } from "../../engine/engine.js";
import { keptFile } from "../../lib/storage.js";
import { documentPanel, readExample } from "../../ui/documents.js";
import { card, hint } from "../../ui/parts.js";
import { gameFiles, gameFilesPanel } from "../ff6-files.js";
import { costsPanel, legsPanel, startPanel } from "./editor.js";
import { recoverRequest, seedsCard, seenEditor } from "./seeds.js";
import { sheetCard } from "./sheet.js";
import { walkCard } from "./walk.js";

/** @import { Bench } from "../../bench.js" */

/**
 * Starts the route from a seed or, given none, from the save file.
 * @type {(bench: Bench, seed: number | undefined, message: string) => Promise<void>}
 */
function startFrom(bench, seed, message) {
  const { state: _counters, ...route } = bench.state.route;
  return bench.replace({ ...bench.state, route: { ...route, seed } }, message);
}

/** @type {import("../../bench.js").View} */
export const route = {
  id: "ff6-route",
  tab: "FF6 route",
  title: "Final Fantasy VI: where the battles fall",
  blurb: "One byte of the save file fixes every random encounter after a load.",

  async example() {
    const route = await readExample("ff6-route", "ff6-narshe");
    const { encounters } = await ask("ff6.walk", route);
    const first = encounters.filter((battle) => battle.step).slice(0, 1);
    return { route, account: { seen: first.map(({ leg, step }) => ({ leg, step })) } };
  },

  async mount(bench) {
    const { state } = bench;
    state.account ??= {};
    const form = bench.form(state.route);
    const [walk, seeds, plan] = [bench.answer(), bench.answer(), bench.answer()];
    const legs = legsPanel(form);
    const seen = seenEditor(bench.form(state.account), state.route.legs);
    const priced = () => Object.keys(state.route.costs).length > 0;
    /** @param {number} seed */
    const useSeed = (seed) => startFrom(bench, seed, `The route now starts from seed ${seed}.`);

    const update = () => {
      seen.refresh();
      const { costs, ...trip } = { ...state.route, ...gameFiles(state) };
      walk.show("ff6.walk", { ...trip, trace: true }, (reply) => walkCard(trip.title, reply));
      const account = { ...trip, ...recoverRequest(state.account) };
      seeds.show("ff6.recover", account, (reply) => seedsCard(reply, useSeed));
      if (priced())
        plan.show("ff6.plan", { ...trip, costs }, (reply) => sheetCard(trip.title, reply));
      else plan.set(card("The plan", {}, hint("Fill in the costs to get the cheapest plan.")));
    };

    let save = keptFile("ff6-save");
    const filesChanged = async () => {
      const isNew = keptFile("ff6-save") && keptFile("ff6-save") !== save;
      save = keptFile("ff6-save");
      if (isNew) await startFrom(bench, undefined, "The route now starts from the save.");
      else bench.changed();
    };
    const purpose =
      "A ROM names the monsters and fills in a leg from its map. A save gives the seed.";
    return {
      inputs: [
        startPanel(form),
        seen.element,
        legs,
        costsPanel(form),
        gameFilesPanel(bench, purpose, filesChanged),
        documentPanel({
          kind: "ff6-route",
          command: /^\[\[legs\]\]|^legs\b/m,
          current: () => ({ ...state.route, costs: priced() ? state.route.costs : undefined }),
          opened: (route, from) => bench.replace({ route }, `Opened ${from}.`),
        }),
      ],
      answers: [walk.element, seeds.element, plan.element],
      update,
    };
  },
};
