/** The classes that go by their looks: the request key, and what the look is called. */
export const DISGUISED = /** @type {const} */ ([
  { name: "scroll", key: "scrolls", look: "Title" },
  { name: "potion", key: "potions", look: "Colour" },
  { name: "ring", key: "rings", look: "Stone" },
  { name: "stick", key: "sticks", look: "Material" },
]);
