// Writes the server's settings into package.json from their schema. With --check, fails if they are stale.
import { readFileSync, writeFileSync } from "node:fs";

const read = (path) => readFileSync(new URL(path, import.meta.url), "utf8");
const { properties } = JSON.parse(read("../../../docs/acress.schema.json"));
const old = read("../package.json");
const manifest = JSON.parse(old);

manifest.contributes.configuration[0].properties = Object.fromEntries(
  Object.entries(properties).map(([key, schema]) => [`acress.${key}`, { ...schema, scope: "resource" }]),
);
const fresh = `${JSON.stringify(manifest, null, 2)}\n`;
if (!process.argv.includes("--check")) {
  writeFileSync(new URL("../package.json", import.meta.url), fresh);
} else if (fresh !== old.replaceAll("\r\n", "\n")) {
  throw new Error("package.json is stale: run `npm run settings`");
}
