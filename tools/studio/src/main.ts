import { Counter } from "./count";
import { byId, copy, make, messageOf, onClick, sentence, toast } from "./dom";
import { Drawer } from "./draw";
import { Editor } from "./editor/editor";
import { Library, type NamedCart, type Work } from "./library";
import { cartIn, fragmentFor } from "./link";
import { Player } from "./player";
import { Poster } from "./post";
import { loadExamples, Shelf } from "./shelf";
import { recall, remember } from "./storage";
import type { Facts, Target } from "./wasm/protocol";
import { askOnce, Runner } from "./wasm/runner";

const FIRST_EXAMPLE = "Square tunnel";
const MOST_FILE_BYTES = 32 << 20;

/** Joins the parts of the page around the cart that is open. */
class Studio {
  private readonly editor = new Editor((code) => this.edit(code));
  private readonly player = new Player((verdict) => this.editor.showVerdict(verdict));
  private readonly counter = new Counter(this.editor, (cart) => this.poster.update(cart));
  private readonly poster: Poster = new Poster(this.editor, () => ({
    name: this.work.name.toLowerCase().replace(/[^\p{L}\p{N}_]+/gu, "-") || "cart",
    source: this.work,
    target: this.target,
  }));
  private readonly drawer = new Drawer(
    () => this.target,
    (code) => this.open({ name: "Drawing", code, data: "" }),
  );
  private readonly library = new Library((work) => {
    if (work.key === this.work.key && work.code !== this.work.code) this.show(work);
  });
  private readonly unminifier = new Runner();
  private readonly name = byId<HTMLInputElement>("name");
  private work: Work;
  private target: Target;

  constructor(facts: Facts, examples: NamedCart[], linked: NamedCart | undefined) {
    const first = examples.find(({ name }) => name === FIRST_EXAMPLE);
    const cart = linked ?? this.library.list()[0] ?? first;
    const target = facts.targets.find(({ name }) => name === recall("target")) ?? facts.targets[0];
    if (!cart || !target) throw new Error("the studio's files are incomplete");
    this.target = target;
    this.work = this.library.add(cart);
    this.show(this.work);
    this.editor.learn(facts);
    new Shelf(
      this.library,
      examples,
      () => this.work,
      (chosen) => this.open(chosen),
    );
    this.offerTargets(facts.targets);
    this.acceptFiles();

    onClick("code-tab", () => this.showPane("code"));
    onClick("draw-tab", () => this.showPane("draw"));
    onClick("unminify", async () => {
      this.editor.replace((await this.unminifier.ask("unminify", { cart: this.work })).code);
    });
    onClick("share", async () => {
      history.replaceState(null, "", await fragmentFor(this.work));
      await copy(location.href, "Copied a link that holds this cart");
    });
    this.name.oninput = () => {
      this.work = this.library.save({ ...this.work, name: this.name.value });
    };
    addEventListener("hashchange", async () => {
      const shared = await linkedCart();
      if (shared) this.open(shared);
    });
  }

  private open(cart: NamedCart): void {
    forgetLink();
    this.show(this.library.add(cart));
    this.showPane("code");
  }

  private show(work: Work): void {
    this.work = work;
    this.name.value = work.name;
    byId("has-data").hidden = !work.data;
    this.editor.open(work.code);
    this.player.start(work);
    this.counter.reset();
    this.startBackgroundWork();
  }

  private edit(code: string): void {
    this.work = { ...this.work, code };
    this.player.update(this.work);
    this.work = this.library.save(this.work);
    forgetLink();
    this.startBackgroundWork();
  }

  private startBackgroundWork(): void {
    this.unminifier.cancel();
    this.counter.update(this.work, this.target);
    this.poster.update(this.work);
  }

  private showPane(pane: "code" | "draw"): void {
    for (const id of ["code", "draw"]) {
      byId(id).hidden = id !== pane;
      byId(`${id}-tab`).ariaPressed = String(id === pane);
    }
    byId("code-tools").hidden = pane !== "code";
  }

  private offerTargets(targets: Target[]): void {
    const select = byId<HTMLSelectElement>("target");
    select.append(...targets.map(({ name, title }) => make("option", { value: name }, title)));
    select.value = this.target.name;
    select.onchange = () => {
      this.target = targets[select.selectedIndex] ?? this.target;
      remember("target", this.target.name);
      this.counter.reset();
      this.startBackgroundWork();
      void this.drawer.refresh();
    };
    byId("draw-tab").addEventListener("click", () => this.drawer.refresh());
  }

  private acceptFiles(): void {
    const chooser = byId<HTMLInputElement>("file");
    onClick("open", () => chooser.click());
    chooser.onchange = async () => {
      await this.openFiles(chooser.files);
      chooser.value = "";
    };
    const onDrag = (event: DragEvent) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      document.body.classList.toggle("dropping", event.type === "dragover");
      if (event.type === "drop") void this.openFiles(event.dataTransfer.files);
    };
    document.ondragover = document.ondragleave = document.ondrop = onDrag;
  }

  private async openFiles(files: FileList | null): Promise<void> {
    for (const file of [...(files ?? [])]) {
      try {
        await this.openFile(file);
      } catch (error) {
        toast(`Could not open ${file.name}: ${messageOf(error)}`, "bad");
      }
    }
  }

  private async openFile(file: File): Promise<void> {
    if (file.size > MOST_FILE_BYTES) throw new Error("it is too large");
    const bytes = new Uint8Array(await file.arrayBuffer());
    const opened = await askOnce("open", { name: file.name }, { file: bytes });
    if ("artwork" in opened) {
      await this.drawer.packFile(file.name, bytes);
      this.showPane("draw");
      return;
    }
    this.open({ name: file.name.replace(/(\.p8)?\.\w+$/i, ""), ...opened.cart });
    if (opened.repairs.length > 0)
      toast(`Undid damage from pasting: ${opened.repairs.join(", ")}.`);
  }
}

/** Once the cart has changed, a reload must not bring back the one in the address. */
function forgetLink(): void {
  if (location.hash) history.replaceState(null, "", location.pathname + location.search);
}

async function linkedCart(): Promise<NamedCart | undefined> {
  try {
    return await cartIn(location.hash);
  } catch (error) {
    toast(sentence(messageOf(error)), "bad");
    return undefined;
  }
}

try {
  new Studio(...(await Promise.all([askOnce("facts", {}), loadExamples(), linkedCart()])));
  byId("loading").hidden = true;
} catch (error) {
  byId("loading").textContent =
    location.protocol === "file:"
      ? "The studio has to come from a web server, even a local one."
      : `The studio could not start: ${messageOf(error)}`;
}
