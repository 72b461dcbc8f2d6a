import { byId, messageOf, onClick } from "./dom";
import { Gamepad } from "./gamepad";
import { Screen } from "./screen";
import { Speaker } from "./speaker";
import type { Cart, Moment, Problem } from "./wasm/protocol";
import { Refusal, Runner, type WithFiles } from "./wasm/runner";

const TICKS_PER_SECOND = 60;
const TICK_MS = 1000 / TICKS_PER_SECOND;
/** Time that is lost beyond this is not made up. */
const MOST_TICKS_AT_ONCE = 6;
const PRINTED_LINES = 50;
/** The work, in milliseconds, that an edited cart may do to reach the moment of the last. */
const PATIENCE = { playing: 3, paused: 200 };

export interface Verdict {
  error?: Problem;
  warnings: Problem[];
}

/** The screen and its controls. The cart runs in a worker, a few ticks for each frame here. */
export class Player {
  private readonly runner = new Runner("player", 60);
  private readonly screen = new Screen(byId("screen"));
  private readonly gamepad = new Gamepad(byId("screen"), byId("gamepad"));
  private readonly speaker = new Speaker();
  private cart: Cart | undefined;
  private tick = 0;
  private fps = 30;
  private paused = false;
  /** The cart has shown a moment, and waits to be told to go on. */
  private waiting = false;
  /** When the cart's latest tick was due. */
  private clock = 0;
  private printed: string[] = [];

  constructor(private readonly onVerdict: (verdict: Verdict) => void) {
    onClick("pause", () => this.pause(!this.paused));
    onClick("step", () => this.step());
    onClick("restart", () => this.cart && this.start(this.cart));
    onClick("mute", () => {
      this.speaker.muted = !this.speaker.muted;
      byId("mute").ariaPressed = String(this.speaker.muted);
    });
    byId("screen").addEventListener("keydown", (event) => {
      if (event.key === " ") this.pause(!this.paused);
      else if (event.key === ".") this.step();
      else return;
      event.preventDefault();
    });
    this.pause(matchMedia("(prefers-reduced-motion: reduce)").matches);
    const onFrame = (now: number) => {
      this.keepTime(now);
      requestAnimationFrame(onFrame);
    };
    requestAnimationFrame(onFrame);
  }

  start(cart: Cart): void {
    this.tick = 0;
    this.update(cart);
  }

  /** Goes on with an edited cart, from as near the same moment as can be reached quickly. */
  update(cart: Cart): void {
    this.cart = cart;
    this.waiting = false;
    this.printed = [];
    this.print([]);
    void this.run(cart);
  }

  private async run(cart: Cart): Promise<void> {
    const verdict: Verdict = { warnings: [] };
    let shown = false;
    const request = {
      cart,
      resumeAt: this.tick,
      patience: this.paused ? PATIENCE.paused : PATIENCE.playing,
    };
    try {
      await this.runner.ask("play", request, {
        onReport: ({ moment, printed, warnings, bytes }) => {
          if (warnings) verdict.warnings = warnings;
          if (printed?.length) this.print(printed);
          if (!moment) return;
          this.show({ ...moment, bytes });
          if (shown) return;
          shown = true;
          this.clock = performance.now();
          this.onVerdict(verdict);
        },
      });
    } catch (error) {
      this.waiting = false;
      verdict.error = error instanceof Refusal ? error.problem : { message: messageOf(error) };
      byId("rate").textContent = "stopped";
      this.onVerdict(verdict);
    }
  }

  private keepTime(now: number): void {
    if (this.paused) this.clock = now;
    this.clock = Math.max(this.clock, now - MOST_TICKS_AT_ONCE * TICK_MS);
    const due = Math.round((now - this.clock) / TICK_MS);
    if (due > 0 && this.advance(due)) this.clock += due * TICK_MS;
  }

  private advance(ticks: number): boolean {
    if (!this.waiting) return false;
    this.waiting = false;
    this.runner.order({ ticks, ...this.gamepad.take() });
    return true;
  }

  private pause(paused: boolean): void {
    this.paused = paused;
    byId("pause").ariaPressed = String(paused);
  }

  private step(): void {
    this.pause(true);
    this.advance(TICKS_PER_SECOND / this.fps);
  }

  private show(moment: WithFiles<Moment>): void {
    this.waiting = true;
    this.tick = moment.tick;
    this.fps = moment.fps;
    if (moment.picture !== undefined) this.screen.show(moment.bytes(moment.picture));
    if (moment.sound !== undefined) this.speaker.play(moment.bytes(moment.sound));
    // Figures that change on every frame cannot be read.
    if (!this.paused && moment.tick % 6 > 1) return;
    byId("time").textContent = `${(moment.tick / TICKS_PER_SECOND).toFixed(2)} s`;
    byId("rate").textContent = moment.finished ? "ended" : `${moment.fps} fps`;
    byId("cpu").textContent = `CPU ${Math.round(moment.cpu * 100)}%`;
    byId("cpu").classList.toggle("bad", moment.cpu > 1);
  }

  private print(lines: string[]): void {
    this.printed = [...this.printed, ...lines].slice(-PRINTED_LINES);
    const log = byId("printed");
    log.hidden = this.printed.length === 0;
    log.textContent = this.printed.join("\n");
    if (!log.hidden) log.scrollTop = log.scrollHeight;
  }
}
