// An error in the page's words. The engine says what is wrong and where it can be cured; which
// field or panel that is, only the page knows.

import { Refusal } from "../engine/errors.js";
import { labelOf } from "../lib/labels.js";
import { sentence } from "../lib/words.js";

/** @import { ErrorReply } from "../engine/errors.js" */

/**
 * Where the page does what these operations do.
 * @type {Record<string, string>}
 */
const PLACES = {
  "ff6.formations": "“Find a formation” in the FF6 battle tab lists them",
  "ff6.battle": "the FF6 battle tab does that",
  "ff6.slots": "choose “The Slots” as the action",
  "rogue.items": "the box offers the names as you type",
  "rogue.debug": "see “The debug mode” in the Patch tab",
};

const FF6_FILES = ["rom_base64", "save_base64"];

/** @param {ErrorReply} reply */
function helpFor({ help, cure, key }) {
  if (!cure) return help;
  if (cure === "example") return "start from one under “Examples and TOML files”";
  if (FF6_FILES.includes(cure.set_key ?? "")) return "drop yours under “Your ROM and save”";
  if (cure.set_key)
    return cure.set_key === key ? help : `${help}, under “${labelOf(cure.set_key)}”`;
  return `${help} (${PLACES[cure.ask ?? ""] ?? "only the command line does that"})`;
}

/**
 * @param {unknown} error
 * @param {boolean} [offersChoices] Whether its suggestions follow as buttons, in place of its help.
 */
export function describe(error, offersChoices = false) {
  if (!(error instanceof Refusal)) {
    return sentence(error instanceof Error ? error.message : String(error));
  }
  const { problem, cause, missing_key } = error.reply;
  const fault = missing_key ? `${labelOf(missing_key)} is needed` : problem;
  const help = offersChoices ? undefined : helpFor(error.reply);
  // These quote what the user wrote, which may happen to be a key.
  const quotesUser = ["unknown_key", "unknown_name", "wrong_type"].includes(cause ?? "");
  return sentence(help ? `${fault}; ${help}` : fault, quotesUser ? String : undefined);
}
