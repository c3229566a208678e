import { data, dataJson, ff6State, HOSTILE, vectors } from "../support/data.js";
import { inRepository } from "../support/hosts.js";
import {
  commandLine,
  download,
  drop,
  expect,
  field,
  group,
  openBlankRoute,
  openToml,
  rows,
  saveToml,
  settled,
  test,
  toml,
  unfold,
} from "../support/page.js";

async function openRoute(page, route) {
  await openToml(page, toml(route));
  await settled(page);
}

test.beforeEach(({ page }) => openBlankRoute(page));

test("the graph and the table show the battles that the original code gives", async ({ page }) => {
  const [{ input, expect: recorded }] = vectors("ff6-encounters");
  await openRoute(page, { ...input, title: HOSTILE });
  await expect(page.getByRole("heading", { name: HOSTILE })).toBeVisible();
  const random = recorded.encounters.filter(({ step }) => step);
  await expect(page.locator(".graph .battle")).toHaveCount(random.length);
  await unfold(page, "Every battle");
  const lines = String((await download(page, "Battles as CSV")).contents)
    .trim()
    .split("\r\n");
  const battles = lines
    .slice(1)
    .map((line) => line.split(","))
    .map((row) => [row[1], row.at(-1)]);
  expect(battles).toEqual(
    recorded.encounters.map(({ step = "", formation }) => [`${step}`, `${formation}`]),
  );
  const contents = await saveToml(page);
  expect(commandLine(["ff6", "walk", "-"], contents)).toMatchObject(recorded);
});

test("each fight entered narrows the seeds, down to the one that was loaded", async ({ page }) => {
  const afterLoad = ({
    input: {
      legs: [first, ...rest],
    },
    expect: { encounters },
  }) =>
    first.kind === "load" && rest.every((leg) => leg.kind === "field") && encounters.length >= 4;
  const { input, expect: recorded } = vectors("ff6-encounters").find(afterLoad);
  const [load, ...legs] = input.legs;
  await openRoute(page, { danger: load.danger ?? 0, legs });
  const lit = page.locator(".seeds b");
  await expect(lit).toHaveCount(256);
  for (const [index, { leg, step, formation }] of recorded.encounters.slice(0, 4).entries()) {
    await page.getByRole("button", { name: "Add fight" }).click();
    const fight = group(page, `Fight ${index + 1}`);
    await field(fight, "Leg").selectOption({ index: leg - 1 });
    await field(fight, "Step").fill(String(step));
    await field(fight, "Monsters").fill(String(formation));
    await settled(page);
    expect(await lit.count()).toBeLessThan(128);
  }
  const seed = String((load.sram_seed + 14) % 256);
  await expect(lit).toHaveText([seed]);
  await page.getByRole("button", { name: `Start from seed ${seed}` }).click();
  await expect(field(page, "Seed")).toHaveValue(seed);
  await expect(page.locator(".graph .battle")).toHaveCount(recorded.encounters.length);
});

test("the plan has the least cost, and prints as a sheet alone", async ({ page }) => {
  const { input, expect: recorded } = vectors("ff6-plans").find(({ expect }) => expect.cost > 1);
  await openRoute(page, input);
  await expect(page.locator(".sheet")).toContainText(
    `${recorded.cost.toLocaleString("en-US")} frames.`,
  );
  await page.emulateMedia({ media: "print" });
  await expect(page.getByRole("heading")).toHaveText([/The plan/, "Plan"]);
  await expect(rows(page, "Plan")).toHaveCount(input.legs.length);
  await expect(page.getByRole("button")).toHaveCount(0);
});

test("a save gives the start, which then needs no save to be shared", async ({ page }) => {
  const { sram_seed, slots } = dataJson("ff6/sample-srm.json");
  await openRoute(page, { legs: [{ kind: "veldt", steps: 200 }], veldt_formations: [9] });
  await expect(page.locator(".answers")).toContainText("Type the seed");
  await drop(page, "Save file", "game.srm", data("ff6/sample.srm"));
  await expect(page.locator(".verdict").first()).toContainText(`from seed ${sram_seed + 14}.`);
  await field(page, "Save slot").selectOption("Slot 1");
  await expect(field(page, "Danger")).toHaveValue(String(slots[0].saved_state.danger));

  const route = toml({ legs: [{ kind: "veldt", steps: 200 }] });
  const save = ["--save", inRepository("../shared/data/ff6/sample.srm"), "--save-slot", "1"];
  const { encounters } = commandLine(["ff6", "walk", "-", ...save], route);
  expect(commandLine(["ff6", "walk", "-"], await saveToml(page)).encounters).toEqual(encounters);
  await expect(page.locator(".graph .battle")).toHaveCount(encounters.length);
});

test("a seed found with an unknown danger is walked with a danger that fits", async ({ page }) => {
  const legs = [{ kind: "field", steps: 90, pack: [1, 2, 3, 4] }];
  const truth = commandLine(["ff6", "walk", "-"], toml({ seed: 77, danger: 9000, legs }));
  await openRoute(page, { seed: 77, legs });
  for (const [index, { step, formation }] of truth.encounters.entries()) {
    await page.getByRole("button", { name: "Add fight" }).click();
    await field(group(page, `Fight ${index + 1}`), "Step").fill(String(step));
    await field(group(page, `Fight ${index + 1}`), "Monsters").fill(String(formation));
  }
  await settled(page);
  await expect(page.getByRole("button", { name: "Start from seed 77" })).toHaveCount(0);
  await field(page, "Danger unknown").check();
  await expect(page.getByText("Danger is marked unknown")).toBeVisible();
  await page.getByRole("button", { name: "Start from seed 77" }).click();
  await expect(page.locator(".battle-key small")).toHaveText(
    truth.encounters.map(({ step }) => `walk, step ${step}`),
  );
  await expect(page.getByText("Danger is marked unknown")).toBeHidden();
});

test("a save state starts the route from its counters", async ({ page }) => {
  const legs = [{ kind: "field", steps: 200, pack: [1, 2, 3, 4] }];
  await openRoute(page, { seed: 1, legs });
  await drop(page, "Save file", "game.000", ff6State({ frame: 5, seed: 99 }));
  await expect(field(page, "Step index")).toHaveValue("99");
  await expect(field(page, "Save slot")).toBeHidden();
  const { encounters } = commandLine(["ff6", "walk", "-"], toml({ seed: 99, legs }));
  await expect(page.locator(".battle-key small")).toHaveText(
    encounters.map(({ step }) => `walk, step ${step}`),
  );
});
