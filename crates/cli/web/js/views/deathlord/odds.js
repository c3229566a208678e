// The jobs, and each member's odds as bars.

import { h } from "../../lib/dom.js";
import { fraction } from "../../lib/words.js";
import { bar, card, oddsCell, tag } from "../../ui/parts.js";
import { table } from "../../ui/table.js";

/** @import { Cell } from "../../ui/table.js" */
/** @typedef {Replies["deathlord.party"]} Party */
/** @typedef {Party["chances"][number]} Chances */

const JOBS = /** @type {const} */ ([
  ["lockpick", "Picks locks"],
  ["smash", "Smashes doors"],
  ["search", "Searches"],
]);

/** @param {Party} party */
function jobTiles({ jobs, members }) {
  return JOBS.map(([job, label]) => {
    const choice = jobs[0]?.[job];
    const odds = choice && [
      bar(choice.odds.count / choice.odds.of, "good"),
      h("small", {}, fraction(choice.odds)),
    ];
    const name = (choice && members[choice.member]?.name) ?? "Nobody";
    return h("div", {}, h("dt", {}, label), h("dd", {}, h("strong", {}, name), odds));
  });
}

/**
 * A row for each member, with a star on the one chosen.
 * @param {Party} party
 * @param {{ member: number } | null | undefined} choice
 * @param {(chances: Chances, tone: "good" | "plain") => Cell[]} cells
 * @returns {Cell[][]}
 */
function rows(party, choice, cells) {
  return party.chances.map((chances, index) => {
    const chosen = choice?.member === index;
    const marks = [chosen && tag("good", "★ best"), !chances.can_act && tag("bad", "cannot act")];
    const who = { text: chances.name, node: [chances.name, " ", marks] };
    return [who, ...cells(chances, chosen ? "good" : "plain")];
  });
}

/** @param {Party} party */
function oddsTables(party) {
  const [jobs] = party.jobs;
  const picking = rows(party, jobs?.lockpick, ({ lockpick }, tone) =>
    lockpick.map(({ odds }) => oddsCell(odds, tone)),
  );
  const smashing = rows(party, jobs?.smash, ({ smash, smash_mean_hp: hp }, tone) => [
    oddsCell(smash, tone),
    typeof hp === "number" ? Number(hp.toFixed(1)) : null,
  ]);
  const searching = rows(party, jobs?.search, ({ search, search_tries }, tone) => [
    oddsCell(search, tone),
    ...search_tries.map(({ tries }) => tries),
  ]);
  const hits = rows(party, null, ({ monster_hit, ac }) => [
    monster_hit ? oddsCell(monster_hit, "bad") : "unknown",
    ac,
  ]);
  const sources = party.jobs.map(({ source }) => `Odds (${source})`);
  const sure = party.chances[0]?.search_tries.map(({ percent }) => `Tries for ${percent}%`) ?? [];
  const attacked = party.chances.some((chances) => chances.monster_hit);
  return [
    table("Picking a lock", ["Who", ...sources], picking),
    table("Smashing a door", ["Who", "Odds", "Mean HP lost"], smashing),
    table("Searching", ["Who", "Odds", ...sure], searching),
    attacked && table("Being hit", ["Who", "Odds", "AC"], hits),
  ];
}

/** @param {Party} party */
export function partyCards(party) {
  const { evidence, warnings, notes } = party;
  const advice = party.advice.map((line) => h("li", {}, line));
  return [
    card(
      ["Who should do what ", h("small", {}, party.party_name)],
      { evidence, warnings },
      h("dl", { class: "jobs" }, jobTiles(party)),
      h("ul", {}, advice),
    ),
    card("Everyone’s odds", { evidence, notes }, oddsTables(party)),
  ];
}
