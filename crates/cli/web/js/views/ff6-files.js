// The ROM and the save, which the FF6 tabs share.

import { ask } from "../engine/engine.js";
import { h } from "../lib/dom.js";
import { fileInWords, keptFile } from "../lib/kept-files.js";
import { keptDropZone } from "../ui/drop.js";
import { hint, panel } from "../ui/parts.js";
import { complain } from "../ui/toast.js";

/** @import { Bench } from "../bench.js" */
/** @import { KeptFile } from "../lib/kept-files.js" */

const ROM = "ff6-rom";
const SAVE = "ff6-save";

/** The ROM as keys of a request, if one is kept. */
export function romKeys() {
  const rom = keptFile(ROM);
  return rom && { rom_base64: rom.base64 };
}

/**
 * The kept ROM in words, if it takes part in an answer. A hack always does, since it may change
 * the rules.
 * @param {boolean} isLookedIn Whether the question looks something up in it.
 */
export function romInUse(isLookedIn) {
  const rom = keptFile(ROM);
  return rom && (isLookedIn || !rom.isOriginal) ? `a ROM (${rom.about})` : undefined;
}

export function saveInUse() {
  return fileInWords("a save", keptFile(SAVE));
}

/**
 * The save as keys of a request, if one is kept.
 * @param {Bench} bench
 */
export function saveKeys(bench) {
  const save = keptFile(SAVE);
  const save_slot = save?.isState ? undefined : bench.local.save_slot;
  return save && { save_base64: save.base64, save_slot };
}

/**
 * Only the ROM's tables are kept, so that each request stays small.
 * @param {KeptFile} file
 */
async function openRom({ name, base64 }) {
  const rom = await ask("page.ff6-rom", { rom_base64: base64 });
  const about = rom.version ?? `Hack or unknown release, CRC32 ${rom.crc32}`;
  return { name, base64: rom.extract_base64, about, isOriginal: Boolean(rom.version) };
}

/** @param {KeptFile} file */
async function openSave(file) {
  const save = await ask("page.ff6-save", { save_base64: file.base64 });
  if (save.work_ram_base64) {
    const about = "A game in play";
    return { name: file.name, base64: save.work_ram_base64, about, isState: true };
  }
  const slots = save.slots.join(", ") || "none";
  return { ...file, about: `Slots in use: ${slots}. Last saved to: ${save.last_saved_slot}` };
}

/**
 * A save is copied into the fields when it is dropped, or when the user asks. Merely being kept, it
 * changes no answer, so a link shows everyone the same.
 * @param {Bench} bench
 * @param {object} options
 * @param {string} options.purpose What the files add to this view.
 * @param {string} options.action The label of the button that copies the save.
 * @param {() => Promise<void>} options.takeSave
 * @param {boolean} [options.saveNeedsRom]
 * @param {() => void} options.romChanged
 * @param {HTMLElement} [options.more] A field that means something only with a save.
 */
export function gameFilesPanel(bench, options) {
  const { purpose, action, takeSave, saveNeedsRom, romChanged, more = h("div") } = options;
  const waiting = hint("Drop the ROM too: it says what the save’s equipment does.");
  waiting.hidden = true;
  const take = async () => {
    waiting.hidden = !saveNeedsRom || Boolean(romKeys());
    if (waiting.hidden) await takeSave().catch(complain);
  };
  const hasSlots = () => keptFile(SAVE) && !keptFile(SAVE)?.isState;
  const slot = bench.form(bench.local).choice("save_slot", undefined, [
    [undefined, "The one last saved to"],
    [1, "Slot 1"],
    [2, "Slot 2"],
    [3, "Slot 3"],
  ]);
  slot.hidden = !hasSlots();
  more.hidden = !keptFile(SAVE);
  slot.addEventListener("change", take);
  const saveChanged = () => {
    slot.hidden = !hasSlots();
    more.hidden = !keptFile(SAVE);
    waiting.hidden = true;
    // The slot chosen was one of the file before.
    delete bench.local.save_slot;
    for (const select of slot.querySelectorAll("select")) select.selectedIndex = 0;
    return keptFile(SAVE) ? take() : bench.changed();
  };
  const romDropped = async () => {
    romChanged();
    if (!waiting.hidden) await take();
  };
  const use = { label: action, run: take };
  const rom = { key: "rom_base64", label: "ROM", about: "Drop a US ROM or a hack, zipped or not" };
  const save = { key: "save_base64", label: "Save file", about: "Drop an .srm or a save state" };
  return panel(
    "Your ROM and save",
    "rare",
    hint(purpose),
    keptDropZone({ ...rom, slot: ROM, open: openRom }, romDropped),
    keptDropZone({ ...save, slot: SAVE, open: openSave, use }, saveChanged),
    waiting,
    slot,
    more,
  );
}
