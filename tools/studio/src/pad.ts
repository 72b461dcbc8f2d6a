// Placing, dragging and deleting the points of a drawing.
import { byId, onClick, onScreen, pixelAt, SCREEN } from "./dom";
import type { Point } from "./wasm/protocol";

export type Lines = Point[][];

/** How near a point, in CSS pixels, a press takes hold of it. */
const REACH = { mouse: 8, touch: 18 };
const MOST_UNDONE = 200;
const ARROWS: Record<string, Point> = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
};

export class Pad {
  private readonly element = byId("pad");
  private readonly history: Lines[] = [];
  /** The point that is moved or deleted, and that the next one follows. */
  private chosen: Point | undefined;
  private cursor: Point = { x: SCREEN / 2, y: SCREEN / 2 };
  private drag: { saved: boolean } | undefined;

  constructor(
    public lines: Lines,
    private readonly onChange: () => void,
  ) {
    const { element } = this;
    element.onpointerdown = (event) => this.press(event);
    element.onpointermove = (event) => this.move(event);
    element.onpointerup = element.onpointercancel = () => {
      this.drag = undefined;
    };
    element.oncontextmenu = (event) => event.preventDefault();
    element.onkeydown = (event) => {
      if (this.obey(event)) event.preventDefault();
    };
    onClick("new-line", () => this.choose(undefined));
    onClick("delete-point", () => this.remove());
    onClick("undo-point", () => this.undo());
    onClick("clear-pad", () => {
      this.replace([]);
      onChange();
    });
    this.draw();
  }

  /** Can be undone. It is for the caller to say that the drawing has changed. */
  replace(lines: Lines): void {
    this.save();
    this.lines = lines;
    this.choose(undefined);
  }

  private press(event: PointerEvent): void {
    const at = pixelAt(this.element, event);
    const reach = event.pointerType === "touch" ? REACH.touch : REACH.mouse;
    let least = Math.max(0.5, (reach * SCREEN) / this.element.clientWidth);
    let nearest: Point | undefined;
    for (const point of this.lines.flat()) {
      const distance = Math.hypot(point.x - at.x, point.y - at.y);
      if (distance <= least) [least, nearest] = [distance, point];
    }
    if (event.button !== 0) {
      this.choose(nearest);
      this.remove();
      return;
    }
    // Shift joins the line to a point that is already there.
    const placing = !nearest || event.shiftKey;
    if (placing) this.place(nearest ?? at);
    else this.choose(nearest);
    this.drag = { saved: placing };
    this.element.setPointerCapture(event.pointerId);
  }

  private move(event: PointerEvent): void {
    if (!this.drag) return;
    if (!this.drag.saved) this.save();
    this.drag.saved = true;
    this.moveChosen(pixelAt(this.element, event));
  }

  private obey(event: KeyboardEvent): boolean {
    const arrow = ARROWS[event.key];
    if (arrow) {
      const step = event.shiftKey ? 8 : 1;
      const { x, y } = event.altKey && this.chosen ? this.chosen : this.cursor;
      this.cursor = { x: onScreen(x + arrow.x * step), y: onScreen(y + arrow.y * step) };
      if (event.altKey) {
        this.save();
        this.moveChosen(this.cursor);
      }
      this.draw();
    } else if (event.key === " " || event.key === "Enter") this.place(this.cursor);
    else if (event.key === "Escape") this.choose(undefined);
    else if (event.key === "Delete" || event.key === "Backspace") this.remove();
    else if (event.key === "z" && (event.ctrlKey || event.metaKey)) this.undo();
    else if (event.key === "," || event.key === ".") {
      const points = this.lines.flat();
      const next = (this.chosen ? points.indexOf(this.chosen) : -1) + (event.key === "." ? 1 : -1);
      this.choose(points.at(next % points.length));
    } else return false;
    return true;
  }

  private lineOfChosen(): { line: Point[]; index: number } | undefined {
    const { chosen } = this;
    const line = chosen && this.lines.find((points) => points.includes(chosen));
    return chosen && line && { line, index: line.indexOf(chosen) };
  }

  private place(at: Point): void {
    this.save();
    const point = { ...at };
    const after = this.lineOfChosen();
    if (after) after.line.splice(after.index + 1, 0, point);
    else this.lines.push([point]);
    this.choose(point);
    this.onChange();
  }

  private moveChosen(to: Point): void {
    if (!this.chosen || (this.chosen.x === to.x && this.chosen.y === to.y)) return;
    this.choose(Object.assign(this.chosen, to));
    this.onChange();
  }

  private remove(): void {
    const place = this.lineOfChosen();
    if (!place) return;
    this.save();
    place.line.splice(place.index, 1);
    this.lines = this.lines.filter((line) => line.length > 0);
    this.choose(place.line[Math.max(0, place.index - 1)]);
    this.onChange();
  }

  private save(): void {
    if (this.history.push(structuredClone(this.lines)) > MOST_UNDONE) this.history.shift();
  }

  private undo(): void {
    this.lines = this.history.pop() ?? this.lines;
    this.choose(undefined);
    this.onChange();
  }

  private choose(point: Point | undefined): void {
    this.chosen = point;
    if (point) this.cursor = { ...point };
    this.draw();
  }

  private draw(): void {
    const mark = (id: string, points: Point[]) =>
      byId(id).setAttribute("d", points.map(({ x, y }) => `M${x + 0.5} ${y + 0.5}h0`).join(""));
    mark("points", this.lines.flat());
    mark("chosen-point", this.chosen ? [this.chosen] : []);
    mark("pad-cursor", [this.cursor]);
    byId<HTMLButtonElement>("delete-point").disabled = !this.chosen;
  }
}
