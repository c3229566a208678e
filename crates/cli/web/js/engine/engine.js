// The page's one door to Luckwright: a request in, a reply out, whichever form the page is in.

import { NoReply, Refusal } from "./errors.js";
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

/** @param {string} text */
function parse(text) {
  try {
    return JSON.parse(text);
  } catch {
    throw new NoReply("the reply was cut short");
  }
}

/**
 * Answers a request, or throws a `Refusal` or `NoReply`.
 * @template {keyof Replies} Op
 * @param {Op} op
 * @param {object} request
 * @param {Watch} [watch]
 * @returns {Promise<Replies[Op]>}
 */
export async function ask(op, request, watch = {}) {
  const send = site.engine === "wasm" ? askWorker : askServer;
  const reply = parse(await send(op, JSON.stringify(request), watch));
  watch.signal?.throwIfAborted();
  if (reply.error) throw new Refusal(reply.error);
  return reply;
}
