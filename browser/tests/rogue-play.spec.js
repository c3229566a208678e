// Rogue beyond level 1. The saves were written by the game.

import { vectors } from "../support/data.js";
import {
  commandLine,
  drop,
  expect,
  field,
  fileOnDisk,
  open,
  openElsewhere,
  press,
  rows,
  settled,
  test,
  unfold,
} from "../support/page.js";

const PLAYER_PLACE = 50 + 0x10dc;
const saves = vectors("rogue-play").filter(({ input }) => input.op === "read_save");
const fileOf = ({ input }) => Buffer.from(input.file_base64, "base64");
const card = (page, name) =>
  page.locator(".card", { has: page.getByRole("heading", { name, level: 2 }) });
const rogue = (verb, file, ...flags) =>
  commandLine(["rogue", verb, fileOnDisk("rogue.sav", file), ...flags]);

async function dropSave(page, file) {
  await drop(page, "Saved game", "rogue.sav", file);
  await expect(card(page, "Saved game")).toBeVisible();
  await settled(page);
}

test.beforeEach(({ page }) => open(page, "rogue"));

test("a save shows its whole map and pack, and its link carries the seed", async ({
  page,
  browser,
}) => {
  const save = saves.find(({ expect }) => expect.traps?.length > 0);
  await dropSave(page, fileOf(save));
  await expect(rows(page, "Pack")).toHaveCount(save.expect.pack.length);
  const map = (await page.getByRole("img", { name: "Map of the level" }).textContent()).split("\n");
  for (const { x, y, letter } of save.expect.monsters) expect(map[y - 1][x]).toBe(letter);
  await expect(rows(page, "On this level")).toHaveCount(save.expect.monsters.length);

  await rows(page, "On this level").getByRole("button").first().click();
  await expect(rows(page, "Your pack, ranked").first()).toBeVisible();
  const figures = (page) => card(page, "The fight").locator(".facts");
  const potions = await rows(page, "Potions").locator("b").allTextContents();
  const stranger = await openElsewhere(page, browser);
  await expect(stranger.getByRole("note")).toContainText("made with a saved game");
  await expect(field(stranger, "Seed")).toHaveValue(rogue("save", fileOf(save)).saves[0].seed);
  await expect(rows(stranger, "Potions").locator("b")).toHaveText(potions);
  await expect(figures(stranger)).toHaveText(await figures(page).textContent());
  await stranger.close();
});

test("a damaged save is called so, and nothing is predicted from it", async ({ page }) => {
  await dropSave(page, fileOf(saves.find(({ expect }) => expect.damaged)));
  await expect(card(page, "Saved game").locator(".caution").first()).toContainText("damaged");
  await expect(card(page, "The fight")).toContainText("No answer");
});

test("a typed fight has the terminal's verdict", async ({ page }) => {
  await field(page, "Level").fill("4");
  const { table } = commandLine(["rogue", "fight", "--depth", "4"]);
  await expect(rows(page, "What can be met on level 4").getByRole("button")).toHaveText(
    table.map(({ name }) => name),
  );
  await field(page, "Monster").fill("centaur");
  await unfold(page, "Your character");
  await field(page, "Weapon").fill("+1,+2 long sword");
  const { verdict } = commandLine([
    "rogue",
    "fight",
    "centaur",
    "--depth",
    "4",
    "--weapon",
    "+1,+2 long sword",
  ]);
  await expect(card(page, "The fight").locator(".verdict")).toHaveText(verdict);
});

test("a game saved on the stairs gives the levels that can follow", async ({ page }) => {
  const file = fileOf(saves[0]);
  const { things } = rogue("save", file).saves[0].level;
  const stairs = things.find(({ name }) => name === "stairs");
  file.set([stairs.x + 1, stairs.y], PLAYER_PLACE);
  await dropSave(page, file);
  await expect(card(page, "The next level")).toContainText("stairs");
  await expect(rows(page, /^What level \d+ can be/)).toHaveCount(0);

  file.set([stairs.x, stairs.y], PLAYER_PLACE);
  await dropSave(page, file);
  await expect(rows(page, /^What level \d+ can be/)).toHaveCount(60);
  await unfold(page, "The next level");
  await field(page, "Stairs within").fill("10");
  const { verdict, levels } = rogue("next", file, "--stairs-within", "10");
  await expect(card(page, "The next level").locator(".verdict")).toHaveText(verdict);

  const last = levels.at(-1);
  await press(page, `Draw the level of second ${last.second}`);
  await settled(page);
  const map = (await card(page, "The next level").locator("pre").textContent()).split("\n");
  const [column, row] = last.player;
  expect(map[row - 1][column]).toBe("8");
});
