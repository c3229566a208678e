// The jobs, and each member's odds as bars.

import { h } from "../../lib/dom.js";
import { fraction } from "../../lib/words.js";
import { bar, card, caution, oddsCell, sentences, tag } from "../../ui/parts.js";
import { table } from "../../ui/table.js";

/** @import { Cell } from "../../ui/table.js" */
/** @typedef {Replies["deathlord.party"]} Party */
/** @typedef {Party["chances"][number]} Chances */
/** @typedef {Party["jobs"][number]["lockpick"] | undefined} Choice */

/** @type {(party: Party, label: string, choice: Choice, source?: string) => HTMLElement} */
function jobTile({ members }, label, choice, source) {
  const odds = choice && [
    bar(choice.odds.count / choice.odds.of, "good"),
    h("small", {}, fraction(choice.odds), source && `, by the ${source}`),
  ];
  const name = (choice && members[choice.member]?.name) ?? "Nobody";
  return h("div", {}, h("dt", {}, label), h("dd", {}, h("strong", {}, name), odds));
}

/** @param {Party} party */
function jobTiles(party) {
  const [chosen] = party.jobs;
  const pickers = party.disagreement
    ? party.jobs.map(({ source, lockpick }) => jobTile(party, "Picks locks", lockpick, source))
    : [jobTile(party, "Picks locks", chosen?.lockpick)];
  const smasher = jobTile(party, "Smashes doors", chosen?.smash);
  return [...pickers, smasher, jobTile(party, "Searches", chosen?.search)];
}

/** @param {Chances} chances */
function nameCell({ name, can_act }) {
  return { text: name, node: [name, " ", !can_act && tag("bad", "cannot act")] };
}

/**
 * A member's odds, with a star if nobody is better for the job.
 * @type {(odds: Chances["smash"], member: number, best: Choice) => Cell}
 */
function jobCell(odds, member, best) {
  const isBest = best?.member === member;
  const { text, node } = oddsCell(odds, isBest ? "good" : "plain");
  const star = h("b", { class: "star", role: "img", "aria-label": "best" }, "★");
  node.prepend(isBest ? star : h("span"));
  node.classList.add("starred");
  return { text, node };
}

/** @param {Party} party */
function careerRows({ chances }) {
  return chances.flatMap(({ name, lockpick }) =>
    lockpick.flatMap(({ source, career }) => {
      if (!career) return [];
      const levels = career.wraps && new Set([career.wraps.start, career.wraps.end]);
      return [[name, source, career.cap_level, levels ? [...levels].join(" to ") : "none"]];
    }),
  );
}

/** @type {(party: Party, isAttacked: boolean) => import("../../lib/dom.js").Child} */
function oddsTables(party, isAttacked) {
  const { jobs, chances } = party;
  /** @param {(member: Chances, index: number) => Cell[]} cells */
  const rows = (cells) =>
    chances.map((member, index) => [nameCell(member), ...cells(member, index)]);
  const picking = rows(({ lockpick }, index) =>
    lockpick.map(({ odds }, source) => jobCell(odds, index, jobs[source]?.lockpick)),
  );
  const smashing = rows(({ smash, smash_mean_hp: hp }, index) => [
    jobCell(smash, index, jobs[0]?.smash),
    typeof hp === "number" ? Number(hp.toFixed(1)) : null,
  ]);
  const searching = rows(({ search, search_tries }, index) => [
    jobCell(search, index, jobs[0]?.search),
    ...search_tries.map(({ tries }) => tries),
  ]);
  const hits = rows(({ monster_hit, ac }) => [
    monster_hit ? oddsCell(monster_hit, "bad") : "unknown",
    ac,
  ]);
  const sources = jobs.map(({ source }) => `Odds (${source})`);
  const sure = chances[0]?.search_tries.map(({ percent }) => `Tries for ${percent}%`) ?? [];
  const careers = careerRows(party);
  const careerHeaders = [
    "Who",
    "According to",
    "Reaches 97 at level",
    "Levels where odds collapse",
  ];
  return [
    table("Picking a lock", ["Who", ...sources], picking),
    table("Smashing a door", ["Who", "Odds", "Mean HP lost"], smashing),
    table("Searching", ["Who", "Odds", ...sure], searching),
    isAttacked && table("Being hit", ["Who", "Odds", "AC"], hits),
    careers.length > 0 && table("Thieves, at their present DEX", careerHeaders, careers),
  ];
}

/** @type {(party: Party, isAttacked: boolean) => HTMLElement[]} */
export function partyCards(party, isAttacked) {
  const { evidence, warnings, notes } = party;
  return [
    card(
      ["Who should do what ", h("small", {}, party.party_name)],
      { evidence, warnings },
      h("dl", { class: "jobs" }, jobTiles(party)),
      party.disagreement && caution(party.disagreement),
      sentences(party.advice),
    ),
    card("Everyone’s odds", { evidence, notes }, oddsTables(party, isAttacked)),
  ];
}
