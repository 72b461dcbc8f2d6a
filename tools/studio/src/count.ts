import { byId, copy, make, messageOf, onClick, png, sentence, showImage } from "./dom";
import type { Editor } from "./editor/editor";
import { savingText } from "./editor/margin";
import type { Cart, Change, Lengths, Minified, Offer, Target } from "./wasm/protocol";
import { Runner, type WithFiles } from "./wasm/runner";

/** A pause in typing, in milliseconds, after which slow work is worth starting. */
export const SETTLE = 350;

export function changeText({ before, after }: Change): HTMLElement {
  const added = after ? [" ", make("ins", {}, after)] : [];
  return make("code", {}, make("del", {}, before), ...added);
}

function percent(share: number): string {
  return `${Number((share * 100).toPrecision(2))}%`;
}

/** The minified code, its length, and how it came to be so. */
export class Counter {
  private readonly runner = new Runner();
  private readonly panel = byId("count");
  private timer: ReturnType<typeof setTimeout> | undefined;
  private subject: { cart: Cart; target: Target } | undefined;
  private allowedChange = 0;
  private text = "";
  private textWithData = "";

  constructor(
    private readonly editor: Editor,
    /** Hears of the cart that is to be posted, whenever it draws something else than the source. */
    private readonly onChanged: (cart: Cart) => void,
  ) {
    onClick("copy-post", () => copy(this.text, "Copied the post"));
    onClick("copy-with-data", () => copy(this.textWithData, "Copied the post, with its data"));
    onClick("disallow", () => {
      this.allow(0);
      if (this.subject) onChanged(this.subject.cart);
    });
  }

  /** Visible changes are allowed for one cart only. */
  reset(): void {
    this.allowedChange = 0;
  }

  update(cart: Cart, target: Target): void {
    this.subject = { cart, target };
    this.runner.cancel();
    this.panel.ariaBusy = "true";
    this.offerCopies(false);
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.minify(cart, target), SETTLE);
  }

  private offerCopies(ready: boolean): void {
    for (const id of ["copy-post", "copy-with-data"]) byId<HTMLButtonElement>(id).disabled = !ready;
  }

  private allow(share: number): void {
    this.allowedChange = share;
    if (this.subject) this.update(this.subject.cart, this.subject.target);
  }

  private async minify(cart: Cart, target: Target): Promise<void> {
    try {
      const result = await this.runner.ask(
        "minify",
        { cart, target: target.name, allowedChange: this.allowedChange },
        { onReport: (lengths) => this.showLengths(lengths, target, false) },
      );
      this.show(result, target);
      if (result.offers.some((offer) => offer.applied)) {
        this.onChanged({ ...cart, code: result.text });
      }
    } catch (error) {
      this.panel.dataset.state = "failed";
      byId("verdict").textContent = "not counted";
      byId("notes").replaceChildren(make("li", {}, sentence(messageOf(error))));
      byId("offers-box").hidden = true;
    }
    this.panel.ariaBusy = "false";
  }

  private showLengths({ length, written, tokens }: Lengths, target: Target, final: boolean): void {
    const spare = target.limit - length;
    byId("length").textContent = String(length);
    byId("limit").textContent = `/ ${target.limit}`;
    byId("verdict").textContent = !final
      ? "golfing…"
      : spare < 0
        ? `${-spare} over`
        : `${spare} to spare`;
    byId("written").textContent = `${written} as written · ${tokens} tokens`;
    byId("meter").style.setProperty("--share", String(Math.min(1, length / target.limit)));
    this.panel.dataset.state = !final ? "working" : spare < 0 ? "over" : "fits";
  }

  private show(result: WithFiles<Minified>, target: Target): void {
    this.showLengths(result, target, true);
    this.text = result.text;
    byId("minified").textContent = result.text;
    this.offerCopies(true);
    byId("notes").replaceChildren(...result.notes.map((note) => make("li", {}, sentence(note))));

    this.textWithData = result.withData?.text ?? "";
    byId("data-box").hidden = !result.withData;
    byId("data-length").textContent =
      `A post has no sprites, map or sounds. With them written in, it counts ${result.withData?.length}.`;

    this.editor.showRewrites(result.rewrites);
    byId("rewrites-title").textContent = `Rewrites (${result.rewrites.length})`;
    const rows = result.rewrites.map(({ line, saving, summary }) => {
      const onclick = () => this.editor.goTo({ line, column: 1 });
      const place = line ? make("button", { className: "link", onclick }, `line ${line}`) : "all";
      return make("tr", {}, ...[place, savingText(saving), summary].map((c) => make("td", {}, c)));
    });
    byId("rewrites").replaceChildren(...rows);

    byId("offers-box").hidden = result.offers.length === 0;
    byId("disallow").hidden = this.allowedChange === 0;
    byId("offers").replaceChildren(...result.offers.map((offer) => this.card(offer, result)));
  }

  private card(offer: Offer, result: WithFiles<Minified>): HTMLElement {
    const picture = make("img", {
      alt: "Before, after, and their difference",
      className: "pixels",
    });
    const words = `Line ${offer.line} saves ${offer.saving}, and changes ${percent(offer.share)} of what it draws`;
    // A share of 0 would mean that nothing may change.
    const onclick = () => this.allow(Math.max(offer.share, Number.EPSILON));
    const action = offer.applied
      ? make("b", { className: "good" }, "Applied")
      : make("button", { onclick, title: "Apply changes up to this share" }, "Allow");
    return make(
      "li",
      {},
      showImage(picture, png(result.bytes(offer.picture))),
      changeText(offer),
      make("div", { className: "row spread" }, make("small", {}, words), action),
    );
  }
}
