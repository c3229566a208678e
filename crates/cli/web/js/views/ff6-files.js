// The ROM and the save, which the battle and the route share.

import { ask } from "../engine/engine.js";
import { keptFile } from "../lib/storage.js";
import { keptDropZone } from "../ui/drop.js";
import { describe } from "../ui/faults.js";
import { hint, panel } from "../ui/parts.js";
import { toast } from "../ui/toast.js";

/** @import { Bench } from "../bench.js" */
/** @import { KeptFile } from "../lib/storage.js" */

const [ROM, SAVE] = ["ff6-rom", "ff6-save"];

/** The ROM as keys of a request, if one is kept. */
export function romKeys() {
  const rom = keptFile(ROM);
  return rom && { rom_base64: rom.base64 };
}

/**
 * The save as keys of a request, if one is kept.
 * @param {Bench} bench
 */
export function saveKeys(bench) {
  const save = keptFile(SAVE);
  return save && { save_base64: save.base64, save_slot: bench.local.save_slot };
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
 * A save is copied into the fields when the user asks. Merely being kept, it changes no answer, so
 * a link shows everyone the same.
 * @param {Bench} bench
 * @param {object} options
 * @param {string} options.purpose What the files add to this view.
 * @param {string} options.action The label of the button that copies the save.
 * @param {() => Promise<void>} options.takeSave
 * @param {() => void | Promise<void>} options.romChanged
 */
export function gameFilesPanel(bench, { purpose, action, takeSave, romChanged }) {
  /** @param {unknown} error */
  const report = (error) => toast(describe(error), { stays: true });
  const use = { label: action, run: () => takeSave().catch(report) };
  const slot = bench.form(bench.local).choice("save_slot", "Save slot", [
    [undefined, "The one last saved to"],
    [1, "Slot 1"],
    [2, "Slot 2"],
    [3, "Slot 3"],
  ]);
  slot.hidden = !keptFile(SAVE);
  slot.addEventListener("change", use.run);
  const saveChanged = () => {
    slot.hidden = !keptFile(SAVE);
    return slot.hidden ? bench.changed() : use.run();
  };
  const rom = { slot: ROM, key: "rom_base64", label: "ROM", open: openRom };
  const save = { slot: SAVE, key: "save_base64", label: "Save file", open: openSave, use };
  return panel(
    "Your ROM and save",
    "rare",
    hint(purpose),
    keptDropZone({ ...rom, about: "Drop a US ROM or a hack, zipped or not" }, romChanged),
    keptDropZone({ ...save, about: "Drop the emulator’s .srm" }, saveChanged),
    slot,
  );
}
