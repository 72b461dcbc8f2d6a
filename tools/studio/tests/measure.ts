// The figures in docs/studio.md: of the carts that are given, or else of typing.
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { basename } from "node:path";
import { buildSync } from "esbuild";
import type { Cart } from "../src/wasm/protocol";
import { address, browser, shutDown, tcart, tcartFile } from "./harness";
import { Visit } from "./visit";

declare const wasm: typeof import("../src/wasm/runner");

const PLAYED_TICKS = 180;

function summary(values: number[]): string {
  const sorted = values.toSorted((a, b) => a - b);
  const at = (share: number) => sorted[Math.ceil(share * values.length) - 1]?.toFixed(2);
  return `median ${at(0.5)}, 95% within ${at(0.95)}, all ${values.length} within ${at(1)}`;
}

const session = await browser.newBrowserCDPSession();

async function pageSeconds(): Promise<number> {
  const { processInfo } = await session.send("SystemInfo.getProcessInfo");
  const pages = processInfo.filter(({ type }) => type === "renderer");
  return pages.reduce((sum, { cpuTime }) => sum + cpuTime, 0);
}

/** The CPU time of the children that have ended, on Linux. */
function commandSeconds(): number {
  const fields = readFileSync("/proc/self/stat", "utf8").split(") ")[1]?.split(" ") ?? [];
  return (Number(fields[13]) + Number(fields[14])) / 100;
}

async function timed<T>(clock: () => Promise<number> | number, work: () => Promise<T> | T) {
  const start = await clock();
  const result = await work();
  return { result, seconds: (await clock()) - start };
}

async function measureTyping(): Promise<void> {
  const visit = new Visit(await browser.newPage());
  const { page } = visit;
  await visit.arrive(address);
  await visit.settled("#count");
  await visit.settled("#post");
  await page.press(".cm-content", "ControlOrMeta+End");
  // Until the frame that shows the first picture of the job that the key began.
  const probe = await page.evaluateHandle(() => {
    const delays: number[] = [];
    let pressed = 0;
    const onKey = ({ timeStamp }: Event) => {
      pressed = timeStamp;
    };
    addEventListener("keydown", onKey, true);
    const post = Worker.prototype.postMessage;
    Worker.prototype.postMessage = function (message) {
      const since = pressed;
      const hear = ({ data }: MessageEvent) => {
        if (data.id !== message.job.id || !data.report?.moment) return;
        this.removeEventListener("message", hear);
        requestAnimationFrame(() => delays.push(performance.now() - since));
      };
      if (message.job?.request.tool === "play") this.addEventListener("message", hear);
      post.call(this, message);
    };
    return delays;
  });
  for (let i = 0; i < 40; ++i) {
    await page.keyboard.press(i % 2 ? "Backspace" : "Space");
    await page.waitForTimeout(i % 5 ? 200 : 800);
  }
  console.log(`From key to picture, in ms: ${summary(await probe.jsonValue())}`);
}

function play({ cart, ticks }: { cart: Cart; ticks: number }): Promise<void> {
  const runner = new wasm.Runner("player");
  const order = { ticks: 1, buttons: 0, mouseX: 0, mouseY: 0, mouseButtons: 0 };
  return new Promise((resolve) => {
    const stop = () => resolve(runner.close());
    const onReport = ({ moment }: { moment?: { tick: number } }) =>
      moment && (moment.tick < ticks ? runner.order(order) : stop());
    runner.ask("play", { cart, resumeAt: 0, patience: 0 }, { onReport }).catch(stop);
  });
}

async function minify(cart: Cart): Promise<string> {
  return (await wasm.askOnce("minify", { cart, target: "x", allowedChange: 0 })).text;
}

async function digestOfGif(cart: Cart): Promise<string> {
  const loop = await wasm.askOnce("loop", { cart });
  return new Uint8Array(await crypto.subtle.digest("SHA-1", loop.bytes(loop.gif))).join();
}

async function measureCarts(paths: string[]): Promise<void> {
  const page = await browser.newPage();
  await page.goto(`${address}examples.json`);
  const entryPoints = ["src/wasm/runner.ts"];
  const bundle = buildSync({ entryPoints, bundle: true, write: false, globalName: "wasm" });
  await page.addScriptTag({ content: bundle.outputFiles[0]?.text ?? "" });
  const loads: number[] = [];
  const ratios: number[] = [];
  let same = 0;
  for (const path of paths) {
    const cart = await page.evaluate(
      async ({ name, bytes }) => {
        const opened = await wasm.askOnce("open", { name }, { file: new Uint8Array(bytes) });
        return (opened as { cart: Cart }).cart;
      },
      { name: basename(path), bytes: [...readFileSync(path)] },
    );
    const played = await timed(pageSeconds, () =>
      page.evaluate(play, { cart, ticks: PLAYED_TICKS }),
    );
    loads.push((played.seconds * 60) / PLAYED_TICKS);
    if (process.env.ONLY === "play") continue;

    const here = await timed(pageSeconds, () => page.evaluate(minify, cart));
    const native = await timed(commandSeconds, () => tcart(["minify", path, "--json"]));
    ratios.push(here.seconds / native.seconds);
    const sameText = here.result === JSON.parse(native.result.toString()).code;
    const gif = createHash("sha1")
      .update(tcartFile(["render", path], "a.gif"))
      .digest();
    const sameGif = (await page.evaluate(digestOfGif, cart)) === gif.join();
    if (sameText && sameGif) ++same;
    const times = `minified in ${here.seconds.toFixed(2)} s against ${native.seconds.toFixed(2)} s`;
    const load = `plays at ${loads.at(-1)?.toFixed(2)}`;
    console.log(`${path}: same text ${sameText}, same GIF ${sameGif}, ${times}, ${load}`);
  }
  console.log(`CPU seconds for a second of play: ${summary(loads)}`);
  console.log(`Minifying, in native CPU times: ${summary(ratios)}`);
  console.log(`The same text and GIF as the command line: ${same} of ${ratios.length}`);
}

try {
  const paths = process.argv.slice(2);
  await (paths.length > 0 ? measureCarts(paths) : measureTyping());
} finally {
  await shutDown();
}
