// The damage of an attack, as a bar for each amount.

import { byId, h, svg } from "../../lib/dom.js";
import { fraction, grouped } from "../../lib/words.js";
import { card, facts, fold, oddsCell } from "../../ui/parts.js";
import { table } from "../../ui/table.js";

/** @typedef {Replies["ff6.action-odds"]} Outcomes */
/** @typedef {NonNullable<Outcomes["damage"]>} Damage */

const HEIGHT = 190;
const MARGIN = { left: 34, right: 24, top: 10, bottom: 24 };
const WIDEST = 920;
const WIDEST_BAR = 28;
const CARD_PADDING = 30;
const PIXELS_PER_TICK = 80;

/**
 * Round numbers from `least` to `most`, about `count` of them.
 * @type {(least: number, most: number, count: number) => number[]}
 */
function ticks(least, most, count) {
  const rough = Math.max(1, (most - least) / count);
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * ([1, 2, 5].find((factor) => factor * power >= rough) ?? 10);
  const first = Math.ceil(least / step);
  return Array.from(
    { length: Math.floor(most / step) - first + 1 },
    (_, at) => (first + at) * step,
  );
}

/** @param {Damage} damage */
function chart({ values, least, most, heals }) {
  const width = Math.min(WIDEST, byId("answers").clientWidth - CARD_PADDING);
  // Misses are left out, since their one bar would flatten all the others.
  const dealt = values.filter(({ amount }) => amount > 0);
  const tallest = Math.max(...dealt.map(({ odds }) => odds.count));
  const slot = (width - MARGIN.left - MARGIN.right) / (most - least + 1);
  const barWidth = Math.min(WIDEST_BAR, Math.max(2, slot * 0.8));
  const floor = HEIGHT - MARGIN.bottom;
  /** @param {number} amount */
  const x = (amount) => MARGIN.left + slot * (amount - least + 0.5);
  /** @param {number} count */
  const y = (count) => floor - ((floor - MARGIN.top) * count) / tallest;
  /** @type {(amount: number, count: number, kind: string) => SVGElement} */
  const bar = (amount, count, kind) =>
    svg("rect", {
      class: kind,
      x: x(amount) - barWidth / 2,
      y: y(count),
      width: barWidth,
      height: floor - y(count),
    });

  const bars = dealt.map(({ amount, odds, kills }) =>
    svg(
      "g",
      {},
      svg("title", {}, `${amount}: ${fraction(odds)}`),
      bar(amount, odds.count, "dealt"),
      kills > 0 && bar(amount, kills, "kills"),
    ),
  );
  const counts = ticks(0, tallest, 4).map((count) => [
    svg("path", { class: "grid", d: `M${MARGIN.left} ${y(count)}H${width - MARGIN.right}` }),
    svg("text", { class: "tick", x: MARGIN.left - 6, y: y(count) + 4 }, count),
  ]);
  const amounts = ticks(least, most, width / PIXELS_PER_TICK).map((amount) =>
    svg("text", { class: "amount", x: x(amount), y: HEIGHT - 6 }, grouped(amount)),
  );
  const label = `${heals ? "Healing" : "Damage"} from ${least} to ${most}; the table below has each amount`;
  const attributes = {
    class: "graph damage",
    viewBox: `0 0 ${width} ${HEIGHT}`,
    role: "img",
    "aria-label": label,
  };
  return svg("svg", attributes, counts, bars, amounts);
}

/** @param {Outcomes} reply */
export function damageCard({ damage, evidence }) {
  if (!damage) return undefined;
  const { values, kill, heals } = damage;
  const nothing = values.find(({ amount }) => amount === 0);
  const rows = values.map(({ amount, odds, kills, indexes }) => [
    amount,
    oddsCell(odds),
    kills,
    indexes.join(", "),
  ]);
  return card(
    heals ? "The healing" : "The damage",
    { evidence },
    facts({
      Least: grouped(damage.least),
      Most: grouped(damage.most),
      "Mean, with misses": damage.mean.toFixed(1),
      "Deals nothing": nothing && fraction(nothing.odds),
      Kills: !heals && fraction(kill),
    }),
    chart(damage),
    h(
      "p",
      { class: "legend" },
      h("span", {}, "Each bar counts the indexes that give its amount."),
      kill.count > 0 && h("span", {}, h("b", { class: "hit" }, "■"), " kills"),
    ),
    fold("Each amount", table("Amounts", ["Amount", "Odds", "Kills", "Indexes"], rows)),
  );
}
