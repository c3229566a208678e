// Editing a route.

import { ff6Rom, vectors } from "../support/data.js";
import {
  commandLine,
  drop,
  expect,
  field,
  group,
  openBlankRoute,
  openToml,
  press,
  rows,
  saveToml,
  settled,
  test,
  toml,
  unfold,
} from "../support/page.js";

const PACK = [1, 2, 3, 4];
const leg = (page, index) => group(page, `Leg ${index}`);
const openLeg = (page, index) => leg(page, index).locator("> summary").click();
const walked = async (page) => commandLine(["ff6", "walk", "-"], await saveToml(page));

test.beforeEach(({ page }) => openBlankRoute(page));

test("legs can be edited, and every edit undone", async ({ page }) => {
  await openToml(page, toml({ seed: 1, legs: [{ kind: "field", steps: 9, pack: PACK }] }));
  await press(page, "Copy leg 0");
  await field(leg(page, 1), "Steps").fill("20");
  await expect(page.locator(".verdict").first()).toContainText("in 29 steps");
  await field(leg(page, 1), "Kind").selectOption("scripted");
  await expect(page.getByRole("alert")).toHaveCount(1);
  await field(leg(page, 1), "Or a pack of two").fill("77, 77");
  await press(page, "Move leg 1 up");
  await unfold(page, "Every battle");
  await expect(rows(page, "Battles").first()).toContainText("77");
  await field(leg(page, 1), "Rate").fill("4");
  await expect(field(leg(page, 1), "Rate")).toHaveAccessibleDescription(/use 0 to 3/);

  for (const _ of ["rate", "move", "pack", "kind"]) await press(page, "Undo");
  await expect(page.locator(".verdict").first()).toContainText("in 29 steps");
  await page.keyboard.press("Control+z");
  await expect(page.locator(".verdict").first()).toContainText("in 18 steps");
  await press(page, "Redo");
  await expect(page.locator(".verdict").first()).toContainText("in 29 steps");
});

test("a new leg takes nothing from the last, and a typed map decides", async ({ page }) => {
  const first = { kind: "field", steps: 200, pack: PACK, rate: 2, avoid: [3] };
  await openToml(page, toml({ seed: 1, legs: [first] }));
  await drop(page, "ROM", "ff6.sfc", ff6Rom());
  await expect(page.getByRole("button", { name: "Remove ROM" })).toBeVisible();
  await press(page, "Add leg");
  await field(leg(page, 1), "Map, with a ROM").fill("100");
  expect(String(await saveToml(page))).toMatch(/kind = "field"\n(steps = 20\n|map = 100\n){2}$/);

  await field(leg(page, 0), "Map, with a ROM").fill("100");
  await expect(field(leg(page, 0), "Or a pack of four")).toHaveValue("");
  await expect(page.locator(".battle-key")).toContainText("Brawler");
  await field(leg(page, 0), "Or a pack of four").fill("1, 2, 3, 4");
  await expect(leg(page, 0)).toContainText("The pack typed here is used");
  await press(page, "Use the ROM’s");
  await expect(field(leg(page, 0), "Or a pack of four")).toHaveValue("");
});

test("the fights seen follow their legs", async ({ page }) => {
  const legs = ["Mine", "Cave", "Hill"].map((name) => ({
    name,
    kind: "field",
    steps: 40,
    pack: PACK,
  }));
  await openToml(page, toml({ seed: 1, legs }));
  for (const [index, name] of ["1: Cave", "2: Hill"].entries()) {
    await press(page, "Add fight");
    await field(group(page, `Fight ${index + 1}`), "Leg").selectOption(name);
  }
  const chosen = page.locator('[data-key="seen"] option:checked');
  await openLeg(page, 2);
  await press(page, "Move leg 2 up");
  await expect(chosen).toHaveText(["1: Hill", "2: Cave"]);
  await press(page, "Remove leg 1");
  await expect(chosen).toHaveText(["1: Cave"]);
  await expect(page.locator("#toast")).toContainText("1 fight seen on that leg went with it");
  await press(page, "Undo");
  await expect(chosen).toHaveText(["1: Hill", "2: Cave"]);
});

test("a long route is a line a leg, and every key of it has a field", async ({ page }) => {
  const { input } = vectors("ff6-real-route")[0];
  const { costs: _, ...route } = input;
  await openToml(page, toml(route));
  await settled(page);
  await expect(page.locator(".leg")).toHaveCount(route.legs.length);
  await expect(page.locator(".leg input")).toHaveCount(0);
  const before = await walked(page);

  await field(page, "Find a leg").fill("lete");
  const ride = route.legs.findIndex(({ kind }) => kind === "lete");
  await expect(leg(page, ride)).toBeVisible();
  await expect(leg(page, 0)).toBeHidden();
  await page.locator(".leg").evaluateAll((legs) => {
    for (const one of legs) one.dispatchEvent(new Event("reveal"));
  });
  await expect(page.locator(".other")).toHaveCount(0);
  expect(await walked(page)).toEqual(before);
});

test("costs by formation and floors reach the plan", async ({ page }) => {
  const legs = [{ kind: "field", steps: 60, pack: [7, 7, 7, 7], max_extra_steps: 200 }];
  await openToml(page, toml({ seed: 5, costs: { step: 10, battle: 100 }, legs }));
  const { encounters } = await walked(page);
  await unfold(page, "Costs by formation");
  await press(page, "Add formation");
  await field(page, "Formation or monsters").fill("7");
  await field(page, "Frames").fill("11");
  await expect(page.locator(".sheet .verdict")).toContainText(`${11 * encounters.length} frames`);

  await unfold(page, "What the whole plan must meet");
  await press(page, "Add floor");
  await field(page, "Floor").fill("practice");
  await field(page, "At least").fill(String(encounters.length + 2));
  await expect(page.getByRole("alert")).toContainText("No leg counts for the floor");
  await unfold(leg(page, 0), "What a plan must meet");
  await field(leg(page, 0), "Counts for floors").fill("practice");
  await settled(page);
  const plan = commandLine(["ff6", "plan", "-"], await saveToml(page));
  expect(plan.encounters).toHaveLength(encounters.length + 2);
  await expect(page.locator(".sheet .verdict")).toContainText(plan.cost.toLocaleString("en-US"));
});
