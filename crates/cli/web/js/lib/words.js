// Numbers and lists in words.

import { labelIfKey } from "./labels.js";

/** @typedef {{ count: number, of: number }} Odds */

/** @param {number} value */
export function grouped(value) {
  return value.toLocaleString("en-US");
}

/**
 * Such as `1 frame` or `3 frames`.
 * @param {number} count
 * @param {string} noun
 */
export function counted(count, noun) {
  return `${grouped(count)} ${noun}${count === 1 ? "" : "s"}`;
}

/**
 * Only never is 0%, and only always is 100%.
 * @param {Odds} odds
 */
export function percent({ count, of }) {
  if (count === 0) return "0%";
  if (count === of) return "100%";
  const margin = (100 * Math.min(count, of - count)) / of;
  const digits = margin >= 0.1 ? 1 : 1 - Math.floor(Math.log10(margin));
  return `${((100 * count) / of).toFixed(digits)}%`;
}

/** @param {Odds} odds */
export function fraction(odds) {
  return `${odds.count}/${odds.of} (${percent(odds)})`;
}

/**
 * Such as `$0A3F`.
 * @param {number} value
 * @param {number} [digits]
 */
export function hex(value, digits = 2) {
  return `$${value.toString(16).toUpperCase().padStart(digits, "0")}`;
}

/** @param {string} text */
export function capital(text) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/**
 * The engine's words, set as prose. It puts a request's keys between backticks, and the page shows
 * the labels of their fields.
 * @param {string} text
 * @param {(quoted: string) => string} [word] What to show for text between backticks.
 */
export function prose(text, word = labelIfKey) {
  return text.replace(/`([^`]*)`/g, (_, quoted) => `“${word(quoted)}”`);
}

/** @type {typeof prose} */
export function sentence(text, word) {
  return capital(prose(text, word)) + (/[.?!]$/.test(text) ? "" : ".");
}

/**
 * A name for a file.
 * @param {string} text
 */
export function slug(text) {
  return (text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? []).join("-").slice(0, 60);
}
