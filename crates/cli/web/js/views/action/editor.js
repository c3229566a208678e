// The fields of an action. Which it has depends on its kind.

import { fill, h } from "../../lib/dom.js";
import { checks, Form, row } from "../../ui/form.js";
import { itemList } from "../../ui/lists.js";
import { foldedFields, hint, panel } from "../../ui/parts.js";
import { fighterFields, moveFields } from "./fighter.js";

/** @import { Child } from "../../lib/dom.js" */
/** @import { Keys, Option } from "../../ui/form.js" */
/**
 * @typedef {object} Kind
 * @property {string} label
 * @property {string[]} [attacker] The keys in sight, if someone does it to someone.
 * @property {string[]} [target]
 * @property {(form: Form) => Child} [fields]
 */

const BLOW = ["level", "vigor", "hands"];
const STRUCK = ["hp", "defense", "mblock"];
const MONSTER_BLOW = {
  attacker: ["level", "vigor", "power", "hit_rate"],
  target: [...STRUCK, "back_row"],
};

/**
 * Makes each name in a list the key of an object, so that it can have fields beside it.
 * @type {(form: Form, key: string, nameKey: string) => void}
 */
function spellOut(form, key, nameKey) {
  /** @param {unknown} item */
  const asKeys = (item) => (typeof item === "object" ? (item ?? {}) : { [nameKey]: item });
  form.keys[key] = form.keys[key]?.map(asKeys);
}

/** @param {Form} form */
function victoryFields(form) {
  spellOut(form, "monsters", "who");
  const monsters = itemList(form, "monsters", {
    noun: "monster",
    most: 6,
    make: () => ({}),
    fields: (monster) => [
      row(monster.pick("who", "Look up"), monster.number("slot"), monster.check("gone")),
      row(monster.pick("rare", "Rare drop", "none"), monster.pick("common", "Common drop", "none")),
      monster.others(),
    ],
  });
  /** @type {Option[]} */
  const shadow = [
    [undefined, "is not there"],
    ["may_leave", "may leave"],
    ["stays", "cannot leave"],
  ];
  return [
    form.pick("formation", "Formation, with a ROM"),
    monsters,
    row(form.choice("shadow", undefined, shadow), form.check("gau", "Gau is waiting")),
  ];
}

/** @param {Form} form */
function attackFields(form) {
  return row(form.number("ticks", "Battle clock", "0"), form.check("from_behind"));
}

/** @param {Form} form */
function killingFields(form) {
  const drops = row(
    form.number("passes", "Passes until them", "1"),
    form.check("drops", "Draw the drops"),
  );
  return [attackFields(form), foldedFields("The drops after a kill", drops, victoryFields(form))];
}

/** @param {Form} form */
function specialFields(form) {
  const special = form.at("special");
  return [
    attackFields(form),
    foldedFields(
      "As a Special",
      row(special.text("status", "Gives"), special.number("boost", "Halves added", "0")),
      checks(special.check("unblockable"), special.check("no_damage")),
    ),
  ];
}

/** @param {Form} form */
function fleeFields(form) {
  spellOut(form, "party", "slot");
  return [
    hint("The FF6 battle tab works these out from the party and the monsters."),
    row(form.number("lead"), form.number("difficulty"), form.number("monster_tick")),
    itemList(form, "party", {
      noun: "member",
      most: 4,
      make: ({ length }) => ({ slot: length, run: 4 }),
      fields: (member) => [
        row(member.number("slot"), member.number("run"), member.number("full_tick")),
        checks(member.check("haste"), member.check("slow")),
      ],
    }),
  ];
}

/** @param {Form} form */
function scriptFields(form) {
  spellOut(form, "choices", "move");
  form.keys.party &&= form.keys.party.map((/** @type {Keys} */ member) => member.slot ?? member);
  return [
    itemList(form, "choices", {
      noun: "choice",
      most: 3,
      make: () => ({}),
      fields: (choice) => row(choice.pick("move", "Move", "nothing"), choice.number("targeting")),
    }),
    row(form.list("party", "Slots of the living"), form.check("side_attack")),
  ];
}

/** @type {(label: string) => (form: Form) => Child} */
const moveChoice = (label) => (form) => [
  form.pick("id", `${label}, with a ROM`),
  form.list("moves", "Or its moves"),
];

/** @type {Record<string, Kind>} */
const KINDS = {
  steal: { label: "Steal", attacker: ["level", "sneak_ring"], target: ["level", "steal"] },
  fight: { label: "Fight", attacker: BLOW, target: STRUCK, fields: killingFields },
  capture: {
    label: "Capture",
    attacker: [...BLOW, "sneak_ring"],
    target: ["level", ...STRUCK, "steal"],
    fields: killingFields,
  },
  spell: {
    label: "A spell",
    attacker: ["level", "magic", "monster"],
    target: ["hp", "magic_defense", "mblock", "monster"],
    fields: (form) => [moveFields(form, "spell", "Spell"), killingFields(form)],
  },
  battle: { label: "A monster’s blow", ...MONSTER_BLOW, fields: specialFields },
  special: { label: "A monster’s Special", ...MONSTER_BLOW, fields: specialFields },
  victory: { label: "The drops", fields: victoryFields },
  metamorph: { label: "Metamorph", attacker: [], target: ["morph_level", "morph_items"] },
  sketch: { label: "Sketch", attacker: ["level", "beret"], target: ["level", "sketches"] },
  control: { label: "Control", attacker: ["level", "coronet"], target: ["level"] },
  slots: {
    label: "The Slots",
    fields: (form) => [
      row(
        form.number("slot_index", undefined, "0"),
        form.list("stops", "Spin with stops", "0, 0, 0"),
      ),
      form.check("no_joker_doom"),
    ],
  },
  slot_esper: { label: "The Slots’ esper" },
  rage: { label: "Rage", fields: moveChoice("Monster") },
  dance: { label: "Dance", fields: moveChoice("Dance") },
  stumble: {
    label: "A dancer’s stumble",
    fields: (form) => [
      form.check("home", "The background is the dance’s own"),
      row(form.pick("id", "Or, with a ROM, the dance"), form.number("background")),
    ],
  },
  script: { label: "A monster’s choice of move", fields: scriptFields },
  flee: { label: "Running away", fields: fleeFields },
};

/** @param {Form} form */
function wantFields(form) {
  if (form.keys.action === "slots") return form.phrases("want", "The prize wanted", "Joker Doom");
  return [
    form.phrases("want", "Mark the indexes that give"),
    hint("Such as “rare”, an item, “kill” or “at least 500 damage”. Commas join them."),
  ];
}

/** @type {(form: Form) => { own: Child, fighters: Child }} */
function kindFields(form) {
  const { attacker, target, fields } = KINDS[form.keys.action] ?? {};
  const fighters = attacker &&
    target && [
      panel("Attacker", "usual", fighterFields(form, "attacker", attacker)),
      panel("Target", "usual", fighterFields(form, "target", target)),
    ];
  return { own: fields?.(form), fighters };
}

/**
 * @param {Form} scenario
 * @param {string[]} shownElsewhere
 */
export function actionPanels(scenario, shownElsewhere) {
  const own = h("div", { class: "stack" });
  const fighters = h("div");
  const common = ["title", "action", "want", ...shownElsewhere];
  const draw = () => {
    const form = new Form(scenario.keys, () => scenario.changed());
    const fields = kindFields(form);
    fill(own, wantFields(scenario), fields.own, form.others(...common));
    fill(fighters, fields.fighters);
  };
  // A key that the new kind does not read would be refused, and what was wanted was of the old one.
  const changeKind = () => {
    scenario.erase("title", "want", "party", "id", "moves");
    const trial = new Form(structuredClone(scenario.keys), () => {});
    kindFields(trial);
    const keys = Object.keys(scenario.keys);
    scenario.erase(...keys.filter((key) => !common.includes(key) && !trial.hasField(key)));
    draw();
    scenario.changed();
  };
  /** @type {Option[]} */
  const kinds = Object.entries(KINDS).map(([kind, { label }]) => [kind, label]);
  draw();
  const head = row(scenario.choice("action", undefined, kinds, changeKind), scenario.text("title"));
  return [panel("The action", "main", head, own), fighters];
}
