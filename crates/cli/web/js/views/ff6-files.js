// The ROM and the save, which the battle and the route share.

import { ask } from "../engine/engine.js";
import { keptFile } from "../lib/storage.js";
import { keptDropZone } from "../ui/drop.js";
import { hint, panel } from "../ui/parts.js";

/** @import { KeptFile } from "../lib/storage.js" */

/**
 * The files as keys of a request.
 * @param {import("../ui/form.js").Keys} state
 */
export function gameFiles(state) {
  const [rom, save] = [keptFile("ff6-rom"), keptFile("ff6-save")];
  return { rom_base64: rom?.base64, save_base64: save?.base64, save_slot: save && state.save_slot };
}

/**
 * Only the ROM's tables are kept, so that each request stays small.
 * @param {KeptFile} file
 */
async function openRom({ name, base64 }) {
  const rom = await ask("page.ff6-rom", { rom_base64: base64 });
  const about = rom.version ?? `A hack or an unknown release, CRC32 ${rom.crc32}`;
  return { name, base64: rom.extract_base64, about };
}

/** @param {KeptFile} file */
async function openSave(file) {
  const save = await ask("page.ff6-save", { save_base64: file.base64 });
  const slots = save.slots.join(", ") || "none";
  return { ...file, about: `Slots in use: ${slots}. Last saved to: ${save.last_saved_slot}` };
}

/**
 * @param {import("../bench.js").Bench} bench
 * @param {string} purpose What the files add to this view.
 * @param {() => Promise<void>} changed
 */
export function gameFilesPanel(bench, purpose, changed) {
  const rom = { slot: "ff6-rom", key: "rom_base64", label: "ROM", open: openRom };
  const save = { slot: "ff6-save", key: "save_base64", label: "Save file", open: openSave };
  const slot = bench.form(bench.state).choice("save_slot", "Save slot", [
    [undefined, "The one last saved to"],
    [1, "Slot 1"],
    [2, "Slot 2"],
    [3, "Slot 3"],
  ]);
  const refresh = () => {
    slot.hidden = !keptFile("ff6-save");
    return changed();
  };
  slot.hidden = !keptFile("ff6-save");
  // A slot that cannot be read is reported by the view's own question.
  slot.addEventListener("change", () => changed().catch(() => {}));
  return panel(
    "Your ROM and save",
    "usual",
    hint(purpose),
    keptDropZone({ ...rom, about: "Drop a US ROM or a hack, zipped or not" }, refresh),
    keptDropZone({ ...save, about: "Drop the emulator’s .srm" }, refresh),
    slot,
  );
}
