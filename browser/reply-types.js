// Declares the global type `Replies`, by operation, from the engine's own schemas. The type check
// then fails if a script reads a key that its reply does not have.

import { execFileSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { compile } from "json-schema-to-typescript";

const cargo = ["build", "--quiet", "--workspace", "--example", "schemas"];
execFileSync("cargo", cargo, { stdio: "inherit" });
const schemas = JSON.parse(
  execFileSync("../target/debug/examples/schemas", { maxBuffer: 1 << 26 }),
);

/** The converter knows only the older spelling of a tuple, and copies a `$ref` that has a sibling. */
function simplify(_, value) {
  if (value?.$ref && !value.properties) return { $ref: value.$ref };
  return value?.prefixItems ? { ...value, items: value.prefixItems } : value;
}

const options = { bannerComment: "", additionalProperties: false, format: false, maxItems: -1 };
const [spaces, entries] = [[], []];
for (const [op, schema] of Object.entries(schemas)) {
  const space = op.replace(/\W/g, "_");
  const simple = JSON.parse(JSON.stringify({ ...schema, title: "Reply" }), simplify);
  spaces.push(`declare namespace ${space} {\n${await compile(simple, "Reply", options)}}\n`);
  entries.push(`  "${op}": ${space}.Reply;\n`);
}
mkdirSync("output", { recursive: true });
writeFileSync(
  "output/replies.d.ts",
  `${spaces.join("")}interface Replies {\n${entries.join("")}}\n`,
);
