import { rogueSave, vectors } from "../support/data.js";
import {
  commandLine,
  copyLink,
  download,
  drop,
  expect,
  field,
  group,
  open,
  press,
  rows,
  settled,
  test,
  unfold,
} from "../support/page.js";

const summary = (page) => page.locator(".answers .verdict").first();

test.beforeEach(({ page }) => open(page, "rogue"));

test("a title gives every identity and the map of level 1", async ({ page }) => {
  const { input, expect: level } = vectors("rogue-level").find(({ input }) => input.seed);
  const game = await page.evaluate(async (seed) => {
    const { ask } = await import("./js/engine/engine.js");
    return ask("rogue.new-game", seed);
  }, input.seed);
  await field(page, "Scroll title").fill(game.scrolls.slice(0, 2).join(", ").toUpperCase());
  await expect(page.locator(".facts")).toContainText(game.seed);
  await settled(page);
  const map = (await page.getByRole("img", { name: "Map of the level" }).textContent()).split("\n");
  const at = ([x, y]) => map[y - 1][x];
  expect(at(level.player)).toBe("8");
  expect(level.monsters.map(({ x, y }) => at([x, y]))).toEqual(
    level.monsters.map(({ letter }) => letter),
  );
  const corners = (rows) => rows.slice(0, 21).map((row) => row.indexOf("+"));
  expect(corners(map)).toEqual(corners(level.map));
  await expect(page.locator("pre .you")).toHaveAttribute("title", "you");

  const { input: seen, expect: recorded } = vectors("rogue-recover")[1];
  await field(page, "Scroll title").fill(seen.titles[0]);
  await unfold(page, "Where to search");
  await field(page, "Release").selectOption("Retail, 1986");
  await settled(page);
  await expect(rows(page, "Scrolls").locator("td:first-child")).toHaveText(
    recorded.agreed.scrolls.toSorted(),
  );
  const csv = String((await download(page, "Potions as CSV")).contents);
  expect(csv).toContain(`\n${recorded.agreed.potions[0]},confusion\r`);
});

test("what is learnt narrows the seeds", async ({ page }) => {
  const { input, expect: recorded } = vectors("rogue-recover")[2];
  await field(page, "Scroll title").fill("");
  await unfold(page, "Where to search");
  await field(page, "Release").selectOption("Retail, 1986");
  await field(page, "Seeds in which the clock ticked").selectOption("Never");
  for (const [index, [colour, name]] of Object.entries(input.potions).entries()) {
    await page.getByRole("button", { name: "Add item" }).click();
    await field(group(page, `Item ${index + 1}`), "Colour").selectOption(colour);
    await field(group(page, `Item ${index + 1}`), "Turned out to be").selectOption(name);
  }
  await expect(summary(page)).toContainText(`${recorded.count.toLocaleString("en-US")} seeds fit`);

  await field(group(page, "Item 2"), "Colour").selectOption(Object.keys(input.potions)[0]);
  await expect(summary(page)).toContainText("is both");
});

test("long work shows progress, and can be cancelled", async ({ page }) => {
  await field(page, "Scroll title").fill("");
  await unfold(page, "Where to search");
  await field(page, "Seeds in which the clock ticked").selectOption("Always");
  // So weak a clue leaves millions of seeds to tally.
  await field(page, "Arrows at the start").fill("30");
  await expect(page.getByRole("progressbar")).toHaveAttribute("value", /^0/);
  await field(page, "Item or monster").fill("dragon");
  await expect(page.getByRole("heading", { name: "dragon" })).toBeVisible();
  await page.getByRole("button", { name: "Cancel" }).click();
  await expect(page.getByRole("button", { name: "Try again" })).toBeFocused();

  await field(page, "Arrows at the start").fill("");
  await field(page, "Scroll title").fill("pobi migi vod");
  await field(page, "Seeds in which the clock ticked").selectOption("Never");
  await expect(summary(page)).toContainText("One seed fits");
});

test("a saved game shows its identities, and outlasts a reload", async ({ page }) => {
  await drop(page, "Saved game", "rogue.sav", rogueSave("<img src=x>"));
  await expect(rows(page, "Scrolls").first()).toContainText("ba kam");
  await page.reload();
  await expect(page.locator(".facts").first()).toContainText("Player<img src=x>Level3Gold300");
  await field(page, "Scroll title").fill("pobi migi vod");
  await expect(summary(page)).toContainText("One seed fits");
  await page.getByRole("button", { name: "Show" }).click();
  await expect(rows(page, "Scrolls").first()).toContainText("ba kam");
  await page.goto(await copyLink(page));
  await expect(page.getByRole("note")).toContainText("This was made with a saved game");
  await expect(summary(page)).toHaveCount(0);
  await page.getByRole("button", { name: "Undo" }).click();
  await expect(rows(page, "Scrolls").first()).toContainText("ba kam");
  await page.getByRole("button", { name: "Remove Saved game" }).click();
  await expect(field(page, "Saved game")).toBeFocused();
  await expect(summary(page)).toContainText("One seed fits");
});

test("the create keys follow the item", async ({ page }) => {
  await field(page, "Item or monster").fill("potion of healing");
  await expect(page.getByRole("list", { name: "Keys" }).locator("kbd")).toContainText([
    "c",
    "?",
    "5",
  ]);
  await field(page, "Item or monster").fill("potion of heeling");
  await expect(field(page, "Item or monster")).toHaveAccessibleDescription(/Did you mean/);
  await page.locator(".choices button").click();
  await expect(page.getByRole("heading", { name: "potion of healing" })).toBeVisible();

  const refused = await page.evaluate(async () => {
    const { ask } = await import("./js/engine/engine.js");
    const refused = [];
    for (const { value } of document.querySelectorAll("datalist option")) {
      await ask("rogue.create", { thing: value }).catch(() => refused.push(value));
    }
    return refused;
  });
  expect(refused).toEqual([]);
});

test("the example's title is no clue to the player's game", async ({ page }) => {
  await expect(page.getByText("This is an example")).toBeVisible();
  await press(page, "Add item");
  await expect(field(page, "Scroll title")).toHaveValue("");
  await expect(page.getByText("This is an example")).toBeHidden();
  await expect(summary(page)).toHaveCount(0);
});

test("a mistyped title is corrected by a click", async ({ page }) => {
  await field(page, "Scroll title").fill("Pobi Migi Vot");
  await press(page, "pobi migi vod");
  await expect(field(page, "Scroll title")).toHaveValue("pobi migi vod");
  await expect(summary(page)).toContainText("One seed fits");
});

test("doubt about the one seed that fits is part of the verdict", async ({ page }) => {
  await field(page, "Scroll title").fill("gemis vi");
  const { verdict, sure } = commandLine(["rogue", "recover", "gemis vi"]);
  expect(sure).toBe(false);
  await expect(summary(page)).toHaveText(verdict);
  await expect(summary(page)).not.toHaveClass(/good/);
  await press(page, "gefis vi");
  await expect(field(page, "Scroll title")).toHaveValue("gefis vi");
});
