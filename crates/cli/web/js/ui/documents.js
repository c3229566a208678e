// The command line's TOML files: the examples, opening one and saving one.

import { ask, site } from "../engine/engine.js";
import { download, textToBase64 } from "../lib/bytes.js";
import { h } from "../lib/dom.js";
import { slug } from "../lib/words.js";
import { dropZone } from "./drop.js";
import { describe } from "./faults.js";
import { button, panel } from "./parts.js";
import { toast } from "./toast.js";

/** @import { Keys } from "./form.js" */
/** @typedef {"ff6-battle" | "ff6-route" | "deathlord-party"} Kind */

/** @type {(kind: Kind, file_base64: string) => Promise<Keys>} */
async function read(kind, file_base64) {
  const reply = await ask("page.read-toml", { kind, file_base64 });
  return /** @type {Keys} */ (reply.document);
}

/** @type {(kind: Kind, name: string) => Promise<Keys>} */
export function readExample(kind, name) {
  return read(kind, textToBase64(site.examples[name] ?? ""));
}

/**
 * @param {object} options
 * @param {Kind} options.kind
 * @param {RegExp} options.command Found in the examples of this kind, which say what reads them.
 * @param {() => Keys} options.current
 * @param {(document: Keys, from: string) => Promise<void>} options.opened
 */
export function documentPanel({ kind, command, current, opened }) {
  const save = async () => {
    const keys = current();
    const { toml } = await ask("page.write-toml", { kind, document: keys });
    download(`${slug(keys.title ?? keys.name ?? "") || kind}.toml`, toml);
  };
  const examples = Object.entries(site.examples).filter(([, text]) => command.test(text));
  const buttons = examples.map(([name]) => {
    const open = async () => opened(await readExample(kind, name), `the example ${name}`);
    return button(name, () => open().catch((error) => toast(describe(error))), { class: "small" });
  });
  const zone = { label: "Open TOML", about: "Drop a file that the command line takes" };
  return panel(
    "Examples and TOML files",
    "rare",
    h("div", { class: "cluster", role: "group", "aria-label": "Examples" }, buttons),
    dropZone(zone, async (file) => opened(await read(kind, file.base64), file.name)),
    button("Save as TOML", () => save().catch((error) => toast(`Not saved. ${describe(error)}`))),
  );
}
