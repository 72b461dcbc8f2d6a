import { byId, copy, make, messageOf, onClick, png, sentence, showImage, toast } from "./dom";
import { type Lines, Pad } from "./pad";
import { recall, remember } from "./storage";
import type { Bytes, Packed, Target } from "./wasm/protocol";
import { askOnce, Runner, type WithFiles } from "./wasm/runner";

const KEY = "drawing";

function isDrawing(value: unknown): value is Lines {
  const isPoint = (point: { x?: unknown; y?: unknown } | null) =>
    Number.isInteger(point?.x) && Number.isInteger(point?.y);
  return Array.isArray(value) && value.every((line) => Array.isArray(line) && line.every(isPoint));
}

/** The pad with its packed string, or else a file that has been packed. */
export class Drawer {
  private readonly runner = new Runner("tools", 500);
  private readonly pad: Pad;
  private packed: Packed | undefined;
  private bitmap: { name: string; bytes: Bytes } | undefined;

  constructor(
    private readonly target: () => Target,
    openCart: (code: string) => void,
  ) {
    const saved = recall(KEY);
    this.pad = new Pad(isDrawing(saved) ? saved : [], () => {
      this.bitmap = undefined;
      remember(KEY, this.pad.lines);
      void this.refresh();
    });
    onClick("copy-string", () => copy(this.packed?.string ?? "", "Copied the string"));
    onClick("use-drawing", () => this.packed && openCart(this.packed.code));
    onClick("trace", () => this.bitmap && this.packFile(this.bitmap.name, this.bitmap.bytes, true));
    const chooser = byId<HTMLInputElement>("backdrop-file");
    onClick("choose-backdrop", () => chooser.click());
    chooser.onchange = () => {
      const [file] = chooser.files ?? [];
      if (file) showImage(byId("backdrop"), file);
      chooser.value = "";
    };
    const backdrop = byId<HTMLImageElement>("backdrop");
    backdrop.onload = () => {
      backdrop.hidden = false;
    };
    backdrop.onerror = () => {
      backdrop.hidden = true;
      toast("The browser cannot show that picture.", "bad");
    };
  }

  /** Counts it again, as for another target. */
  async refresh(): Promise<void> {
    const target = this.target().name;
    const { bitmap } = this;
    try {
      this.show(
        await (bitmap
          ? this.runner.ask(
              "pack",
              { name: bitmap.name, target, trace: false },
              { file: bitmap.bytes },
            )
          : this.runner.ask("draw", { lines: this.pad.lines, target })),
      );
    } catch (error) {
      toast(sentence(messageOf(error)), "bad");
    }
  }

  async packFile(name: string, bytes: Bytes, trace = false): Promise<void> {
    const packed = await askOnce(
      "pack",
      { name, target: this.target().name, trace },
      { file: bytes },
    );
    this.runner.cancel();
    this.bitmap = packed.lines ? undefined : { name, bytes };
    if (packed.lines) {
      this.pad.replace(packed.lines);
      remember(KEY, packed.lines);
    } else {
      showImage(byId("backdrop"), png(bytes));
    }
    this.show(packed);
  }

  private show(packed: WithFiles<Packed>): void {
    this.packed = packed;
    const { title, limit } = this.target();
    showImage(byId("drawn"), png(packed.bytes(packed.picture)));
    byId("draw").classList.toggle("bitmap", this.bitmap !== undefined);
    byId("trace").hidden = !this.bitmap;
    byId("packed").textContent = packed.string;
    byId("packed-length").textContent = packed.string
      ? `The string counts ${packed.length} on ${title}, and its cart ${packed.cartLength} of ${limit}.`
      : "Click to place points, or drop an SVG or PNG file.";
    byId("packed-length").classList.toggle("bad", packed.cartLength > limit);
    byId("pack-notes").replaceChildren(...packed.warnings.map((w) => make("li", {}, sentence(w))));
    for (const id of ["copy-string", "use-drawing"]) {
      byId<HTMLButtonElement>(id).disabled = !packed.string;
    }
  }
}
