import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { test } from "node:test";
import { deflateRawSync } from "node:zlib";
import type { BrowserContextOptions, Page } from "playwright-core";
import { address, browser } from "./harness";

const PATIENCE = 60_000;
export const NAVY = "29,43,83";
export const RED = "255,0,77";
export const BLUE = "41,173,255";

export function linkTo(code: string, name = "test"): string {
  const json = JSON.stringify({ name, code, data: "" });
  return `${address}#cart=${deflateRawSync(json).toString("base64url")}`;
}

/** A user at the studio. */
export class Visit {
  constructor(readonly page: Page) {}

  async arrive(url: string): Promise<void> {
    await this.page.goto(url);
    await this.page.waitForSelector(".cm-line");
  }

  async write(code: string): Promise<void> {
    await this.page.focus(".cm-content");
    await this.page.keyboard.press("ControlOrMeta+a");
    await this.page.keyboard.insertText(code);
  }

  async code(): Promise<string> {
    return (await this.page.locator(".cm-line").allTextContents()).join("\n");
  }

  async text(selector: string): Promise<string> {
    return (await this.page.textContent(selector)) ?? "";
  }

  async reads(selector: string, text: string | RegExp): Promise<void> {
    await this.page.locator(selector, { hasText: text }).first().waitFor();
  }

  /** Waits for the colour at the centre of the screen. */
  async sees(colour: string): Promise<void> {
    await this.page.waitForFunction((wanted) => {
      const canvas = document.querySelector("canvas");
      const middle = (canvas?.width ?? 0) / 2;
      const pixel = canvas?.getContext("2d")?.getImageData(middle, middle, 1, 1).data;
      return pixel?.slice(0, 3).join() === wanted;
    }, colour);
  }

  async settled(panel: "#count" | "#post"): Promise<void> {
    await this.page.waitForSelector(`${panel}[aria-busy=false]`);
  }

  async download(button: string): Promise<Buffer> {
    const [file] = await Promise.all([this.page.waitForEvent("download"), this.page.click(button)]);
    return readFile(await file.path());
  }

  async drop(name: string, content: string | Buffer): Promise<void> {
    const dataTransfer = await this.page.evaluateHandle(
      (file) => {
        const transfer = new DataTransfer();
        transfer.items.add(new File([new Uint8Array(file.bytes)], file.name));
        return transfer;
      },
      { name, bytes: [...Buffer.from(content)] },
    );
    await this.page.dispatchEvent(".cm-content", "drop", { dataTransfer });
  }

  /** The place on the page of one of the cart's pixels. */
  async pixel(selector: string, x: number, y: number): Promise<[number, number]> {
    await this.page.locator(selector).scrollIntoViewIfNeeded();
    const box = await this.page.locator(selector).boundingBox();
    assert(box);
    return [box.x + ((x + 0.5) / 128) * box.width, box.y + ((y + 0.5) / 128) * box.height];
  }

  clipboard(): Promise<string> {
    return this.page.evaluate(() => navigator.clipboard.readText());
  }
}

/** A test in a new browser profile. Any script error, or request for another site, fails it. */
export function visiting(
  name: string,
  code: string | undefined,
  body: (visit: Visit, page: Page) => Promise<void>,
  options: BrowserContextOptions = {},
): void {
  if (!new RegExp(process.env.ONLY ?? "").test(name)) return;
  test(name, async () => {
    const permissions = ["clipboard-read", "clipboard-write"];
    const viewport = { width: 1400, height: 900 };
    const context = await browser.newContext({ permissions, viewport, ...options });
    context.setDefaultTimeout(PATIENCE);
    const faults: string[] = [];
    context.on("weberror", (error) => faults.push(String(error.error())));
    context.on("request", (request) => {
      if (!request.url().startsWith(address) && !request.url().startsWith("blob:")) {
        faults.push(request.url());
      }
    });
    try {
      const visit = new Visit(await context.newPage());
      await visit.arrive(code === undefined ? address : linkTo(code));
      await body(visit, visit.page);
    } finally {
      await context.close();
      assert.deepEqual(faults, []);
    }
  });
}
