// A place to drop a file, or to choose one.

import { ask } from "../engine/engine.js";
import { Refusal } from "../engine/errors.js";
import { toBase64 } from "../lib/bytes.js";
import { fill, h } from "../lib/dom.js";
import { keepFile, keptFile } from "../lib/kept-files.js";
import { choices, mark } from "./faults.js";
import { describe } from "./messages.js";
import { button } from "./parts.js";

/** @import { KeptFile, Slot } from "../lib/kept-files.js" */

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
 * One file out of a zip. The choice goes no further than this, so it cannot stick to the next file.
 * @type {(zip: KeptFile, member: string) => Promise<KeptFile>}
 */
async function unzip(zip, member) {
  const { file_base64 } = await ask("page.unzip", { zip_base64: zip.base64, member });
  return { name: member, base64: file_base64 };
}

/**
 * Whether the error is that a zip holds several files that would do.
 * @param {unknown} error
 * @returns {error is Refusal}
 */
function asksWhichMember(error) {
  if (!(error instanceof Refusal) || error.suggestions.length === 0) return false;
  return error.cureKey === "member" || error.cureKey === "zip_member";
}

/**
 * Hands a file to `take`, and shows any error that it throws.
 * @param {object} options
 * @param {string} options.label
 * @param {string} options.about
 * @param {string} [options.key] The request key that it fills.
 * @param {boolean} [options.multiple] Whether it takes several files together.
 * @param {(file: KeptFile, ...more: KeptFile[]) => Promise<void>} take
 */
export function dropZone({ label, about, key, multiple }, take) {
  const input = h("input", { type: "file", class: "unseen", "aria-label": label, multiple });
  const words = [h("b", {}, label), h("small", {}, about)];
  const zone = h("label", { class: "drop", "data-key": key }, input, words);
  let unmark = () => {};
  // One at a time, so that a slow file cannot land on top of a later one.
  let queue = Promise.resolve();

  /** @type {(name: string, load: () => Promise<KeptFile[]>) => Promise<void>} */
  const attempt = async (name, load) => {
    unmark();
    zone.ariaBusy = "true";
    /** @type {KeptFile | undefined} */
    let first;
    try {
      const files = await load();
      first = files[0];
      if (first) await take(first, ...files.slice(1));
    } catch (error) {
      const zip = first;
      const offers =
        zip &&
        asksWhichMember(error) &&
        choices("Choose:", error.suggestions, (member) => {
          queue = queue.then(() => attempt(member, async () => [await unzip(zip, member)]));
        });
      unmark = mark(zone, [`${name}: ${describe(error, Boolean(offers))}`, offers]);
    } finally {
      zone.ariaBusy = null;
    }
  };
  /** @param {FileList | null | undefined} list */
  const receive = (list) => {
    const files = [...(list ?? [])].slice(0, multiple ? undefined : 1);
    const name = files.map((file) => file.name).join(", ");
    if (name) queue = queue.then(() => attempt(name, () => Promise.all(files.map(read))));
    input.value = "";
  };
  input.onchange = () => receive(input.files);
  zone.ondragenter = () => zone.classList.add("over");
  zone.ondragleave = () => zone.classList.remove("over");
  zone.ondrop = (event) => {
    zone.classList.remove("over");
    receive(event.dataTransfer?.files);
  };
  return zone;
}

/**
 * A drop zone whose file stays in this browser until it is removed.
 * @param {object} options
 * @param {Slot} options.slot What it is kept as.
 * @param {string} options.key The request key that it fills.
 * @param {string} options.label
 * @param {string} options.about
 * @param {(file: KeptFile) => Promise<KeptFile>} options.open Checks it, and gives what to keep.
 * @param {boolean} [options.replaces] Whether even a refused file puts the one before it away.
 * @param {{ label: string, run: () => unknown }} [options.use] A button beside the kept file.
 * @param {() => void | Promise<void>} changed
 */
export function keptDropZone({ slot, open, replaces, use, ...options }, changed) {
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
    // Reading a file takes time, in which other fields may have taken the place of these.
    if (!held.isConnected) return void dispatchEvent(new Event("filekept"));
    draw();
    await changed();
  };
  const zone = dropZone(options, async (file) => {
    if (replaces && keptFile(slot)) await keep();
    await keep(await open(file));
  });
  const remove = () => {
    zone.querySelector("input")?.focus();
    return keep();
  };
  draw();
  return h("div", { class: "slot" }, zone, held);
}
