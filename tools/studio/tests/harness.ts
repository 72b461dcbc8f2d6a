// Serves the built studio, and opens it in Chromium. scripts/studio sets SITE and TCART.
import { execFileSync, spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { tmpdir } from "node:os";
import { extname, join } from "node:path";
import { chromium } from "playwright-core";

export const site = process.env.SITE ?? "";

const TYPES: Record<string, string> = {
  "": "text/html",
  ".css": "text/css",
  ".js": "text/javascript",
  ".svg": "image/svg+xml",
};

// Below the root and with no special headers, as on the plainest host.
const server = createServer(async (request, response) => {
  const name = /^\/studio\/([\w.-]*)$/.exec(request.url ?? "")?.[1] ?? "missing";
  const body = await readFile(join(site, name || "index.html")).catch(() => null);
  response.writeHead(body ? 200 : 404, { "content-type": TYPES[extname(name)] ?? "text/plain" });
  response.end(body);
});
await new Promise<void>((resolve) => server.listen(0, "127.0.0.1", resolve));
export const address = `http://127.0.0.1:${(server.address() as AddressInfo).port}/studio/`;

export const browser = await chromium.launch({
  executablePath:
    process.env.CHROMIUM ?? execFileSync("sh", ["-c", "command -v chromium"]).toString().trim(),
  args: ["--disable-gpu"],
});

export async function shutDown(): Promise<void> {
  await browser.close();
  server.close();
}

export function tcart(args: string[], input: string | Buffer = ""): Buffer {
  return spawnSync(process.env.TCART ?? "tcart", args, { input, maxBuffer: 1 << 28 }).stdout;
}

/** What a command writes to `-o NAME`. */
export function tcartFile(args: string[], name: string, input: string | Buffer = ""): Buffer {
  const folder = mkdtempSync(join(tmpdir(), "tcart-"));
  try {
    tcart([...args, "-o", join(folder, name)], input);
    return readFileSync(join(folder, name));
  } finally {
    rmSync(folder, { recursive: true });
  }
}
