// The quiet sound under all the others. It beats faster with heat, and rises as midnight nears.

/** @import { Synthesiser } from "./synthesiser.js" */

const GLIDE_SECONDS = 0.8, ROOT = 55;

export class Bed {
  /** @param {Synthesiser} synthesiser */
  constructor({ context, input, noise }) {
    this.context = context;
    this.level = new GainNode(context, { gain: 0 });
    this.filter = new BiquadFilterNode(context, { type: "lowpass", frequency: 160 });
    this.beat = new OscillatorNode(context, { frequency: 0.15 });
    this.unease = new GainNode(context, { gain: 0 });
    const swell = new GainNode(context, { gain: 0.7 }), air = new AudioBufferSourceNode(context, { buffer: noise, loop: true });
    const drones = [ROOT, 1.503 * ROOT].map((frequency) => new OscillatorNode(context, { type: "sawtooth", frequency }));
    const clash = new OscillatorNode(context, { type: "triangle", frequency: 4.24 * ROOT });
    for (const source of [air, ...drones]) source.connect(this.filter);
    clash.connect(this.unease).connect(swell);
    this.beat.connect(new GainNode(context, { gain: 0.3 })).connect(swell.gain);
    this.filter.connect(swell).connect(this.level).connect(input);
    for (const source of [air, clash, this.beat, ...drones]) source.start();
  }

  /** Both are from 0 to 1. @param {number} heat @param {number} lateness */
  follow(heat, lateness) {
    this.#glide(this.level.gain, 0.012 + 0.012 * heat);
    this.#glide(this.filter.frequency, 160 + 260 * heat);
    this.#glide(this.beat.frequency, 0.15 + 2 * heat);
    this.#glide(this.unease.gain, 0.9 * lateness ** 3);
  }

  hush() {
    this.#glide(this.level.gain, 0);
  }

  /** @param {AudioParam} parameter @param {number} value */
  #glide(parameter, value) {
    parameter.setTargetAtTime(value, this.context.currentTime, GLIDE_SECONDS);
  }
}
