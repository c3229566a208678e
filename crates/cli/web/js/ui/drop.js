// A place to drop a file, or to choose one.

import { Refusal } from "../engine/engine.js";
import { toBase64 } from "../lib/bytes.js";
import { fill, h } from "../lib/dom.js";
import { keepFile, keptFile } from "../lib/storage.js";
import { sentence } from "../lib/words.js";
import { describe, mark } from "./faults.js";
import { button } from "./parts.js";

/** @import { KeptFile } from "../lib/storage.js" */

/** In base64 this still fits a request. */
const MAX_FILE_MIB = 20;

/** @param {File} file */
async function read(file) {
  if (file.size > MAX_FILE_MIB << 20) {
    throw new Error(`the page takes files of up to ${MAX_FILE_MIB} MiB; use the command line`);
  }
  return { name: file.name, base64: toBase64(new Uint8Array(await file.arrayBuffer())) };
}

/**
 * Hands a file to `take`, and shows any error that it throws.
 * @param {{ label: string, about: string, key?: string }} options `key` is the request's.
 * @param {(file: KeptFile) => Promise<void>} take
 */
export function dropZone({ label, about, key }, take) {
  const input = h("input", { type: "file", class: "unseen", "aria-label": label });
  const words = [h("b", {}, label), h("small", {}, about)];
  const zone = h("label", { class: "drop", "data-key": key }, input, words);
  let unmark = () => {};
  /** @param {File | undefined} file */
  const receive = async (file) => {
    if (!file) return;
    unmark();
    try {
      await take(await read(file));
    } catch (error) {
      const text = error instanceof Refusal ? sentence(error.advice) : describe(error);
      unmark = mark(zone, `${file.name}: ${text}`);
    }
    input.value = "";
  };
  input.onchange = () => receive(input.files?.[0]);
  zone.ondragenter = () => zone.classList.add("over");
  zone.ondragleave = () => zone.classList.remove("over");
  zone.ondrop = (event) => {
    zone.classList.remove("over");
    receive(event.dataTransfer?.files[0]);
  };
  return zone;
}

/**
 * A drop zone whose file stays in this browser until it is removed.
 * @param {object} options
 * @param {string} options.slot What it is kept as.
 * @param {string} options.key The request key that it fills.
 * @param {string} options.label
 * @param {string} options.about
 * @param {(file: KeptFile) => Promise<KeptFile>} [options.open] Checks it, and gives what to keep.
 * @param {{ label: string, run: () => unknown }} [options.use] A button beside the kept file.
 * @param {() => void | Promise<void>} changed
 */
export function keptDropZone({ slot, open = async (file) => file, use, ...options }, changed) {
  const held = h("div", { class: "held spread" });
  const draw = () => {
    const file = keptFile(slot);
    if (!file) return fill(held);
    fill(
      held,
      h("span", {}, h("b", {}, file.name), h("small", {}, file.about)),
      use && button(use.label, use.run, { class: "small" }),
      button("Remove", remove, { class: "small", "aria-label": `Remove ${options.label}` }),
    );
  };
  /** @param {KeptFile} [file] */
  const keep = async (file) => {
    await keepFile(slot, file);
    draw();
    await changed();
  };
  const zone = dropZone(options, async (file) => keep(await open(file)));
  const remove = () => {
    zone.querySelector("input")?.focus();
    return keep();
  };
  draw();
  return h("div", { class: "slot" }, zone, held);
}
