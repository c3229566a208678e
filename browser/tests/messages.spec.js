// No message names a flag, a key or a type, which `settled` checks.

import { expect, packed, settled, test } from "../support/page.js";

const party = [{ slot: 0, speed: 30 }];
const leg = { kind: "field", steps: 50, pack: [1, 2, 3, 4] };
const costs = { step: 1, battle: 9 };
const steal = { action: "steal", attacker: { level: 5 }, target: { level: 5 } };

/** By tab: a state, and what the page must say of it. */
const MISTAKES = {
  "ff6-battle": [
    [{ scenario: { party, formation: 7 } }, "Your ROM and save"],
    [{ scenario: { party, formation: {}, now: "soon" } }, "“soon”"],
    [{ scenario: { party, formation: {}, every_fourth: true } }, "Counter now"],
    [{ scenario: { party, formation: {}, swaps: 1 } }, "Formation swaps"],
  ],
  "ff6-action": [
    [{ scenario: { ...steal, target: "Leafer" } }, "Your ROM and save"],
    [{ scenario: { ...steal, attacker: { level: 100 } } }, "1 to 99"],
    [{ scenario: { ...steal, want: ["rarre"] } }, "Did you mean"],
  ],
  "ff6-route": [
    [{ route: { seed: 1, costs: { step: 1 }, legs: [leg] } }, "Battle is needed"],
    [
      { route: { seed: 1, costs, legs: [{ kind: "save", max_half_resets: 1, max_resets: 1 }] } },
      "reset",
    ],
    [{ route: { seed: 1, legs: [{ kind: "veldt", steps: 500 }] } }, "Formations already met"],
    [{ route: { seed: 1, costs, legs: [leg], min_battles: 40 } }, "No answer"],
  ],
  rogue: [
    [{ seed: "retail" }, "retail-"],
    [{ fight: { monster: "trol" } }, "Did you mean"],
  ],
};

for (const [view, mistakes] of Object.entries(MISTAKES)) {
  test(`${view} words each mistake for its fields`, async ({ page }) => {
    for (const [state, words] of mistakes) {
      await page.goto(`#${view}/1/${packed(state)}`);
      await expect(page.locator(".fault, .verdict.bad", { hasText: words }).first()).toBeVisible();
      await settled(page);
    }
  });
}
