import { execSync } from "node:child_process";
import { defineConfig } from "@playwright/test";

/** The headless shell is the same engine with no window around it, and takes half the time. */
const FIND_CHROMIUM = "command -v chromium-headless-shell || command -v chromium";
const executablePath = process.env.CHROMIUM ?? execSync(FIND_CHROMIUM, { encoding: "utf8" }).trim();

/** Multiplies every time limit, for a slow or busy machine. */
const TIMEOUT_FACTOR = Number(process.env.TIMEOUT_FACTOR ?? 1);

export default defineConfig({
  testDir: "tests",
  outputDir: "output/results",
  fullyParallel: true,
  forbidOnly: true,
  workers: 2,
  timeout: 120_000 * TIMEOUT_FACTOR,
  expect: { timeout: 20_000 * TIMEOUT_FACTOR },
  reporter: "list",
  use: {
    viewport: { width: 1400, height: 900 },
    actionTimeout: 20_000 * TIMEOUT_FACTOR,
    // Each test would store the whole site anew.
    serviceWorkers: "block",
    permissions: ["clipboard-read", "clipboard-write"],
    launchOptions: { executablePath, args: ["--disable-gpu", "--disable-quic"] },
  },
  // Every test of the page runs in both of its forms.
  projects: [
    { name: "serve", use: { form: "serve" }, testIgnore: "site.spec.js" },
    { name: "site", use: { form: "site" }, testIgnore: "live.spec.js" },
  ],
});
