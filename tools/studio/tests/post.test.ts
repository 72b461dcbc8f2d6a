import assert from "node:assert/strict";
import { tcart, tcartFile } from "./harness";
import { visiting } from "./visit";

const RING = `-- ring
function _draw()
  cls(1)
  local radius = 30 + sin(t() / 2) * 9
  circ(64, 64, radius, 8)
  if (t() % 2 == 1) print("\\ac", 0, 0)
end`;

visiting("the post and its files are the command line's", RING, async (visit, page) => {
  await visit.settled("#count");
  const wanted = JSON.parse(tcart(["minify", "-", "--json"], RING).toString());
  await page.click("#copy-post");
  assert.equal(await visit.clipboard(), wanted.code);
  assert.equal(await visit.text("#length"), String(wanted.length));
  assert.equal(await page.locator("#rewrites tr").count(), wanted.rewrites.length);
  await visit.reads(".savings div", /−\d/);

  await visit.settled("#post");
  assert.equal(await visit.text("#method"), "exact");
  await page.waitForSelector("#seam");
  for (const [button, command, name] of [
    ["#save-gif", "render", "a.gif"],
    ["#save-wav", "render", "a.wav"],
    ["#save-png", "convert", "a.p8.png"],
    ["#save-p8", "convert", "a.p8"],
  ] as const) {
    assert((await visit.download(button)).equals(tcartFile([command, "-"], name, RING)), name);
  }

  await page.selectOption("#target", "mastodon");
  await visit.reads("#limit", "500");
});

const TOO_LONG = `print"${"sphinx of black quartz, judge my vow; ".repeat(8)}"
circ(64,64,30.25,8)
pset(3,100,2)`;

visiting("visible changes are offered with pictures", TOO_LONG, async (visit, page) => {
  await visit.reads("#verdict", "over");
  const before = Number(await visit.text("#length"));
  await page.waitForSelector("#offers img");
  await page.click("#offers button");
  await visit.reads("#offers", "Applied");
  assert(Number(await visit.text("#length")) < before);
});

const DRIFT = "function _draw()cls(1)circ(64+cos(t()*.31)*40,64+sin(t()*.173)*40,9)end";

visiting("a proposed fix makes the loop exact", DRIFT, async (visit, page) => {
  await page.click("#find-fix");
  await page.click("#fixes button");
  assert.notEqual(await visit.code(), DRIFT);
  await visit.reads("#method", "exact");
});

visiting(
  "a loop that is too long for X is cut down for it",
  "function _draw()cls(1)circ(64+cos(t()/16)*40,64,9)end",
  async (visit) => {
    assert.equal((await visit.download("#save-fitted")).toString("latin1", 0, 6), "GIF89a");
  },
);
