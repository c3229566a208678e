/** The classes that go by their looks: the request key, and what the look is called. */
export const DISGUISED = /** @type {const} */ ([
  { name: "scroll", key: "scrolls", look: "Title" },
  { name: "potion", key: "potions", look: "Colour" },
  { name: "ring", key: "rings", look: "Stone" },
  { name: "stick", key: "sticks", look: "Material" },
]);

/** @type {import("../../ui/form.js").Option[]} */
export const RELEASES = [
  ["retail", "Retail, 1986"],
  ["nitros9", "NitrOS-9"],
  ["nitros9_sound", "NitrOS-9 with sound"],
  ["nitros9_2023", "NitrOS-9, 2023"],
];
