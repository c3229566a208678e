// One frame in full: the gauges, the order of turns and the draws.

import { h } from "../../lib/dom.js";
import { bar, card, fold, hint, tag } from "../../ui/parts.js";
import { table } from "../../ui/table.js";
import { FIRST_MONSTER, openingName, openingTone } from "./opening.js";

/** @typedef {Replies["ff6.battle"]} Start */

/** @type {(start: Start, entity: number) => import("../../ui/table.js").Cell[]} */
function gaugeRow(start, entity) {
  const gauge = start.atb[entity] ?? 0;
  const isMonster = entity >= FIRST_MONSTER;
  const vigor = isMonster && start.vigor[entity - FIRST_MONSTER];
  const countdown = start.condemned?.[entity];
  const also = [
    start.atb_rate[entity] === null && "hidden",
    gauge === 0 && "acting",
    vigor && `vigor ${vigor}`,
    countdown && `Condemned ${countdown}`,
  ];
  const filled = bar(gauge === 0 ? 1 : gauge / 255, isMonster ? "bad" : "good");
  return [
    start.ready_order.indexOf(entity) + 1 || null,
    start.lineup.names[entity],
    { text: gauge, node: h("span", { class: "odds gauge" }, filled, h("b", {}, gauge)) },
    start.atb_rate[entity],
    start.full_tick[entity],
    start.timers[entity],
    also.filter(Boolean).join(", "),
  ];
}

/** @param {NonNullable<Start["draws"]>} draws */
export function drawsTable(draws) {
  const rows = draws.map(({ site, index, byte, range, decided }) => [
    { text: site, node: h("code", {}, site) },
    index,
    byte,
    range === 256 ? "byte" : `below ${range}`,
    decided,
  ]);
  return table("Draws", ["Site", "Index", "Byte", "Call", "Decides"], rows);
}

/** @param {Start} start */
export function startCard(start) {
  const present = start.lineup.names.flatMap((name, entity) => (name === null ? [] : [entity]));
  const inOrder = [...new Set([...start.ready_order, ...present])];
  const gauges = inOrder.map((entity) => gaugeRow(start, entity));
  const tags = [tag(openingTone(start), openingName(start)), " "];
  const headers = ["Turn", "Who", "Gauge, of 255", "Rate", "Full on tick", "Timer", "Also"];
  return card(
    [`Frame ${start.frame} `, tags, start.wanted && tag("accent", "★ wanted")],
    { evidence: start.evidence },
    table("Gauges and turn order", headers, gauges),
    hint("A tick is two frames. The ticks hold while the clock runs and no status changes."),
    fold("Every draw", drawsTable(start.draws ?? [])),
  );
}
