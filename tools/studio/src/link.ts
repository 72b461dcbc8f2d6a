// A cart in the fragment of an address, which never reaches a server: deflated JSON, in base64url.
import { asNamedCart, type NamedCart } from "./library";

const PREFIX = "#cart=";
const MOST_BYTES = 1 << 20;

export async function fragmentFor({ name, code, data }: NamedCart): Promise<string> {
  const json = new Blob([JSON.stringify({ name, code, data })]);
  if (json.size > MOST_BYTES) throw new Error("this cart is too large for a link");
  const deflated = json.stream().pipeThrough(new CompressionStream("deflate-raw"));
  const bytes = new Uint8Array(await new Response(deflated).arrayBuffer());
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return PREFIX + base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

/** Nothing if the fragment is about something else. */
export async function cartIn(fragment: string): Promise<NamedCart | undefined> {
  if (!fragment.startsWith(PREFIX)) return undefined;
  let size = 0;
  const meter = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, output) {
      size += chunk.length;
      if (size > MOST_BYTES) throw new RangeError();
      output.enqueue(chunk);
    },
  });
  try {
    const base64 = fragment.slice(PREFIX.length).replaceAll("-", "+").replaceAll("_", "/");
    const bytes = Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0));
    const json = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate-raw"));
    const cart = asNamedCart(await new Response(json.pipeThrough(meter)).json());
    if (cart) return cart;
  } catch {
    if (size > MOST_BYTES) throw new Error("the cart in this link is too large");
  }
  throw new Error("this link is damaged or cut short");
}
