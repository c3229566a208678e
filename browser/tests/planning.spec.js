// From a runner's own file to a sheet for every seed.

import { data, dataJson, ff6Rom } from "../support/data.js";
import {
  commandLine,
  commandLineText,
  download,
  drop,
  expect,
  field,
  fileOnDisk,
  group,
  openBlankRoute,
  openElsewhere,
  openToml,
  press,
  rows,
  saveToml,
  settled,
  test,
  toml,
  unfold,
} from "../support/page.js";

const SHORT_ROUTE = {
  title: "Two caves",
  seed: 9,
  costs: { step: 16, battle: 900, reset: 700 },
  legs: ["First", "Second"].map((name) => ({
    name,
    kind: "field",
    steps: 40,
    pack: [1, 2, 3, 4],
    max_extra_steps: 20,
  })),
};

async function dropRom(page) {
  await drop(page, "ROM", "ff6.sfc", ff6Rom());
  await expect(page.getByRole("button", { name: "Remove ROM" })).toBeVisible();
}

test.beforeEach(({ page }) => openBlankRoute(page));

test("the sheet says what the terminal's says, charms and resets in order", async ({ page }) => {
  const file = data("cases/page/charm-and-resets.toml");
  await dropRom(page);
  await openToml(page, file);
  await settled(page);
  const flags = ["ff6", "plan", "-", "--rom", fileOnDisk("ff6.sfc", ff6Rom())];
  const plan = commandLine(flags, file);
  const instructions = plan.legs.map(({ instruction }) => instruction);
  expect(instructions.join()).toMatch(
    /take off the Charm Bangle.*half reset|half reset.*take off/i,
  );
  await expect(rows(page, "Plan").locator("td:nth-child(3)")).toHaveText(instructions);
  await expect(page.locator(".advice span")).toHaveText(
    plan.legs.flatMap(({ advice }) => advice ?? []),
  );
  await expect(page.locator(".sheet .verdict")).toContainText(plan.headline);

  const printed = commandLineText([...flags, "--format", "csv"], file);
  for (const instruction of instructions) expect(printed).toContain(instruction);
  expect(commandLine(flags, await saveToml(page))).toEqual(plan);
});

test("the fights seen come back from a TOML file", async ({ page }) => {
  await openToml(page, toml(SHORT_ROUTE));
  await press(page, "Add fight");
  await field(group(page, "Fight 1"), "Step").fill("12");
  await field(page, "Steps off by").fill("1");
  await field(page, "Danger unknown").check();
  await settled(page);
  const seeds = await page.locator(".seeds b").allTextContents();
  const file = await saveToml(page);
  expect(commandLine(["ff6", "recover", "-"], file).seeds.map(String)).toEqual(seeds);
  await press(page, "Start blank");
  await expect(page.locator(".seeds")).toHaveCount(0);
  await openToml(page, file);
  await expect(page.locator(".seeds b")).toHaveText(seeds);
});

test("a place is found by its monster, and becomes a leg", async ({ page }) => {
  await field(page, "Seed").fill("1");
  await field(page, "Find a place").fill("Leafer");
  await expect(page.getByText("This needs your ROM")).toBeVisible();
  await dropRom(page);
  await page.locator(".places button").first().click();
  await field(group(page, "Leg 0"), "Steps").fill("500");
  await expect(page.locator(".answers")).toContainText("Leafer");
});

test("the 256 seeds are ranked, and the book is the command line's", async ({ page, browser }) => {
  await openToml(page, toml(SHORT_ROUTE));
  await press(page, "Rank the 256 seeds");
  const { seeds } = commandLine(["ff6", "plan", "-", "--all-seeds"], toml(SHORT_ROUTE));
  const shown = (page) => rows(page, "Seeds").locator("td:nth-child(6)");
  await expect(shown(page)).toHaveText(seeds.map(({ summary }) => summary));
  const last = seeds.at(-1);
  await press(page, `Plan from seed ${last.seed}`);
  await expect(page.locator(".sheet .verdict")).toContainText(last.cost.toLocaleString("en-US"));

  const book = await download(page, "Download the book");
  expect(book.name).toBe("two-caves-book.html");
  const request = JSON.stringify({ ...SHORT_ROUTE, format: "html" });
  expect(String(book.contents)).toBe(
    JSON.parse(commandLineText(["batch", "ff6.book"], request)).text,
  );
  expect(String((await download(page, "As Markdown")).contents)).toMatch(/^# Two caves/);

  const stranger = await openElsewhere(page, browser);
  await expect(shown(stranger)).toHaveCount(256);
  await stranger.close();
});

test("an encrouter file is imported, with what was assumed", async ({ page }) => {
  await drop(page, "Import from encrouter", "sample.txt", data("encrouter/sample.txt"));
  await expect(page.getByRole("alert")).toContainText("needs your ROM");
  await dropRom(page);
  await drop(page, "Import from encrouter", "sample.txt", data("encrouter/sample.txt"));
  await expect(page.getByRole("heading", { name: "About the import" })).toBeVisible();
  await settled(page);
  const { legs } = dataJson("encrouter/sample.expected.json");
  await expect(page.locator(".leg > summary > span:nth-child(3)")).toHaveText(
    legs.map(({ steps }) => (steps === undefined ? "" : new RegExp(`^${steps} steps?$`))),
  );
  await expect(page.locator(".fault, .other")).toHaveCount(0);
});

test("a recording becomes a route that gives the battles that were played", async ({ page }) => {
  await dropRom(page);
  await drop(page, "Import a recording", "play.gz", data("ff6-play/opening.jsonl.gz"));
  await expect(page.getByRole("heading", { name: "About the import" })).toBeVisible();
  await settled(page);
  const { battles } = dataJson("ff6-play/opening.json");
  await unfold(page, "Every battle");
  await expect(rows(page, "Battles").locator("td:last-child")).toHaveText(
    battles.map(({ formation }) => String(formation)),
  );
  await expect(page.locator(".fault, .other")).toHaveCount(0);
});
