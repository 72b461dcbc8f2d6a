import { changeText, SETTLE } from "./count";
import { byId, download, make, messageOf, onClick, png, sentence, showImage } from "./dom";
import type { Editor } from "./editor/editor";
import type { Cart, Fix, Loop, Target } from "./wasm/protocol";
import { askOnce, Runner, type WithFiles } from "./wasm/runner";

export interface Subject {
  name: string;
  source: Cart;
  target: Target;
}

/** The loop, the ways to mend it, and the files to take away. */
export class Poster {
  private readonly runner = new Runner();
  private readonly panel = byId("post");
  private timer: ReturnType<typeof setTimeout> | undefined;
  private found: { cart: Cart; loop: WithFiles<Loop> } | undefined;

  constructor(
    private readonly editor: Editor,
    private readonly subject: () => Subject,
  ) {
    onClick("find-fix", () => this.findFixes());
    onClick("save-gif", () => {
      const loop = this.found?.loop;
      if (loop) download(`${subject().name}.gif`, loop.bytes(loop.gif));
    });
    onClick("save-fitted", async () => {
      const { name, target } = subject();
      if (!this.found) return;
      const made = await askOnce("fitGif", { cart: this.found.cart, target: target.name });
      download(`${name}-${target.name}.gif`, made.bytes(made.file));
    });
    onClick("save-wav", () => this.save("wav", "wav"));
    onClick("save-png", () => this.save("png", "p8.png"));
    onClick("save-p8", () => this.save("p8", "p8"));
  }

  update(cart: Cart): void {
    this.runner.cancel();
    this.found = undefined;
    this.panel.ariaBusy = "true";
    byId("loop-account").textContent = "Looking for the loop…";
    byId("fixes").replaceChildren();
    this.refresh();
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.findLoop(cart), SETTLE);
  }

  /** Shows the buttons that apply to the loop and the target. */
  refresh(): void {
    const loop = this.found?.loop;
    const { target } = this.subject();
    byId<HTMLButtonElement>("save-gif").disabled = !loop;
    byId("find-fix").hidden = !loop || loop.exact;
    byId("save-fitted").hidden = !loop?.refusedBy.includes(target.name);
    byId("save-fitted").textContent = `GIF cut down for ${target.title}`;
  }

  private async findLoop(cart: Cart): Promise<void> {
    try {
      const loop = await this.runner.ask("loop", { cart });
      this.found = { cart, loop };
      showImage(byId("loop"), new Blob([loop.bytes(loop.gif)], { type: "image/gif" }));
      showImage(byId("seam"), png(loop.bytes(loop.seam)));
      byId("method").textContent = loop.method;
      byId("loop-account").textContent = loop.account;
    } catch (error) {
      byId("method").textContent = "";
      byId("loop-account").textContent = `There is no loop: ${messageOf(error)}`;
    }
    this.panel.dataset.state = this.found ? "found" : "failed";
    this.panel.ariaBusy = "false";
    this.refresh();
  }

  private async findFixes(): Promise<void> {
    const list = byId("fixes");
    const say = (words: string) => list.replaceChildren(make("li", {}, words));
    byId("find-fix").hidden = true;
    say("Trying changes to its timing…");
    try {
      const { fixes, obstacle } = await this.runner.ask("fix", { cart: this.subject().source });
      if (fixes.length === 0)
        say(`No change of pace makes it exact${obstacle && `: ${obstacle}`}.`);
      else list.replaceChildren(...fixes.map((fix) => this.card(fix)));
    } catch (error) {
      say(sentence(messageOf(error)));
    }
  }

  private card(fix: Fix): HTMLElement {
    const changes = fix.changes.map((change) =>
      make(
        "div",
        {},
        changeText(change),
        make("small", {}, `Line ${change.line}, ${change.speed}`),
      ),
    );
    const apply = make("button", { onclick: () => this.editor.replace(fix.code) }, "Apply");
    const outcome = make("small", {}, `Loops in ${fix.account}`);
    return make("li", {}, ...changes, make("div", { className: "row spread" }, outcome, apply));
  }

  private async save(format: "p8" | "png" | "wav", extension: string): Promise<void> {
    const { name, source } = this.subject();
    const made = await askOnce("save", { cart: source, format });
    download(`${name}.${extension}`, made.bytes(made.file));
  }
}
