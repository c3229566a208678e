// Routes that come from elsewhere than a TOML file.

import { ask } from "../../engine/engine.js";
import { fill, h } from "../../lib/dom.js";
import { dropZone } from "../../ui/drop.js";
import { button, card, sentences } from "../../ui/parts.js";
import { romKeys } from "../ff6-files.js";
import { splitAccount } from "./seen.js";

/** @import { Bench } from "../../bench.js" */
/** @import { KeptFile } from "../../lib/kept-files.js" */

/** @type {(bench: Bench, file: KeptFile) => Promise<void>} */
async function importEncrouter(bench, { name, base64 }) {
  if (!romKeys()) throw new Error("this needs your ROM first, under “Your ROM and save”");
  const { route, assumptions } = await ask("ff6.import", { ...romKeys(), file_base64: base64 });
  await bench.replace({ ...splitAccount(route), assumptions }, `Imported ${name}.`);
}

/** @type {(bench: Bench, file: KeptFile) => Promise<void>} */
async function importRecording(bench, { name, base64 }) {
  const reply = await ask("ff6.record", { ...romKeys(), recording_base64: base64 });
  if (reply.no_answer) throw new Error(reply.no_answer);
  const guesses = reply.guesses.map(({ leg, text }) => `leg ${leg}: ${text}`);
  const assumptions = [reply.headline, ...guesses, ...reply.notes];
  await bench.replace({ ...splitAccount(reply.route), assumptions }, `Imported ${name}.`);
}

/** @param {Bench} bench */
export function importZones(bench) {
  const encrouter = { label: "Import from encrouter", about: "Drop its route file" };
  const recording = { label: "Import a recording", about: "Drop what the overlay recorded" };
  return [
    dropZone(encrouter, (file) => importEncrouter(bench, file)),
    dropZone(recording, (file) => importRecording(bench, file)),
  ];
}

/**
 * What an import had to assume. It stays with the route, in its link too, until it is dismissed.
 * @param {Bench} bench
 */
export function assumptionsCard(bench) {
  const holder = h("div", { class: "holder" });
  const dismiss = () => {
    fill(holder);
    bench.form(bench.state).set("assumptions", undefined);
  };
  const list = sentences(bench.state.assumptions ?? []);
  const tools = h("div", {}, button("Dismiss", dismiss, { class: "small" }));
  fill(holder, list && card("About the import", {}, list, tools));
  return holder;
}
