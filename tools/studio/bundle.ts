// Puts the page together. Its arguments are the folder with Emscripten's output, the folder of
// example carts, and the folder to write.
import { copyFileSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { buildSync } from "esbuild";

const [modules = "", carts = "", site = ""] = process.argv.slice(2);

buildSync({
  entryPoints: ["src/main.ts", "src/wasm/*-worker.ts", "page/style.css"],
  entryNames: "[name]",
  outdir: site,
  alias: { emscripten: modules },
  bundle: true,
  minify: true,
  format: "esm",
  target: ["chrome111", "firefox121", "safari16.4"],
  logLevel: "warning",
});
for (const name of ["index.html", "icon.svg"]) copyFileSync(join("page", name), join(site, name));
for (const name of ["player.wasm", "tools.wasm"])
  copyFileSync(join(modules, name), join(site, name));

const examples = readdirSync(carts)
  .filter((name) => name.endsWith(".lua"))
  .sort()
  .map((name) => readFileSync(join(carts, name), "utf8"))
  .map((code) => ({ name: /^-- (.*)/.exec(code)?.[1], code, data: "" }));
writeFileSync(join(site, "examples.json"), JSON.stringify(examples));
