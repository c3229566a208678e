// FF6 route: the battles of a walk, the seed behind them, and the cheapest way through.

import { ask } from "../../engine/engine.js";
import { documentPanel, readExample } from "../../ui/documents.js";
import { card, hint } from "../../ui/parts.js";
import { gameFilesPanel, romKeys, saveKeys } from "../ff6-files.js";
import { costsPanel, legsPanel, startPanel } from "./editor.js";
import { recoverRequest, seedsCard, seenEditor } from "./seeds.js";
import { sheetCard } from "./sheet.js";
import { walkCard } from "./walk.js";

/** @import { Bench } from "../../bench.js" */

/**
 * Starts the route just after a load.
 * @type {(bench: Bench, keys: object, message: string) => Promise<void>}
 */
function startFrom(bench, keys, message) {
  const { state: _counters, ...route } = bench.state.route;
  return bench.replace({ ...bench.state, route: { ...route, ...keys } }, message, bench.local);
}

/** @param {Bench} bench */
async function startFromSave(bench) {
  const keys = await ask("page.ff6-start", { ...saveKeys(bench) });
  await startFrom(bench, keys, "The route now starts from the save.");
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
    const useSeed = (seed) => startFrom(bench, { seed }, `The route now starts from seed ${seed}.`);

    const update = () => {
      seen.refresh();
      const { costs, ...trip } = { ...state.route, ...romKeys() };
      const account = { ...trip, ...recoverRequest(state.account) };
      seeds.show("ff6.recover", account, (reply) => seedsCard(reply, useSeed));
      if (trip.seed === undefined && !trip.state && trip.legs[0]?.kind !== "load") {
        const how = "Type the seed, drop in a save, or find the seed from the fights seen.";
        walk.set(card(trip.title ?? "The walk", {}, hint(how)));
        return plan.set();
      }
      walk.show("ff6.walk", { ...trip, trace: true }, (reply) => walkCard(trip.title, reply));
      if (priced())
        plan.show("ff6.plan", { ...trip, costs }, (reply) => sheetCard(trip.title, reply));
      else plan.set(card("The plan", {}, hint("Fill in the costs to get the cheapest plan.")));
    };

    const files = gameFilesPanel(bench, {
      purpose: "A ROM names the monsters and fills in a leg from its map. A save gives the seed.",
      action: "Start from it",
      takeSave: () => startFromSave(bench),
      romChanged: bench.changed,
    });
    return {
      inputs: [
        documentPanel({
          kind: "ff6-route",
          command: /^\[\[legs\]\]|^legs\b/m,
          current: () => ({ ...state.route, costs: priced() ? state.route.costs : undefined }),
          opened: (route, from) => bench.replace({ route }, `Opened ${from}.`),
        }),
        files,
        startPanel(form),
        seen.element,
        legs,
        costsPanel(form),
      ],
      answers: [walk.element, seeds.element, plan.element],
      update,
    };
  },
};
