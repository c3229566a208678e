import { data, dataJson, ff6Rom, ff6State, HOSTILE, vectors } from "../support/data.js";
import {
  commandLine,
  copyLink,
  download,
  drop,
  expect,
  field,
  group,
  open,
  openToml,
  packed,
  press,
  rows,
  saveToml,
  settled,
  test,
  unfold,
} from "../support/page.js";

const frame = (page, number) => page.getByRole("radio", { name: `Frame ${number}:` });

/** Checks the gauges on screen against a vector's. */
async function expectGauges(page, { atb, atb_rate }) {
  const expected = atb.filter((_, entity) => atb_rate[entity] !== null);
  const shown = async () => (await page.locator(".gauge b").allTextContents()).map(Number);
  await expect.poll(async () => (await shown()).sort()).toEqual(expected.sort());
}

test.beforeEach(({ page }) => open(page, "ff6-battle"));

test("a typed fight starts as the original code says, and the command line reads it", async ({
  page,
}) => {
  const [{ input, expect: recorded }] = vectors("ff6-battle-start");
  await field(page, "Mark the frames that give").fill(recorded.battle_type);
  for (const _ of [1, 2]) await page.getByRole("button", { name: "Remove member 1" }).click();
  for (const _ of [1, 2, 3]) await page.getByRole("button", { name: "Add monster" }).click();
  for (const [noun, list] of [
    ["Member", input.party],
    ["Monster", input.formation.monsters],
  ]) {
    for (const [index, { slot, speed }] of list.entries()) {
      await field(group(page, `${noun} ${index + 1}`), "Slot").fill(String(slot));
      await field(group(page, `${noun} ${index + 1}`), "Speed").fill(`0x${speed.toString(16)}`);
    }
  }
  await settled(page);
  await expect(page.getByRole("radio")).toHaveCount(60);
  await frame(page, input.frame).click();
  await expect(frame(page, input.frame)).toHaveAccessibleName(/wanted$/);
  await expectGauges(page, recorded);
  await unfold(page, "Every draw");
  await expect(rows(page, "Draws")).toHaveCount(recorded.rng_calls);
  await expect(page.locator(".evidence").first()).toContainText("original-code");

  const contents = await saveToml(page);
  const reply = commandLine(
    ["ff6", "battle", "-", "--explain", "--frame", String(input.frame)],
    contents,
  );
  expect(reply).toMatchObject(recorded);
});

test("a ROM and a save give the party and a formation by name, and no link holds them", async ({
  page,
  browser,
}) => {
  const { input, expect: recorded } = dataJson("ff6/sample-srm.json").slots[0].battle;
  await field(page, "Mark the frames that give").fill("");
  await drop(page, "ROM", "notes.txt", "not a ROM");
  await expect(page.getByRole("alert")).toContainText("not a Final Fantasy VI ROM");
  await drop(page, "ROM", `${HOSTILE}.sfc`, ff6Rom());
  await expect(page.locator(".held").first()).toContainText(`${HOSTILE}.sfc`);
  await drop(page, "Save file", "game.srm", data("ff6/sample.srm"));
  await expect(page.locator("#toast")).toContainText("The party is now the save’s");
  await field(page, "Save slot").selectOption("Slot 3");
  await expect(page.locator("#toast")).toContainText(/^Save slot 3 is empty[^-]*$/);
  await field(page, "Save slot").selectOption("Slot 1");
  await expect(field(group(page, "Member 1"), "Speed")).toHaveValue(String(input.party[0].speed));

  await field(page, "Find a formation").fill(String(input.formation.id));
  const match = page.locator(".matches button", { hasText: String(input.formation.id) });
  const [, monster] = /\d+ ([^,]+?)( x\d)?(,|$)/.exec(await match.textContent());
  await field(page, "Find a formation").fill(monster.toUpperCase());
  await settled(page);
  await match.click();
  await settled(page);
  await frame(page, input.frame).click();
  await expectGauges(page, recorded);

  await page.reload();
  await expectGauges(page, recorded);
  const link = await copyLink(page);
  expect(link.length).toBeLessThan(1000);
  const stranger = await browser.newPage();
  await stranger.goto(link);
  await expect(stranger.getByRole("alert")).toContainText(/A ROM is needed.*drop yours/);
  await expect(stranger.locator("main")).not.toContainText(monster);
  await stranger.close();

  // Slot 2 has a battle speed of its own, which must not leak into a fight that gives none.
  const [typed] = vectors("ff6-battle-start");
  const { frame: start, ...scenario } = typed.input;
  await page.goto(`#ff6-battle/1/${packed({ scenario, frame: start })}`);
  await expectGauges(page, typed.expect);
  const rates = rows(page, "Gauges and turn order").locator("td:nth-child(4)");
  const expected = typed.expect.atb_rate.filter(Boolean).map(String);
  expect((await rates.allTextContents()).sort()).toEqual(expected.sort());
  await page.getByRole("button", { name: "Use its party" }).click();
  await expect(field(page, "Battle speed")).toHaveValue("1");
});

test("an error stands beside its field until it is mended", async ({ page }) => {
  const speed = field(group(page, "Member 2"), "Speed");
  await speed.fill("300");
  await expect(speed).toHaveAccessibleDescription(/300 is out of range; use 0 to 255/);
  await field(page, "Mark the frames that give").focus();
  await page.getByRole("button", { name: "Go to it" }).click();
  await expect(speed).toBeFocused();
  await speed.fill("");
  await expect(speed).toHaveAccessibleDescription(/Speed is needed/);
  await speed.fill("34");
  await expect(page.locator(".fault")).toHaveCount(0);
  await field(page, "Mark the frames that give").fill("side, Loke first");
  await expect(field(page, "Mark the frames that give")).toHaveAccessibleDescription(/Locke/i);
});

test("the grid works by keyboard, and a wait leads to a wanted frame", async ({ page }) => {
  await frame(page, 1).click();
  for (const key of ["ArrowDown", "ArrowRight"]) await page.keyboard.press(key);
  await expect(frame(page, 12)).toBeFocused();
  await expect(frame(page, 12)).toBeChecked();
  await expect(page.getByRole("heading", { name: /^Frame 12 / })).toBeVisible();

  await field(page, "Counter now").fill("1");
  const [, wait] = /(\d+) frames?/.exec(
    await page.locator(".verdict", { hasText: "Shortest wait" }).textContent(),
  );
  await expect(page.locator(".frame.wanted .count").first()).toHaveText(String(1 + Number(wait)));
});

test("the advice on when to press is the terminal's, and comes back from TOML", async ({
  page,
}) => {
  await field(page, "Where").selectOption("In a town or dungeon");
  await field(page, "Counter now").fill("10");
  const card = page.locator(".card", { has: page.getByRole("heading", { name: "When to press" }) });
  for (const [phase, tables] of [
    ["unknown", 4],
    ["2", 1],
  ]) {
    await field(page, "Phase ($0047 mod 4)").selectOption(phase);
    await settled(page);
    const { plan } = commandLine(["ff6", "battle", "-"], await saveToml(page));
    for (const { label, text } of plan.advice) {
      await expect(card.locator("li, .verdict", { hasText: label })).toContainText([text]);
    }
    await expect(card.locator("[aria-label^=Presses] tbody tr")).toHaveCount(15 * tables);
  }
  await field(page, "Where").selectOption("On the world map");
  await field(page, "Mark the frames that give").fill("not back");
  await field(page, "Offset").fill("51");
  await settled(page);
  const advice = await card.textContent();
  expect(advice).toMatch(/widest/i);
  const file = await saveToml(page);
  await press(page, "Start blank");
  await expect(card).toHaveCount(0);
  await openToml(page, file);
  await expect(card).toHaveText(advice);
  await expect(field(page, "Offset")).toHaveValue("51");
});

test("names in a dropped file stay text, on the page and in CSV", async ({ page }) => {
  const toml = `Title = "${HOSTILE}"
    party = [{ name = "=1+1", slot = 0, speed = 30 }]
    formation.monsters = [{ name = "${HOSTILE}", slot = 0, speed = "$1E" }]`;
  await drop(page, "Open TOML", "bad.toml", toml.replace("30", "300"));
  await expect(page.getByRole("alert")).toContainText("Line 2, key party[0].speed");
  await drop(page, "Open TOML", "fight.toml", toml);
  await expect(page.getByRole("heading", { name: HOSTILE })).toBeVisible();
  await expect(page.locator("main img")).toHaveCount(0);
  await settled(page);
  const csv = await download(page, "Gauges and turn order as CSV");
  expect(csv.name).toBe("gauges-and-turn-order.csv");
  expect(String(csv.contents)).toMatch(/^Turn,Who,"Gauge, of 255",.*\r\n(.*\r\n)?\d,'=1\+1,\d+,/);
});

test("running away is told for each frame, in the terminal's words", async ({ page }) => {
  await unfold(page, "Running away");
  await field(page, "Hold L and R from the start").check();
  await expect(rows(page, "Escapes").first()).toContainText("not known");
  await settled(page);
  for (const number of [1, 2, 3, 4]) {
    await unfold(group(page, `Member ${number}`), "Traits");
    await field(group(page, `Member ${number}`), "Run").fill("4");
  }
  await field(page, "Mark the frames that give").fill("party escapes");
  await settled(page);
  const { escapes, wanted } = commandLine(["ff6", "battle", "-"], await saveToml(page));
  await expect(rows(page, "Escapes").locator("td:nth-child(3)")).toContainText(
    escapes.frames.map(({ text }) => text),
  );
  expect(wanted.frames).not.toEqual([]);
  await expect(page.locator(".frame.wanted .count")).toHaveText(wanted.frames.map(String));
});

test("a save state gives its party, as a save does", async ({ page }) => {
  await drop(page, "Save file", "game.000", ff6State({ frame: 5, seed: 99 }));
  await drop(page, "ROM", "ff6.sfc", ff6Rom());
  await expect(field(group(page, "Member 1"), "Speed")).toHaveValue("33");
  await expect(group(page, "Member 2")).toHaveCount(0);
});
