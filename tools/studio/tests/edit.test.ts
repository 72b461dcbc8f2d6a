import assert from "node:assert/strict";
import { BLUE, NAVY, RED, visiting } from "./visit";

visiting("it opens on an example, and offers the gallery's", undefined, async (visit, page) => {
  assert.equal(await page.inputValue("#name"), "Square tunnel");
  await visit.reads(".code-builtin", "fillp");
  await visit.reads(".code-keyword", "function");
  await page.click("#browse");
  await page.waitForSelector("#examples img[src]");
  await page.click("#examples >> text=Starfield");
  await visit.reads(".cm-line", "-- Starfield");
});

visiting("an error is shown in place, and keeps the picture", "cls(8)", async (visit, page) => {
  await visit.sees(RED);
  await visit.write('cls(1)\n?"⬅️🐱"\nx="⬅️🐱" x++');
  await visit.reads("#problem", /Line 3.*\+=/);
  assert.match(await visit.text(".cm-lintRange-error"), /^\+/);
  await visit.sees(RED);

  await visit.write("cls(1)\nf()");
  await visit.reads("#problem", /Line 2.*nil value/);
  await visit.sees(RED);

  await visit.write("cls(1)x=9//2");
  await visit.sees(NAVY);
  await page.waitForSelector("#problem.warning");
});

visiting("a number is dragged, or nudged by keyboard", "cls(8)", async (visit, page) => {
  const box = await page.locator(".code-number").boundingBox();
  assert(box);
  await page.mouse.move(box.x + 2, box.y + 5);
  await page.mouse.down();
  await page.mouse.move(box.x + 23, box.y + 5, { steps: 4 });
  await visit.sees(BLUE);
  await page.mouse.up();
  assert.equal(await visit.code(), "cls(12)");

  for (const [before, after] of [
    ["x=y-0", "x=y- -1"],
    ["x=-.5", "x=-.6"],
    ["x=1.00", "x=0.99"],
    ["x=0x10", "x=0xf"],
  ] as const) {
    await visit.write(before);
    await page.keyboard.press("Alt+ArrowDown");
    assert.equal(await visit.code(), after);
  }
});

visiting("the palette types glyphs", "", async (visit, page) => {
  await visit.write("x=");
  await page.click("#glyph-box summary");
  await page.click("#glyphs >> text=▒");
  assert.equal(await visit.code(), "x=▒");
});

visiting("a pasted tweet is unminified, and that can be undone", "", async (visit, page) => {
  const tweet = "::_::cls(1)for i=0,9do?i\nend flip()goto _";
  await visit.write(tweet);
  await page.click("#unminify");
  await visit.reads(".cm-line", "for i = 0, 9 do");
  await page.press(".cm-content", "ControlOrMeta+z");
  assert.equal(await visit.code(), tweet);
});
