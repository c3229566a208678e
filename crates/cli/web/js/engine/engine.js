// The page's one door to Luckwright: a request in, a reply out, whichever form the page is in.

import { askServer } from "./server.js";
import { askWorker } from "./workers.js";

/**
 * What `site.json` says.
 * @typedef {object} Site
 * @property {"server" | "wasm"} engine
 * @property {string} version
 * @property {boolean} live Whether the server has a live feed.
 * @property {Record<string, string>} examples TOML by name.
 */
/** @typedef {{ signal?: AbortSignal, onProgress?: (done: number, total: number) => void }} Watch */

/** @type {Site} */
export const site = await (await fetch(new URL("../../site.json", import.meta.url))).json();

/**
 * The engine's help speaks of the command line's flags, which the page does not have.
 * @param {string} help
 */
function forThePage(help) {
  if (help.includes("--rom")) return "drop yours under “Your ROM and save”";
  return help
    .replace(/ \(on the command line.*?\)/, "")
    .replace(/(?<= )--([a-z-]+)/g, (_, flag) => flag.replaceAll("-", " "));
}

/** A request that was refused. */
export class Refusal extends Error {
  /** @param {{ problem: string, key?: string, help?: string | null }} error */
  constructor({ problem, key = "", help }) {
    const words = help ? `${problem}; ${forThePage(help)}` : problem;
    // The page adds these keys itself, so they would mean nothing to the user.
    super(/^$|^trace$|_base64$/.test(key) ? words : `${key}: ${words}`);
    const missing = /^the key `(\w+)` is missing$/.exec(problem)?.[1];
    /** The path to the value at fault, such as `party[1].speed`. */
    this.key = [key, missing].filter(Boolean).join(".");
    /** The message for someone who can see which field is meant. */
    this.advice = missing ? `${missing.replaceAll("_", " ")} is needed` : words;
  }
}

/**
 * Answers a request, or throws a `Refusal`.
 * @template {keyof Replies} Op
 * @param {Op} op
 * @param {object} request
 * @param {Watch} [watch]
 * @returns {Promise<Replies[Op]>}
 */
export async function ask(op, request, watch = {}) {
  const send = site.engine === "wasm" ? askWorker : askServer;
  const reply = JSON.parse(await send(op, JSON.stringify(request), watch));
  watch.signal?.throwIfAborted();
  if (reply.error) throw new Refusal(reply.error);
  return reply;
}
