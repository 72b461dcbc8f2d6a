import { make, SCREEN } from "./dom";
import type { Bytes } from "./wasm/protocol";

/** Scales by a whole number and lets the browser shrink the rest, so pixels are sharp and even. */
export class Screen {
  private readonly picture = make("canvas", { width: SCREEN, height: SCREEN });

  constructor(private readonly canvas: HTMLCanvasElement) {
    new ResizeObserver(() => {
      const scale = Math.ceil((canvas.clientWidth * devicePixelRatio) / SCREEN);
      canvas.width = canvas.height = SCREEN * Math.max(1, scale);
      this.paint();
    }).observe(canvas);
  }

  show(rgba: Bytes): void {
    const pixels = new ImageData(new Uint8ClampedArray(rgba.buffer), SCREEN, SCREEN);
    this.picture.getContext("2d")?.putImageData(pixels, 0, 0);
    this.paint();
  }

  private paint(): void {
    const context = this.canvas.getContext("2d");
    if (!context) return;
    context.imageSmoothingEnabled = false;
    context.drawImage(this.picture, 0, 0, this.canvas.width, this.canvas.height);
  }
}
