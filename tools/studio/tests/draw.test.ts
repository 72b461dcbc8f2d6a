import assert from "node:assert/strict";
import { tcart, tcartFile } from "./harness";
import { visiting } from "./visit";

/** A coordinate n is packed as the byte n+93. */
function packed(...coordinates: number[]): RegExp {
  return new RegExp(`^${String.fromCharCode(...coordinates.map((n) => n + 93))}$`);
}

visiting("points are placed, dragged and deleted", "cls(1)", async (visit, page) => {
  await page.click("#draw-tab");
  await page.mouse.click(...(await visit.pixel("#pad", 4, 5)));
  await page.mouse.click(...(await visit.pixel("#pad", 20, 6)));
  await page.mouse.click(...(await visit.pixel("#pad", 21, 25)));
  await visit.reads("#packed", packed(4, 5, 20, 6, 21, 25));
  await visit.reads("#packed-length", "counts 6 on X");

  await page.mouse.move(...(await visit.pixel("#pad", 20, 6)));
  await page.mouse.down();
  await page.mouse.move(...(await visit.pixel("#pad", 27, 9)));
  await page.mouse.up();
  await visit.reads("#packed", packed(4, 5, 27, 9, 21, 25));
  await page.keyboard.press("Delete");
  await visit.reads("#packed", packed(4, 5, 21, 25));
  await page.keyboard.press("Shift+ArrowDown");
  await page.keyboard.press("Space");
  await visit.reads("#packed", packed(4, 5, 4, 13, 21, 25));
  await page.click("#undo-point");

  await page.reload();
  await page.waitForSelector(".cm-line");
  await page.click("#draw-tab");
  await visit.reads("#packed", packed(4, 5, 21, 25));
  await page.click("#use-drawing");
  await visit.reads(".cm-line", "line(");
});

function stringFor(file: string | Buffer, ...options: string[]): string {
  const args = ["pack", "-", "--cart", "--target", "x", "--json", ...options];
  return JSON.parse(tcart(args, file).toString()).string;
}

visiting("a dropped SVG or PNG is packed as by the command line", "cls(1)", async (visit, page) => {
  const svg =
    '<svg viewBox="0 0 9 9"><circle cx="4" cy="4" r="3" fill="none" stroke="#fff"/></svg>';
  await visit.drop("ring.svg", svg);
  await page.waitForSelector("#packed");
  assert.equal(await visit.text("#packed"), stringFor(svg));

  const still = ["render", "-", "--frames", "1", "--scale", "1"];
  const png = tcartFile(still, "a.png", "cls(7)circfill(60,60,20,0)");
  await visit.drop("disc.png", png);
  await page.waitForSelector("#backdrop");
  assert.equal(await visit.text("#packed"), stringFor(png));
  await page.click("#trace");
  await page.waitForSelector("#trace", { state: "hidden" });
  assert.equal(await visit.text("#packed"), stringFor(png, "--trace"));
});
