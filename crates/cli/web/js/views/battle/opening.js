// How each kind of opening is shown.

/** @typedef {Pick<Replies["ff6.battle"], "battle_type" | "preemptive">} Opening */

/** @type {Record<Opening["battle_type"], import("../../ui/parts.js").Tone>} */
const TONES = { front: "plain", side: "cool", back: "bad", pincer: "odd" };
const MARKS = { front: "F", side: "S", back: "B", pincer: "X" };

/** The first of a reply's ten entities that is a monster. */
export const FIRST_MONSTER = 4;

/** @param {Opening} opening */
export function openingTone({ battle_type, preemptive }) {
  return preemptive ? "good" : TONES[battle_type];
}

/** @param {Opening} opening */
export function openingName({ battle_type, preemptive }) {
  return preemptive ? `${battle_type}, preemptive` : battle_type;
}

/**
 * Such as `F` or `S+`, for a cell of the grid. A pincer is `X`, since the live views' `P` is
 * a preemptive attack.
 * @param {Opening} opening
 */
export function openingMark({ battle_type, preemptive }) {
  return MARKS[battle_type] + (preemptive ? "+" : "");
}
