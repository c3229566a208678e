// FF6 route: the battles of a walk, the seed behind them, and the cheapest way through.

import { ask } from "../../engine/engine.js";
import { fill, h } from "../../lib/dom.js";
import { documentPanel, readExample } from "../../ui/documents.js";
import { card, caution, hint } from "../../ui/parts.js";
import { gameFilesPanel, romInUse, romKeys, saveKeys } from "../ff6-files.js";
import { assumptionsCard, importZones } from "./import.js";
import { LegList } from "./legs.js";
import { conditionsPanel, costsPanel, namesPanel, startPanel, veldtPanel } from "./panels.js";
import { placeFinder } from "./places.js";
import { Ranking } from "./ranking.js";
import { seedsCard } from "./seeds.js";
import { accountKeys, SeenFights, splitAccount } from "./seen.js";
import { sheetCard } from "./sheet.js";
import { walkCard } from "./walk.js";

/** @import { Bench } from "../../bench.js" */
/** @import { Keys } from "../../ui/form.js" */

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
  const { state, seed, danger, ...rest } = await ask("page.ff6-start", { ...saveKeys(bench) });
  const start = state ? { state, seed: undefined, danger: undefined } : { seed, danger };
  await startFrom(bench, { ...rest, ...start }, "The route now starts from the save.");
}

/**
 * A seed that was found with an unknown danger fits only with some dangers, so one goes with it.
 * @type {(bench: Bench, candidate: import("./seeds.js").Candidate) => Promise<void>}
 */
function startFromSeed(bench, { seed, least_danger, most_danger }) {
  const message = `The route now starts from seed ${seed}`;
  if (!bench.state.account.unknown_danger) return startFrom(bench, { seed }, `${message}.`);
  const range = `the least that fits; the most is ${most_danger}`;
  const keys = { seed, danger: least_danger };
  return startFrom(bench, keys, `${message} and danger ${least_danger}, ${range}.`);
}

/**
 * The route's keys, without the costs if none is filled in.
 * @type {(route: Keys) => Keys}
 */
function routeKeys(route) {
  return { ...route, costs: Object.keys(route.costs).length > 0 ? route.costs : undefined };
}

/**
 * @param {Bench} bench
 * @param {import("../../ui/form.js").Form} form The route's.
 */
function answers(bench, form) {
  const { route, account, search } = bench.state;
  const [plan, walk, seeds] = [bench.answer(), bench.answer(), bench.answer()];
  /** @param {number} seed */
  const showPlanOf = (seed) => {
    if (route.state) return startFrom(bench, { seed }, `The route now starts from seed ${seed}.`);
    // The fields stay as they are, and so the ranking need not be made again.
    form.enter("seed", seed);
    plan.element.scrollIntoView();
  };
  const ranking = new Ranking(bench, showPlanOf);
  const guessedDanger = caution(
    "Danger is marked unknown, but the walk and the plan start with none. Type it, or start from ",
    "one of the seeds that fit.",
  );
  const update = () => {
    const { costs, ...trip } = /** @type {Keys} */ ({ ...routeKeys(route), ...romKeys() });
    const { title, legs } = trip;
    const hasLegs = legs.length > 0;
    const hasStart = hasLegs && (trip.seed !== undefined || trip.state || legs[0].kind === "load");
    const priced = { ...trip, costs, ...search };
    guessedDanger.hidden = !hasStart || !account.unknown_danger || "danger" in trip || trip.state;

    if (hasStart && costs) plan.show("ff6.plan", priced, (reply) => sheetCard(title, reply));
    else plan.set();

    const how = hasLegs
      ? "Type the seed, drop in a save, or find the seed from the fights seen."
      : "Add a leg, or open an example or a file.";
    if (hasStart)
      walk.show("ff6.walk", { ...trip, trace: true }, (reply) => walkCard(title, reply));
    else walk.set(card(title ?? "The walk", {}, hint(how)));

    const seen = { ...trip, ...accountKeys(account), partial: true };
    /** @param {Replies["ff6.recover"]} reply */
    const showSeeds = (reply) => seedsCard(reply, (candidate) => startFromSeed(bench, candidate));
    if (hasLegs) seeds.show("ff6.recover", seen, showSeeds);
    else seeds.set();

    ranking.update(hasLegs ? priced : undefined);
  };
  const cards = [plan.element, walk.element, seeds.element, ranking.elements];
  return { elements: [assumptionsCard(bench), guessedDanger, cards], update, seeds };
}

/** @type {import("../../bench.js").View} */
export const route = {
  id: "ff6-route",
  tab: "FF6 route",
  title: "Final Fantasy VI: where the battles fall",
  blurb: "One byte of the save file fixes every random encounter after a load.",

  async example() {
    const route = await readExample("ff6-route", "ff6-gau");
    const { encounters } = await ask("ff6.walk", route);
    const first = encounters.filter((battle) => battle.step).slice(0, 1);
    return { route, account: { seen: first.map(({ leg, step }) => ({ leg, step })) } };
  },
  blank: async () => ({ route: {} }),

  async mount(bench) {
    const { state } = bench;
    state.account ??= {};
    state.search ??= {};
    const form = bench.form(state.route);
    const places = placeFinder(bench, (leg) => legs.add(leg));
    const conditions = h("div");
    const drawConditions = () => fill(conditions, conditionsPanel(form));
    /** @param {Keys[]} before */
    const reordered = (before) => {
      seen.follow(before);
      drawConditions();
    };
    const legs = new LegList(form, reordered, places.elements);
    const seen = new SeenFights(bench.form(state.account), state.route.legs);
    const shown = answers(bench, form);
    shown.seeds.follow(seen.element);
    const documents = documentPanel(bench, {
      kind: "ff6-route",
      command: /ff6 (walk|plan)\b/,
      toFile: () => ({ ...routeKeys(state.route), ...accountKeys(state.account) }),
      toState: splitAccount,
      leftOut: () => Object.keys(state.search).length > 0 && "the settings for a very long route",
      more: importZones(bench),
    });
    const files = gameFilesPanel(bench, {
      purpose: "A ROM names the monsters and fills in a leg from its map. A save gives the seed.",
      action: "Start from it",
      takeSave: () => startFromSave(bench),
      romChanged() {
        legs.draw();
        places.refresh();
        bench.changed();
      },
    });
    const start = startPanel(form);
    drawConditions();
    const costs = costsPanel(form, bench.form(state.search));
    const rest = [costs, conditions, veldtPanel(form), namesPanel(form)];
    const others = h("div", { class: "stack" }, form.others());
    return {
      inputs: [documents, files, start, others, seen.element, legs.element, rest],
      answers: shown.elements,
      update() {
        seen.refresh();
        shown.update();
      },
      fileInUse: () => romInUse(true),
    };
  },
};
