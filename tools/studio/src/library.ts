// The user's carts. Opening one always adds it, so that nothing is ever written over.
import { onStored, recall, remember, storedKeys } from "./storage";
import type { Cart } from "./wasm/protocol";

export interface NamedCart extends Cart {
  name: string;
}

export interface Work extends NamedCart {
  key: string;
  /** When it was last opened or edited. */
  touched: number;
}

const PREFIX = "cart.";
const LONGEST_NAME = 80;

export function asNamedCart(value: unknown): NamedCart | undefined {
  const { name, code, data } = (value ?? {}) as Record<string, unknown>;
  if (typeof name !== "string" || typeof code !== "string" || typeof data !== "string") return;
  return { name: name.slice(0, LONGEST_NAME), code, data };
}

export function isSameCart(a: Cart, b: Cart): boolean {
  return a.code === b.code && a.data === b.data;
}

export class Library {
  private readonly works = new Map<string, Work>();

  /** `onChange` hears of a cart that has been edited in another tab. */
  constructor(onChange: (work: Work) => void) {
    for (const key of storedKeys()) this.load(key);
    onStored((key) => {
      const work = this.load(key);
      if (work) onChange(work);
    });
  }

  /** The latest first. */
  list(): Work[] {
    return [...this.works.values()].sort((a, b) => b.touched - a.touched);
  }

  add(cart: NamedCart): Work {
    const key = PREFIX + crypto.getRandomValues(new Uint32Array(2)).join("-");
    const known = this.list().find((work) => isSameCart(work, cart));
    return this.save(known ?? { ...cart, key, touched: 0 });
  }

  save(work: Work): Work {
    const saved = { ...work, touched: Date.now() };
    this.works.set(work.key, saved);
    remember(work.key, saved);
    return saved;
  }

  remove(work: Work): void {
    this.works.delete(work.key);
    remember(work.key, undefined);
  }

  private load(key: string): Work | undefined {
    const stored = key.startsWith(PREFIX) ? recall(key) : null;
    const cart = asNamedCart(stored);
    this.works.delete(key);
    if (!cart) return undefined;
    const work = { ...cart, key, touched: Number((stored as Partial<Work>).touched) || 0 };
    this.works.set(key, work);
    return work;
  }
}
