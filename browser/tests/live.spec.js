import { renameSync } from "node:fs";
import { ff6Rom, ff6State } from "../support/data.js";
import { startServe } from "../support/hosts.js";
import {
  accessibilityFaults,
  commandLine,
  expect,
  fileOnDisk,
  open,
  test,
} from "../support/page.js";
import { RELEASED_LIVE_LINK } from "../support/released-links.js";

const [BATTLE_INDEX, MENU_KIND, CODE_BANK] = [0x00be, 0x0200, 0x1503];

/** Saves the game's state in one piece, as an emulator does, and gives the file's path. */
function saveState(frame, ...changes) {
  const path = test.info().outputPath("game.state");
  renameSync(fileOnDisk("new.state", ff6State({ frame, seed: 13 }, ...changes)), path);
  return path;
}

/** Runs `use` with a server that follows the state, and a way to ask the terminal the same. */
async function following(page, more, use) {
  const flags = ["--state", saveState(12), "--rom", fileOnDisk("game.sfc", ff6Rom("ff6-actions"))];
  const host = await startServe(...flags, ...more);
  try {
    await use(host.url, () => commandLine(["ff6", "watch", "--once", ...flags, ...more]));
    await page.goto("about:blank");
  } finally {
    host.stop();
  }
}

const lines = (advice) => advice.map(({ label, text }) => label + text);

test("only a server that follows a game has the live tab", async ({ page }) => {
  await open(page, "patch");
  await expect(page.getByRole("link", { name: "Live" })).toHaveCount(0);

  await following(page, ["--want", "preemptive"], async (url, terminal) => {
    await page.goto(url + RELEASED_LIVE_LINK);
    const live = page.getByTitle("Live reading").contentFrame();
    // The Narshe example's first random battle, from the same seed.
    await expect(live.locator("#battles li").first()).toHaveText(/^22 steps.*formation\s44$/);
    await expect(live.locator("#grid [aria-current]")).toContainText(/^12 /);
    const hidden = () => live.locator("html").evaluate((root) => root.scrollHeight - innerHeight);
    await expect.poll(hidden).toBe(0);

    saveState(40);
    await expect(live.locator("#grid [aria-current]")).toContainText(/^40 /);
    await expect(live.locator("#advice li")).toHaveText(lines(terminal().next.advice));

    await page.goto(`${url}live/`);
    await expect(page.locator("#grid li")).toHaveCount(60);
    expect(await accessibilityFaults(page)).toEqual([]);
  });
});

test("the live view names the screen, and times an action in a battle", async ({ page }) => {
  await following(page, ["--action-example", "ff6-steal"], async (url, terminal) => {
    await page.goto(`${url}live/`);
    const figures = page.locator("#counters div");
    await expect(figures.first()).toHaveText("Screenfield");

    saveState(20, [CODE_BANK, 0xc1], [BATTLE_INDEX, 77]);
    await expect(figures).toContainText(["Screenbattle", "Battle index77"]);
    const { advice } = terminal().action;
    expect(advice).toHaveLength(2);
    await expect(page.locator("#action li")).toHaveText(lines(advice));
    await expect(page.locator("#starts")).toBeHidden();

    // The memory still holds the last game, whose counters are not the next one's.
    saveState(30, [CODE_BANK, 0xc3], [MENU_KIND, 2]);
    await expect(figures).toHaveText(["Screenload screen"]);
  });
});
