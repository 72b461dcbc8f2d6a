import type { Bytes } from "./wasm/protocol";

export function byId<T extends Element = HTMLElement>(id: string): T {
  const element = document.querySelector<T>(`#${id}`);
  if (!element) throw new Error(`the page has no #${id}`);
  return element;
}

/** Strings become text, never markup. */
export function make<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]> = {},
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

export function sentence(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1) + (/[.?!]$/.test(text) ? "" : ".");
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

let toastTimer: ReturnType<typeof setTimeout> | undefined;

export function toast(text: string, tone: "plain" | "bad" = "plain"): void {
  const element = byId("toast");
  element.textContent = text;
  element.className = tone;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => element.replaceChildren(), tone === "bad" ? 9000 : 3500);
}

/** Runs the action on a click, and shows any failure. */
export function onClick(id: string, action: () => unknown): void {
  byId(id).addEventListener("click", async () => {
    try {
      await action();
    } catch (error) {
      toast(sentence(messageOf(error)), "bad");
    }
  });
}

export function showImage(image: HTMLImageElement, content: Blob): HTMLImageElement {
  const url = URL.createObjectURL(content);
  const release = () => URL.revokeObjectURL(url);
  image.addEventListener("load", release, { once: true });
  image.addEventListener("error", release, { once: true });
  image.src = url;
  return image;
}

export function png(bytes: Bytes): Blob {
  return new Blob([bytes], { type: "image/png" });
}

export function download(name: string, bytes: Bytes): void {
  const href = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
  make("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** The clipboard API is missing from pages that are served over plain HTTP. */
export async function copy(text: string, done: string): Promise<void> {
  try {
    await navigator.clipboard.writeText(text);
  } catch {
    const supply = (event: ClipboardEvent) => {
      event.clipboardData?.setData("text/plain", text);
      event.preventDefault();
    };
    document.addEventListener("copy", supply);
    const copied = document.execCommand("copy");
    document.removeEventListener("copy", supply);
    if (!copied) throw new Error("the browser would not copy it");
  }
  toast(done);
}

export const SCREEN = 128;

/** The cart's pixel under the pointer, or the nearest one. */
export function pixelAt(element: Element, event: MouseEvent): { x: number; y: number } {
  const box = element.getBoundingClientRect();
  return {
    x: onScreen(((event.clientX - box.left) / box.width) * SCREEN),
    y: onScreen(((event.clientY - box.top) / box.height) * SCREEN),
  };
}

export function onScreen(coordinate: number): number {
  return Math.max(0, Math.min(SCREEN - 1, Math.floor(coordinate)));
}
