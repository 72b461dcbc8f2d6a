// The dialog that offers the user's carts and the gallery's.
import { byId, make, onClick, png, showImage } from "./dom";
import { isSameCart, type Library, type NamedCart, type Work } from "./library";
import { Runner } from "./wasm/runner";

const BLANK: NamedCart = {
  name: "Untitled",
  code: "function _draw()\n  cls(1)\n  circfill(64, 64, 30 + sin(t()) * 8, 14)\nend\n",
  data: "",
};

export async function loadExamples(): Promise<NamedCart[]> {
  return (await fetch("examples.json")).json();
}

export class Shelf {
  private readonly dialog = byId<HTMLDialogElement>("shelf");
  private readonly runner = new Runner();
  private readonly thumbnails = new WeakMap<NamedCart, Blob>();

  constructor(
    private readonly library: Library,
    private readonly examples: NamedCart[],
    private readonly current: () => Work,
    private readonly open: (cart: NamedCart) => void,
  ) {
    onClick("browse", () => {
      this.dialog.showModal();
      return this.fill();
    });
    onClick("new-cart", () => this.choose(BLANK));
    onClick("close-shelf", () => this.dialog.close());
    this.dialog.onclose = () => this.runner.cancel();
  }

  private choose(cart: NamedCart): void {
    this.dialog.close();
    this.open(cart);
  }

  private async fill(): Promise<void> {
    const pictures = new Map<NamedCart, HTMLImageElement>();
    const tile = (cart: NamedCart) => {
      const picture = make("img", { className: "pixels", alt: "" });
      pictures.set(cart, picture);
      const name = make("span", {}, cart.name);
      return make("li", {}, make("button", { onclick: () => this.choose(cart) }, picture, name));
    };
    const own = this.library
      .list()
      .filter((work) => !this.examples.some((e) => isSameCart(e, work)));
    byId("own-box").hidden = own.length === 0;
    byId("own").replaceChildren(...own.map((work) => this.withDelete(tile(work), work)));
    byId("examples").replaceChildren(...this.examples.map(tile));

    for (const [cart, picture] of pictures) {
      const thumbnail = this.thumbnails.get(cart) ?? (await this.render(cart));
      if (thumbnail) showImage(picture, thumbnail);
    }
  }

  private withDelete(tile: HTMLElement, work: Work): HTMLElement {
    const onclick = () => {
      if (!confirm(`Delete “${work.name}” from this browser?`)) return;
      this.library.remove(work);
      tile.remove();
    };
    if (work.key !== this.current().key) {
      const ariaLabel = `Delete ${work.name}`;
      tile.append(make("button", { className: "delete", ariaLabel, onclick }, "×"));
    }
    return tile;
  }

  /** A cart that does not run has none. */
  private async render(cart: NamedCart): Promise<Blob | undefined> {
    const made = await this.runner.ask("thumbnail", { cart }).catch(() => undefined);
    if (made) this.thumbnails.set(cart, png(made.bytes(made.file)));
    return this.thumbnails.get(cart);
  }
}
