import assert from "node:assert/strict";
import { BLUE, NAVY, RED, visiting } from "./visit";

const COUNTER = "n=0 function _draw()cls(1)n+=1 printh(n)end";

visiting("a cart is paused, stepped and edited in place", COUNTER, async (visit, page) => {
  await visit.reads("#printed", /^20$/m);
  await visit.reads("#status", /30 fps\s+CPU \d+%/);
  await page.click("#pause");
  await page.click("#restart");
  await visit.reads("#printed", /^1$/);
  await page.click("#step");
  await visit.reads("#printed", /^1\n2$/);
  await page.press("#screen", ".");
  await visit.reads("#printed", /^1\n2\n3$/);

  await visit.write(COUNTER.replace("cls(1)", "cls(n==2 and 8 or 1)"));
  await visit.sees(RED);
});

const INPUT = `poke(0x5f2d,1)
function _draw()
  cls(btn(4) and 8 or btn(1) and 12 or 1)
  if(stat(34)>0)printh(stat(32)..","..stat(33))
end`;

visiting("keys and the mouse reach the cart", INPUT, async (visit, page) => {
  await visit.sees(NAVY);
  await page.mouse.click(...(await visit.pixel("#screen", 10, 100)));
  await visit.reads("#printed", "10,100");
  await page.keyboard.down("z");
  await visit.sees(RED);
  await page.keyboard.up("z");
  await page.hover("#gamepad [value='1']");
  await page.mouse.down();
  await visit.sees(BLUE);
});

visiting(
  "it fits a phone, and takes touch",
  INPUT,
  async (visit, page) => {
    await visit.sees(NAVY);
    await page.touchscreen.tap(...(await visit.pixel("#screen", 99, 20)));
    await visit.reads("#printed", /9[89],(19|20)/);
    await visit.settled("#post");
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
  },
  { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true },
);

visiting("a cart is heard", "cls(1)", async (visit, page) => {
  await page.evaluate(() => {
    AudioBufferSourceNode.prototype.start = function () {
      if (this.buffer?.getChannelData(0).some((sample) => sample > 0.05)) document.title = "heard";
    };
  });
  await visit.write('function _draw()cls(1)if(t()%1<.1)print"\\ac"\nend');
  await page.waitForFunction(() => document.title === "heard");
});

visiting("no cart holds up the next", "cls(1)", async (visit) => {
  for (const [code, sign] of [
    ["cls(8)while true do end", ""],
    ["cls(8)s='1' for i=1,14 do s..=s end while true do x=s+0 end", ""],
    ["function f()return 1+f()end f()", /stack overflow|out of memory/i],
    ["t=setmetatable({},{__add=function(a)return a+1 end})x=t+1", /stack overflow/i],
    [`x=${"(".repeat(5000)}`, /deep|nest/i],
  ] as const) {
    await visit.write(code);
    if (sign) await visit.reads("#problem", sign);
    else await visit.page.waitForTimeout(500);
    await visit.write("cls(12)");
    await visit.sees(BLUE);
    await visit.write("cls(1)");
    await visit.sees(NAVY);
  }
});

visiting(
  "a cart on the Lua engine is suspended within a coroutine",
  `v=setmetatable({},{__add=function()flip()return 8 end})
c=cocreate(function()while true do cls(t()>.3 and v+1 or 1)flip()end end)coresume(c)`,
  (visit) => visit.sees(RED),
);
