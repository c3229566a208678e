// The levels that can follow a game saved on the stairs.

import { h } from "../../lib/dom.js";
import { prose, sentence } from "../../lib/words.js";
import { checks, row } from "../../ui/form.js";
import {
  button,
  card,
  fold,
  foldedFields,
  hint,
  panel,
  sentences,
  tag,
  verdict,
} from "../../ui/parts.js";
import { table } from "../../ui/table.js";
import { RELEASES } from "./classes.js";
import { levelMap } from "./level.js";

/** @import { Form } from "../../ui/form.js" */
/** @typedef {Replies["rogue.next"]} Next */
/** @typedef {Next["levels"][number]} Level */

/** @param {Form} form */
export function nextPanel(form) {
  return panel(
    "The next level",
    "rare",
    hint("For a game saved on the stairs. Say what you want of it."),
    row(
      form.phrases("holds", "It holds", "ring, food"),
      form.phrases("no_monsters", "It has no", "troll, U"),
    ),
    row(
      form.number("stairs_within"),
      form.number("max_monsters", "Most monsters"),
      form.number("min_gold", "Least gold"),
    ),
    checks(form.check("stairs_in_room", "Stairs in your room"), form.check("no_trap")),
    row(form.phrases("lacks", "It lacks"), form.phrases("monsters", "It has the monsters")),
    foldedFields(
      "Or where you arrived",
      row(
        form.list("arrived", "Your place", "column, row"),
        form.list("stairs", "The stairs", "column, row"),
      ),
      row(
        form.list("room_corner", "Room’s top left", "column, row"),
        form.list("room_size", "Room’s size", "width, height"),
      ),
    ),
    foldedFields(
      "How it is restored",
      row(
        form.text("file_name", "Name as typed"),
        form.choice("build", "Restored in", [[undefined, "The save’s release"], ...RELEASES]),
      ),
      row(form.number("process_id", "OS-9 process", "3"), form.number("user_id", "Its user", "0")),
    ),
  );
}

/**
 * How to get one level, and its map.
 * @param {Next} reply
 */
export function wayToLevel({ steps, level }) {
  const items = steps.map((step) => h("li", {}, sentence(step)));
  return [items.length > 0 && h("ol", { "aria-label": "Steps" }, items), level && levelMap(level)];
}

/** @type {(level: Level, draw: (level: Level) => void) => import("../../ui/table.js").Cell[]} */
function levelRow(level, draw) {
  const { second, waits, missed } = level;
  const name = `Draw the level of second ${second}${waits === null ? "" : `, ${waits} polls`}`;
  const misses = missed.join("; ");
  return [
    {
      text: second,
      node: button(second, () => draw(level), { class: "small", "aria-label": name }),
    },
    level.stairs_distance,
    level.gold,
    level.items.join(", "),
    { text: level.monsters, node: h("code", {}, level.monsters) },
    { text: misses, node: misses && tag("bad", misses) },
  ];
}

/** @type {(reply: Next, drawn: import("../../lib/dom.js").Child, draw: (level: Level) => void) => HTMLElement} */
export function nextCard(reply, drawn, draw) {
  const rows = reply.levels.map((level) => levelRow(level, draw));
  const headers = ["Second", "To the stairs", "Gold", "Items", "Monsters", "Misses"];
  return card(
    "The next level",
    reply,
    verdict(reply.no_answer ? "plain" : "good", undefined, prose(reply.verdict)),
    sentences(reply.to_change),
    drawn,
    rows.length > 0 && table(`What level ${reply.depth} can be`, headers, rows),
    reply.assumptions.length > 0 && fold("What this assumes", sentences(reply.assumptions)),
  );
}
