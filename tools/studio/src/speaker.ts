import type { Bytes } from "./wasm/protocol";

const RATE = 22_050;
const LEAD = 0.06 * RATE;
const MOST_LEAD = 0.3 * RATE;

export class Speaker {
  muted = false;
  private context: AudioContext | undefined;
  /** In samples, so that one stretch follows another without a click. */
  private end = 0;

  play(bytes: Bytes): void {
    // Browsers allow sound only once the page has been touched.
    if (this.muted || !navigator.userActivation.hasBeenActive) return;
    this.context ??= new AudioContext({ sampleRate: RATE });
    const { context } = this;
    if (context.state !== "running") void context.resume();

    const now = context.currentTime * RATE;
    if (this.end < now) this.end = Math.round(now + LEAD);
    if (this.end > now + MOST_LEAD || bytes.length === 0) return;
    const samples = Float32Array.from(new Int16Array(bytes.buffer), (sample) => sample / 32768);
    const buffer = context.createBuffer(1, samples.length, RATE);
    buffer.copyToChannel(samples, 0);
    const source = new AudioBufferSourceNode(context, { buffer });
    source.connect(context.destination);
    source.start(this.end / RATE);
    this.end += samples.length;
  }
}
