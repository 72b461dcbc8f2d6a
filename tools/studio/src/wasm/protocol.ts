// The messages that core/ takes and gives.

export interface Cart {
  code: string;
  /** Its other sections as a .p8 file, or empty. */
  data: string;
}

/** Lines and columns count from 1. A column is a code point, other than U+FE0F. */
export interface Place {
  line: number;
  column: number;
}

export interface Problem {
  message: string;
  hint?: string;
  from?: Place;
  to?: Place;
}

/** A place among the files that come with a message. */
export type Attachment = number;
export type Bytes = Uint8Array<ArrayBuffer>;

export interface Target {
  name: string;
  title: string;
  limit: number;
}

export interface Facts {
  targets: Target[];
  builtins: string[];
  glyphs: { text: string; byte: number }[];
}

export interface Controls {
  buttons: number;
  mouseX: number;
  mouseY: number;
  mouseButtons: number;
}

export interface Moment {
  tick: number;
  fps: number;
  cpu: number;
  finished: boolean;
  /** RGBA, if it has changed. */
  picture?: Attachment;
  /** 16-bit samples, unless they are silent. */
  sound?: Attachment;
}

export interface Lengths {
  written: number;
  tokens: number;
  length: number;
}

export interface Rewrite {
  rule: string;
  summary: string;
  saving: number;
  /** 0 is the whole cart. */
  line: number;
}

export interface Change {
  line: number;
  before: string;
  after: string;
}

export interface Offer extends Change {
  saving: number;
  share: number;
  applied: boolean;
  picture: Attachment;
}

export interface Minified extends Lengths {
  text: string;
  /** If the cart uses sprites, a map or sounds: the post, with those written into it. */
  withData: { text: string; length: number } | null;
  notes: string[];
  rewrites: Rewrite[];
  offers: Offer[];
}

export interface Loop {
  method: string;
  account: string;
  exact: boolean;
  /** The targets that would not take this GIF. */
  refusedBy: string[];
  gif: Attachment;
  seam: Attachment;
}

export interface Fix {
  account: string;
  changes: (Change & { speed: string })[];
  code: string;
}

export interface Point {
  x: number;
  y: number;
}

export interface Packed {
  string: string;
  code: string;
  length: number;
  cartLength: number;
  warnings: string[];
  picture: Attachment;
  /** Of a file that became a drawing. */
  lines?: Point[][];
}

interface Tool<Request, Answer, Report = never> {
  request: Request;
  answer: Answer;
  report: Report;
}

export interface Tools {
  /** It reports a moment, then waits for an Order. `patience` is in milliseconds of work. */
  play: Tool<
    { cart: Cart; resumeAt: number; patience: number },
    object,
    { moment?: Moment; printed?: string[]; warnings?: Problem[] }
  >;
  facts: Tool<object, Facts>;
  open: Tool<{ name: string }, { artwork: true } | { cart: Cart; repairs: string[] }>;
  save: Tool<{ cart: Cart; format: "p8" | "png" | "wav" }, { file: Attachment }>;
  thumbnail: Tool<{ cart: Cart }, { file: Attachment }>;
  minify: Tool<{ cart: Cart; target: string; allowedChange: number }, Minified, Lengths>;
  unminify: Tool<{ cart: Cart }, { code: string }>;
  loop: Tool<{ cart: Cart }, Loop>;
  fix: Tool<{ cart: Cart }, { fixes: Fix[]; obstacle: string }>;
  fitGif: Tool<{ cart: Cart; target: string }, { file: Attachment }>;
  pack: Tool<{ name: string; target: string; trace: boolean }, Packed>;
  draw: Tool<{ lines: Point[][]; target: string }, Packed>;
}

export interface Order extends Controls {
  ticks: number;
}

export interface Job {
  id: number;
  request: object;
  file: Bytes | undefined;
}

export type ToWorker = { module: WebAssembly.Module } | { job: Job } | { order: Order };

export interface FromWorker {
  id: number;
  files: Bytes[];
  report?: unknown;
  answer?: unknown;
  problem?: Problem;
  /** The module cannot be used again. */
  broken?: true;
}
