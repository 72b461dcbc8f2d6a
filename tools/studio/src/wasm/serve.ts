// The worker's side: it hands each job to a module, and passes on what that sends.
import type { Bytes, FromWorker, Job, ToWorker } from "./protocol";

interface Instance {
  HEAPU8: Uint8Array;
  _malloc(size: number): number;
  _free(address: number): void;
  _studio_handle(json: number, file: number, fileSize: number): void;
}

export type Factory = (settings: {
  host: {
    attach(bytes: Bytes): number;
    send(json: string): void;
    receive(wake: (json: string) => void): void;
  };
  instantiateWasm(
    imports: WebAssembly.Imports,
    done: (instance: WebAssembly.Instance) => void,
  ): object;
}) => Promise<Instance>;

export function serve(create: Factory): void {
  let ready: Promise<Instance> | undefined;
  let id = 0;
  let files: Bytes[] = [];
  let wake: ((json: string) => void) | undefined;
  let borrowed: number[] = [];

  function post(message: Partial<FromWorker>): void {
    postMessage({ ...message, id, files }, { transfer: files.map((file) => file.buffer) });
    files = [];
  }

  function resume(order: object | null): void {
    const waiting = wake;
    wake = undefined;
    waiting?.(JSON.stringify(order));
  }

  function start(instance: Instance, job: Job): void {
    resume(null);
    for (const address of borrowed) instance._free(address);
    id = job.id;
    post({});
    const lend = (bytes: Uint8Array) => {
      const address = instance._malloc(bytes.length + 1);
      instance.HEAPU8.set(bytes, address);
      instance.HEAPU8[address + bytes.length] = 0;
      return address;
    };
    const json = lend(new TextEncoder().encode(JSON.stringify(job.request)));
    const file = lend(job.file ?? new Uint8Array());
    borrowed = [json, file];
    instance._studio_handle(json, file, job.file?.length ?? 0);
  }

  function load(module: WebAssembly.Module): Promise<Instance> {
    return create({
      host: {
        attach: (bytes) => files.push(bytes) - 1,
        send: (json) => post(JSON.parse(json)),
        receive(callback) {
          wake = callback;
        },
      },
      instantiateWasm(imports, done) {
        done(new WebAssembly.Instance(module, imports));
        return {};
      },
    });
  }

  addEventListener("message", async ({ data }: MessageEvent<ToWorker>) => {
    try {
      if ("module" in data) ready = load(data.module);
      const instance = await ready;
      if (instance && "job" in data) start(instance, data.job);
      if ("order" in data) resume(data.order);
    } catch (error) {
      if ("job" in data) id = data.job.id;
      post({ broken: true, problem: { message: `the browser could not run this (${error})` } });
    }
  });
}
