import { data, ff6Rom, vectors } from "../support/data.js";
import {
  commandLine,
  commandLineText,
  drop,
  expect,
  field,
  group,
  open,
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

const WANT = "Mark the indexes that give";
const index = (page, number) => page.getByRole("radio", { name: `Index ${number}:` });
const panel = (page, title) =>
  page.locator(".panel", { has: page.locator("> summary", { hasText: title }) });
const odds = async (page) => commandLine(["ff6", "action", "-"], await saveToml(page));

async function typeSteal(page, thief, victim) {
  await press(page, "Start blank");
  await expect(page.locator(".answers")).toContainText("Say who does what");
  await field(panel(page, "Attacker"), "Level").fill(String(thief));
  await field(panel(page, "Target"), "Level").fill(String(victim));
  await field(panel(page, "Target"), "Rare steal").fill("Ribbon");
  await field(panel(page, "Target"), "Common steal").fill("Tonic");
  await settled(page);
}

test.beforeEach(({ page }) => open(page, "ff6-action"));

test("a typed steal marks the 14 indexes that give the rare item", async ({ page }) => {
  await typeSteal(page, 20, 20);
  await expect(page.getByRole("radio")).toHaveCount(256);
  await field(page, WANT).fill("ribbon");
  // The figure of ff6-actions.md 11.
  await expect(page.locator(".verdict")).toContainText("14 of 256 indexes");
  const { wanted } = await odds(page);
  await expect(page.locator(".index.wanted span")).toHaveText(wanted.indexes.map(String));
  await press(page, "Want common");
  await expect(page.locator(".index.wanted")).toHaveCount(114);

  await index(page, 0).click();
  for (const key of ["ArrowDown", "ArrowRight"]) await page.keyboard.press(key);
  await expect(index(page, 17)).toBeChecked();
});

test("a click on an index shows the draws that the original code makes", async ({ page }) => {
  const traced = vectors("ff6-actions").filter(({ expect }) => expect.trace?.length > 1);
  for (const kind of ["steal", "fight", "spell", "victory", "script"]) {
    const { input, expect: recorded } = traced.find(
      ({ input }) => input.action === kind && !JSON.stringify(input).includes("null"),
    );
    const { index: start, ...keys } = input;
    await openToml(page, toml(keys), `${kind}.toml`);
    await settled(page);
    await index(page, start).click();
    await expect(page.getByRole("heading", { name: `Index ${start}` })).toBeVisible();
    for (const column of [0, 1, 2]) {
      const cells = rows(page, "Draws").locator(`td:nth-child(${column + 1})`);
      await expect(cells).toHaveText(recorded.trace.map((draw) => String(draw[column])));
    }
  }
});

test("the damage is charted, and the delay is the terminal's", async ({ page }) => {
  await field(page, WANT).fill("critical");
  await field(page, "Index now").fill("100");
  await field(page, "Offset").fill("31");
  await field(page, "Odd offset").fill("29");
  await settled(page);
  const { damage, plan } = await odds(page);
  const dealt = damage.values.filter(({ amount }) => amount > 0);
  await expect(page.locator(".damage .dealt")).toHaveCount(dealt.length);
  for (const line of plan.advice) {
    await expect(page.locator(".card").first()).toContainText(line.replace(/`.*/, ""), {
      ignoreCase: true,
    });
  }
  await expect(index(page, plan.index)).toBeChecked();
});

test("trials give the offsets", async ({ page }) => {
  const file = await saveToml(page);
  const { indexes } = commandLine(["ff6", "action", "-"], file);
  await field(page, "Index now").fill("10");
  await unfold(page, "Find the offsets");
  for (const [number, delay] of [0, 2, 4].entries()) {
    await press(page, "Add trial");
    await field(group(page, `Trial ${number + 1}`), "Delay").fill(String(delay));
    const { amount } = indexes[10 + 31 + delay];
    await field(group(page, `Trial ${number + 1}`), "What it did").fill(
      amount ? String(amount) : "miss",
    );
  }
  await settled(page);
  await press(page, "Use these offsets");
  await expect(field(page, "Offset")).toHaveValue("31");
  expect(String(await saveToml(page))).toContain("offset = 31");
  await expect(page.locator("#toast")).toContainText("no place for the trials");
});

test("every kind of action can be chosen, and keeps no key that it has no field for", async ({
  page,
}) => {
  for (const kind of await field(page, "Action").locator("option").allTextContents()) {
    await field(page, "Action").selectOption(kind);
    await settled(page);
    await expect(page.locator(".other"), kind).toHaveCount(0);
    await expect(page.locator(".answers :is(.indexes, .fault, table)").first(), kind).toBeVisible();
  }
  await field(page, "Action").selectOption("The Slots");
  await expect(page.locator(".answers")).toContainText("Echo Screen");
});

test("the monsters' table gives a target, and with a save names are enough", async ({
  page,
  browser,
}) => {
  const rom = ff6Rom("ff6-actions");
  await typeSteal(page, 9, 1);
  await drop(page, "ROM", "ff6.sfc", rom);
  await field(page, "Monster").fill("Leafer");
  await field(page, "Thief’s level").fill("9");
  await settled(page);
  const request = { rom_base64: rom.toString("base64"), text: "Leafer", level: 9 };
  const [leafer] = JSON.parse(
    commandLineText(["batch", "ff6.monsters"], JSON.stringify(request)),
  ).monsters;
  await expect(rows(page, "Monsters")).toContainText([leafer.steals[0].name]);
  await press(page, "Leafer");
  await expect(page.getByRole("heading", { name: /Leafer/ })).toBeVisible();
  await press(page, "Close the table");

  await field(page, "Action").selectOption("Fight");
  await field(panel(page, "Attacker"), "Level").fill("");
  await drop(page, "Save file", "plains.srm", data("ff6-play/plains.srm"));
  await expect(page.locator("#toast")).toContainText("looked up in the save");
  await field(panel(page, "Attacker"), "Look up").fill("Terra");
  await expect(page.locator(".damage")).toBeVisible();
  await settled(page);
  const labels = (page) =>
    page.getByRole("radio").evaluateAll((all) => all.map(({ title }) => title));
  const outcomes = await labels(page);
  const stranger = await openElsewhere(page, browser);
  await settled(stranger);
  expect(await labels(stranger)).toEqual(outcomes);
  await stranger.close();
});
