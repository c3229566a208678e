// The command line's TOML files: the examples, opening one and saving one.

import { ask, site } from "../engine/engine.js";
import { download, textToBase64 } from "../lib/bytes.js";
import { h } from "../lib/dom.js";
import { slug } from "../lib/words.js";
import { dropZone } from "./drop.js";
import { describe } from "./messages.js";
import { button, panel } from "./parts.js";
import { complain, notice, toast } from "./toast.js";

/** @import { Bench } from "../bench.js" */
/** @import { Keys } from "./form.js" */
/** @typedef {"ff6-battle" | "ff6-action" | "ff6-route" | "deathlord-party"} Kind */

/** @type {(kind: Kind, file_base64: string) => Promise<{ keys: Keys, made_with?: string }>} */
async function read(kind, file_base64) {
  const { document, made_with } = await ask("page.read-toml", { kind, file_base64 });
  return { keys: /** @type {Keys} */ (document), made_with: made_with ?? undefined };
}

/** @type {(kind: Kind, name: string) => Promise<Keys>} */
export async function readExample(kind, name) {
  return (await read(kind, textToBase64(site.examples[name] ?? ""))).keys;
}

/**
 * @param {Bench} bench
 * @param {object} options
 * @param {Kind} options.kind
 * @param {RegExp} options.command Found in the first line of each example of this kind.
 * @param {() => Keys} options.toFile All that the view's answer comes from, as the file's keys.
 * @param {(keys: Keys) => Keys} options.toState The view's state, from a file's keys.
 * @param {() => string | false} [options.leftOut] In words, what is set that a file has no key for.
 * @param {import("../lib/dom.js").Child} [options.more] Other ways to open a file.
 */
export function documentPanel(bench, { kind, command, toFile, toState, leftOut, more }) {
  const save = async () => {
    const given = Object.entries(toFile()).filter(([, value]) => value?.length !== 0);
    const document = Object.fromEntries(given);
    const made_with = bench.fileNeeded();
    const { toml } = await ask("page.write-toml", { kind, document, made_with });
    download(`${slug(document.title ?? document.name ?? "") || kind}.toml`, toml);
    const lost = leftOut?.();
    const remarks = [
      made_with && `The file does not hold ${made_with}, and says so at its top.`,
      lost && `A file has no place for ${lost}; a link does.`,
    ].filter(Boolean);
    if (remarks.length > 0) toast(["Saved.", ...remarks].join(" "));
  };
  /** @param {string} name */
  const openExample = async (name) => {
    const state = toState(await readExample(kind, name));
    await bench.replace(state, `Opened the example ${name}.`, { example: true });
  };
  /** @param {import("../lib/kept-files.js").KeptFile} file */
  const openFile = async ({ name, base64 }) => {
    const { keys, made_with } = await read(kind, base64);
    await bench.replace(toState(keys), `Opened ${name}.`, { made_with });
  };
  const examples = Object.entries(site.examples).filter(([, text]) =>
    command.test(text.split("\n", 1).join()),
  );
  const buttons = examples.map(([name]) =>
    button(name, () => openExample(name).catch(complain), { class: "small" }),
  );
  return panel(
    "Examples and TOML files",
    "rare",
    h("div", { class: "cluster", role: "group", "aria-label": "Examples" }, buttons),
    dropZone({ label: "Open TOML", about: "Drop a file that the command line takes" }, openFile),
    more,
    button("Save as TOML", () => save().catch((error) => notice(`Not saved. ${describe(error)}`))),
  );
}
