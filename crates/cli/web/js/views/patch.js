// Patch: unlock Rogue's debug mode on a disk image.

import { ask } from "../engine/engine.js";
import { download, fromBase64 } from "../lib/bytes.js";
import { h } from "../lib/dom.js";
import { fileInWords, keptFile } from "../lib/kept-files.js";
import { counted, hex } from "../lib/words.js";
import { keptDropZone } from "../ui/drop.js";
import { button, card, facts, hint, panel, verdict } from "../ui/parts.js";
import { table } from "../ui/table.js";
import { complain } from "../ui/toast.js";

/** @typedef {Replies["rogue.patch"]} Patch */

const SLOT = "disk-image";
const PATCH_FORMATS = { bps: "BPS patch", ips: "IPS patch", modpatch: "modpatch script" };

/**
 * @param {string} source The name of the image, perhaps with its folder in a zip.
 * @param {string} emit
 * @param {boolean} undo
 */
function outputName(source, emit, undo) {
  const [, stem, extension = ""] = /([^/\\]*?)(\.[^./\\]*)?$/.exec(source) ?? [];
  return `${stem}-${undo ? "unpatched" : "patched"}${emit === "image" ? extension : `.${emit}`}`;
}

/** @type {(reply: Patch, save: (emit: string) => void) => HTMLElement} */
function changesCard(reply, save) {
  const found = facts({
    "In the zip": reply.member,
    Format: reply.container ?? "module file",
    File: reply.path,
    Module: `${reply.module}, byte ${hex(reply.offset, 4)}`,
    "Found as": reply.state,
    Restoring: reply.restore?.state,
    "Debug mode opens with": h("kbd", {}, reply.open_keys),
  });
  if (reply.changes.length === 0) {
    return card("What will change", reply, verdict("good", "Nothing needs to change."), found);
  }
  const rows = reply.changes.map((change) => [
    ...[hex(change.offset, 6), hex(change.old), hex(change.new)].map((text) => ({
      text,
      node: h("code", {}, text),
    })),
    change.sector,
    change.purpose.replace("-crc", " CRC"),
  ]);
  const patches = Object.entries(PATCH_FORMATS).map(([emit, name]) =>
    button(name, () => save(emit)),
  );
  const image = button("Download the image", () => save("image"), { class: "primary" });
  return card(
    "What will change",
    reply,
    verdict("accent", `${counted(rows.length, "byte")} will change,`, "in a copy of your file."),
    found,
    table("Changes", ["Offset", "Before", "After", "Sector", "Why"], rows),
    h("div", { class: "cluster" }, image, patches),
  );
}

/** @param {Replies["rogue.debug"]} reply */
function debugCard(reply) {
  const rows = reply.commands.map(({ key, effect }) => [
    { text: key, node: h("kbd", {}, key) },
    effect,
  ]);
  return card(
    "The debug mode",
    reply,
    h("p", {}, "In a patched game, press ", h("kbd", {}, reply.open_keys), " and then:"),
    table("Debug commands", ["Key", "Effect"], rows),
    hint("The ", h("a", { href: "#rogue" }, "Rogue tab"), " gives the keys that create any item."),
  );
}

/** @type {import("../bench.js").View} */
export const patch = {
  id: "patch",
  tab: "Patch",
  title: "Patch Rogue’s disk",
  blurb: "Unlock the debug mode that the CoCo 3 game shipped with, and mend every checksum.",

  async mount(bench) {
    const [changes, debug] = [bench.answer(), bench.answer()];
    const form = bench.form(bench.state);
    const request = () => ({ ...bench.state, image_base64: keptFile(SLOT)?.base64 });
    /** @param {string} emit */
    const write = async (emit) => {
      const { member, output_base64 } = await ask("rogue.patch", { ...request(), emit });
      const name = outputName(member ?? keptFile(SLOT)?.name ?? "", emit, bench.state.undo);
      download(name, fromBase64(output_base64 ?? ""));
    };
    /** @param {string} emit */
    const save = (emit) => write(emit).catch(complain);
    /** @param {import("../lib/kept-files.js").KeptFile} file */
    const open = async (file) => {
      await ask("rogue.patch", { ...bench.state, image_base64: file.base64, dry_run: true });
      return file;
    };
    const diskChanged = () => {
      // These were about the disk before.
      if (!keptFile(SLOT)) form.erase("member", "path");
      bench.changed();
    };
    const zone = { key: "image_base64", label: "Disk image", open, replaces: true };
    const about = "Drop a DSK, VDK, DMK, SDF or VHD image, or the module; zipped or not";
    const waiting = hint("Drop in your disk image to see each byte, before anything is written.");
    return {
      inputs: [
        panel(
          "Your disk",
          "main",
          keptDropZone({ ...zone, slot: SLOT, about }, diskChanged),
          form.check("fix_restore", "Instead, let a NitrOS-9 build restore saved games"),
          form.check("undo", "Take the patch out"),
        ),
        panel("If the game is not found", "rare", form.text("path"), form.others()),
      ],
      answers: [changes.element, debug.element],
      fileInUse: () => fileInWords("a disk image", keptFile(SLOT)),
      update() {
        debug.show("rogue.debug", {}, debugCard);
        if (!keptFile(SLOT)) return changes.set(card("What will change", {}, waiting));
        const preview = { ...request(), dry_run: true };
        changes.show("rogue.patch", preview, (reply) => changesCard(reply, save));
      },
    };
  },
};
