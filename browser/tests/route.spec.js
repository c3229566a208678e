import { data, dataJson, HOSTILE, vectors } from "../support/data.js";
import { inRepository } from "../support/hosts.js";
import {
  commandLine,
  download,
  drop,
  expect,
  field,
  group,
  open,
  rows,
  saveToml,
  settled,
  test,
  unfold,
} from "../support/page.js";

/** JSON's keys as a TOML file. */
function toml(keys) {
  const pairs = (table) => Object.entries(table).map(([key, item]) => `${key} = ${value(item)}`);
  const value = (item) => {
    if (Array.isArray(item)) return `[${item.map(value).join(", ")}]`;
    return typeof item === "object" ? `{ ${pairs(item).join(", ")} }` : JSON.stringify(item);
  };
  return pairs(keys).join("\n");
}

async function openRoute(page, route) {
  await drop(page, "Open TOML", "route.toml", toml(route));
  await expect(page.locator("#toast")).toContainText("Opened route.toml");
  await settled(page);
}

test.beforeEach(({ page }) => open(page, "ff6-route"));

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

test("legs can be edited", async ({ page }) => {
  await openRoute(page, { seed: 1, legs: [{ kind: "field", steps: 9, pack: [1, 2, 3, 4] }] });
  await page.getByRole("button", { name: "Add leg" }).click();
  await expect(page.locator(".verdict").first()).toContainText("in 29 steps");
  const leg = group(page, "Leg 1");
  await field(leg, "Kind").selectOption("scripted");
  await expect(page.getByRole("alert")).toHaveCount(1);
  await field(leg, "Pack of two").fill("77, 77");
  await page.getByRole("button", { name: "Move leg 1 up" }).click();
  await unfold(page, "Every battle");
  await expect(rows(page, "Battles").first()).toContainText("77");
  await unfold(group(page, "Leg 1"), "Details");
  await field(group(page, "Leg 1"), "Rate").fill("4");
  await expect(field(group(page, "Leg 1"), "Rate")).toHaveAccessibleDescription(/use 0 to 3/);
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
