// The route walked straight.

import { counted } from "../../lib/words.js";
import { card, fold, verdict } from "../../ui/parts.js";
import { table } from "../../ui/table.js";
import { dangerGraph } from "./graph.js";

/** @type {(title: string | undefined, walk: Replies["ff6.walk"]) => HTMLElement} */
export function walkCard(title, walk) {
  const rows = walk.legs.flatMap(({ name, battles }) =>
    battles.map(({ step, title, formation }) => [name, step, title, formation]),
  );
  const random = walk.encounters.filter((battle) => battle.step).length;
  const steps = walk.legs.reduce((sum, leg) => sum + (leg.steps ?? 0), 0);
  const from = typeof walk.start.seed === "number" ? ` from seed ${walk.start.seed}` : "";
  const how = `in ${counted(steps, "step")}, walking straight${from}.`;
  const all = table("Battles", ["Leg", "Step", "Monsters", "Formation"], rows);
  return card(
    title ?? "The walk",
    walk,
    verdict("accent", counted(random, "random battle"), how),
    dangerGraph(walk),
    rows.length > 0 && fold("Every battle, scripted ones too", all),
  );
}
