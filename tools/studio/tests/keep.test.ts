import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { address, site, tcartFile } from "./harness";
import { BLUE, linkTo, NAVY, RED, visiting } from "./visit";

visiting("work survives a reload and a link", "cls(1)", async (visit, page) => {
  await visit.write("cls(8)");
  await page.fill("#name", "mine");
  await page.reload();
  await visit.sees(RED);

  await page.goto(linkTo("cls(12)"));
  await visit.sees(BLUE);
  await page.reload();
  await visit.sees(BLUE);
  await page.click("#browse");
  await page.click("#own >> text=mine");
  await visit.sees(RED);
});

const SPRITES = `pico-8 cartridge // http://www.pico-8.com
version 42
__lua__
cls(sget(0,0))
__gfx__
8
`;

visiting("every format opens, and a link carries the data", "cls(1)", async (visit, page) => {
  for (const name of ["a.p8", "a.p8.png", "a.rom", "a.url"]) {
    await visit.write("cls(1)");
    await visit.sees(NAVY);
    await visit.drop(name, tcartFile(["convert", "-"], name, SPRITES));
    await visit.sees(RED);
    assert.equal(await visit.code(), "cls(sget(0,0))");
  }
  await visit.reads("#data-length", /it counts \d+/);
  await page.click("#share");
  await visit.reads("#toast", "Copied");
  const link = await visit.clipboard();
  await page.evaluate(() => localStorage.clear());
  await page.goto("about:blank");
  await visit.arrive(link);
  await visit.sees(RED);
});

visiting("a wrong file is refused, and the cart stays", "cls(8)", async (visit) => {
  for (const [name, content] of [
    ["photo.jpg", Buffer.from([0xff, 0xd8, 0xff, 0, 0, 1])],
    ["cut.png", Buffer.from("\x89PNG\r\n\x1a\n", "latin1")],
    ["wide.lua", Buffer.from("\ufeffcls()", "utf16le")],
    ["empty.svg", "<svg/>"],
    ["game.lua", "#include other.lua"],
  ] as const) {
    await visit.drop(name, content);
    await visit.reads("#toast.bad", name);
  }
  assert.equal(await visit.code(), "cls(8)");
});

visiting("a hostile link stays text", "cls(8)", async (visit, page) => {
  const markup = '<img src="x" id="planted">';
  await page.goto(linkTo(`printh('${markup}')cls(12)flip()assert(false,'${markup}')`, markup));
  await visit.reads("#printed", markup);
  await visit.reads("#problem", markup);
  await visit.settled("#post");
  await page.click("#browse");
  await visit.reads("#own", markup);
  assert.equal(await page.locator("#planted").count(), 0);

  for (const [link, complaint] of [
    [linkTo("x".repeat(20 << 20)), "too large"],
    [linkTo("cls(1)").slice(0, -9), "damaged"],
    [`${address}#cart=%00`, "damaged"],
  ] as const) {
    await page.goto("about:blank");
    await visit.arrive(link);
    await visit.reads("#toast.bad", complaint);
    assert.equal(await page.inputValue("#name"), markup);
  }
});

visiting("the user is told when work cannot be stored", "cls(8)", async (visit, page) => {
  await page.evaluate(() => {
    Storage.prototype.setItem = () => {
      throw new DOMException("full", "QuotaExceededError");
    };
  });
  await visit.write("cls(12)");
  await page.waitForSelector("#unsaved");
  await visit.sees(BLUE);
});

test("the download is at most 2.5 MB compressed", () => {
  const names = readdirSync(site).filter((name) => name !== "licenses");
  const sizes = names.map((name) => gzipSync(readFileSync(join(site, name))).length);
  assert(sizes.reduce((sum, size) => sum + size) <= 2_500_000);
});
