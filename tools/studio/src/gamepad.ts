import { pixelAt } from "./dom";
import type { Controls } from "./wasm/protocol";

/** By the place of the key, whatever the layout. The second player's buttons begin at 8. */
const KEYS: Record<string, number> = {
  ArrowLeft: 0,
  ArrowRight: 1,
  ArrowUp: 2,
  ArrowDown: 3,
  KeyZ: 4,
  KeyC: 4,
  KeyN: 4,
  KeyX: 5,
  KeyV: 5,
  KeyM: 5,
  KeyS: 8,
  KeyF: 9,
  KeyE: 10,
  KeyD: 11,
  KeyW: 12,
  KeyQ: 13,
};

/** A cart at 30 fps looks at every second tick, so even the quickest tap lasts for two. */
class Latch {
  private held = 0;
  private tapped = 0;
  private earlier = 0;

  set(mask: number): void {
    this.tapped |= mask & ~this.held;
    this.held = mask;
  }

  press(bit: number, down: boolean): void {
    this.set(down ? this.held | (1 << bit) : this.held & ~(1 << bit));
  }

  take(): number {
    const mask = this.held | this.tapped | this.earlier;
    this.earlier = this.tapped;
    this.tapped = 0;
    return mask;
  }
}

export class Gamepad {
  private readonly buttons = new Latch();
  private readonly mouseButtons = new Latch();
  private mouse = { x: 0, y: 0 };

  constructor(screen: HTMLElement, pad: HTMLElement) {
    const onKey = (event: KeyboardEvent) => {
      const button = KEYS[event.code];
      const down = event.type === "keydown";
      if (button === undefined || (down && (event.ctrlKey || event.metaKey || event.altKey)))
        return;
      event.preventDefault();
      this.buttons.press(button, down);
    };
    screen.onkeydown = screen.onkeyup = onKey;
    screen.onblur = () => this.buttons.set(0);

    const onPointer = (event: PointerEvent) => {
      if (event.type === "pointerdown") screen.setPointerCapture(event.pointerId);
      this.mouse = pixelAt(screen, event);
      this.mouseButtons.set(event.buttons & 7);
    };
    screen.onpointerdown = screen.onpointermove = screen.onpointerup = onPointer;
    screen.onpointercancel = () => this.mouseButtons.set(0);
    screen.oncontextmenu = (event) => event.preventDefault();

    for (const key of pad.querySelectorAll("button")) {
      const press = (down: boolean) => this.buttons.press(Number(key.value), down);
      key.onpointerdown = () => press(true);
      key.onpointerup = key.onpointercancel = key.onpointerleave = () => press(false);
      key.oncontextmenu = (event) => event.preventDefault();
    }
  }

  take(): Controls {
    return {
      buttons: this.buttons.take(),
      mouseX: this.mouse.x,
      mouseY: this.mouse.y,
      mouseButtons: this.mouseButtons.take(),
    };
  }
}
