// The page's side: a worker that does one job at a time, and gives it up for the next.
import type { Attachment, Bytes, FromWorker, Job, Order, Problem, Tools } from "./protocol";

export type ModuleName = "player" | "tools";
export type WithFiles<T> = T & { bytes(place: Attachment): Bytes };

export class Refusal extends Error {
  constructor(readonly problem: Problem) {
    super(problem.message);
  }
}

interface Extras<Name extends keyof Tools> {
  file?: Bytes;
  onReport?(report: WithFiles<Tools[Name]["report"]>): void;
}

// Workers come and go, but each module is compiled only once.
const compiled = new Map<ModuleName, Promise<WebAssembly.Module>>();

function compile(name: ModuleName): Promise<WebAssembly.Module> {
  const module =
    compiled.get(name) ??
    fetch(`${name}.wasm`).then(async (response) => {
      if (!response.ok) throw new Error(`${name}.wasm could not be loaded`);
      return WebAssembly.compile(await response.arrayBuffer());
    });
  compiled.set(name, module);
  return module;
}

export class Runner {
  private worker: Worker | undefined;
  private listener: ((message: FromWorker) => void) | undefined;
  private latest = 0;
  private running = 0;
  private watchdog: ReturnType<typeof setTimeout> | undefined;

  /** A busy worker gets `grace` milliseconds to take up a new job before it is replaced. */
  constructor(
    private readonly name: ModuleName = "tools",
    private readonly grace = 0,
  ) {}

  /** Rejects with a Refusal. If another job takes its place, it never settles. */
  async ask<Name extends keyof Tools>(
    tool: Name,
    request: Tools[Name]["request"],
    { file, onReport }: Extras<Name> = {},
  ): Promise<WithFiles<Tools[Name]["answer"]>> {
    const job: Job = { id: ++this.latest, request: { tool, ...request }, file };
    const module = await compile(this.name);
    return new Promise((resolve, reject) => {
      if (job.id !== this.latest) return;
      this.listener = ({ report, answer, problem, files }) => {
        const bytes = (place: Attachment) => files[place] ?? new Uint8Array();
        if (report) onReport?.({ ...report, bytes } as WithFiles<Tools[Name]["report"]>);
        if (answer) resolve({ ...answer, bytes } as WithFiles<Tools[Name]["answer"]>);
        if (problem) reject(new Refusal(problem));
      };
      this.submit(module, job);
    });
  }

  order(order: Order): void {
    this.worker?.postMessage({ order });
  }

  cancel(): void {
    if (this.running || this.listener) this.close();
    ++this.latest;
  }

  close(): void {
    clearTimeout(this.watchdog);
    this.worker?.terminate();
    this.worker = this.listener = undefined;
    this.running = 0;
  }

  private submit(module: WebAssembly.Module, job: Job): void {
    this.worker ??= this.spawn(module);
    this.worker.postMessage({ job });
    clearTimeout(this.watchdog);
    if (!this.running) return;
    this.watchdog = setTimeout(() => {
      const listener = this.listener;
      this.close();
      this.listener = listener;
      this.submit(module, job);
    }, this.grace);
  }

  private spawn(module: WebAssembly.Module): Worker {
    const worker = new Worker(`${this.name}-worker.js`, { type: "module" });
    worker.postMessage({ module });
    worker.onmessage = ({ data }: MessageEvent<FromWorker>) => {
      if (worker === this.worker) this.hear(data);
    };
    worker.onerror = () => {
      const problem = { message: "the studio's worker could not be started" };
      if (worker === this.worker) this.hear({ id: this.latest, files: [], problem, broken: true });
    };
    return worker;
  }

  private hear(message: FromWorker): void {
    const ended = message.answer || message.problem;
    const listener = message.id === this.latest ? this.listener : undefined;
    this.running = ended ? 0 : message.id;
    if (listener) clearTimeout(this.watchdog);
    if (listener && ended) this.listener = undefined;
    if (listener && message.broken) this.close();
    listener?.(message);
  }
}

/** For a job that nothing should cancel. */
export async function askOnce<Name extends keyof Tools>(
  tool: Name,
  request: Tools[Name]["request"],
  extras: Extras<Name> = {},
): Promise<WithFiles<Tools[Name]["answer"]>> {
  const runner = new Runner();
  try {
    return await runner.ask(tool, request, extras);
  } finally {
    runner.close();
  }
}
