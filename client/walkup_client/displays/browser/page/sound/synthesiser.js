// Makes the recipes heard. It works the same in real time and into a file.

import { RECIPES } from "./recipes.js";

const SILENCE = 0.0005, NOISE_SECONDS = 2, ECHO_SECONDS = 0.7;

export class Synthesiser {
  /** @param {BaseAudioContext} context */
  constructor(context) {
    this.context = context;
    this.noise = noiseBuffer(context, NOISE_SECONDS, () => 1);
    this.volume = new GainNode(context);
    // Many sounds at once are held under full scale.
    this.input = new DynamicsCompressorNode(context, { threshold: -12, knee: 6, ratio: 16, attack: 0.001, release: 0.15 });
    this.input.connect(new GainNode(context, { gain: 0.7 })).connect(this.volume).connect(context.destination);
    this.echo = new ConvolverNode(context, { buffer: noiseBuffer(context, ECHO_SECONDS, (part) => (1 - part) ** 4) });
    this.echo.connect(new GainNode(context, { gain: 0.22 })).connect(this.input);
  }

  /** `pan` is from -1, the left, to 1. What is `muffled` comes through a wall. @param {string} name */
  play(name, { delay = 0, gain = 1, pan = 0, muffled = false, detune = 0 } = {}) {
    const { context } = this, start = context.currentTime + delay;
    const input = new BiquadFilterNode(context, { type: "lowpass", frequency: muffled ? 1100 : 16000 });
    const output = input.connect(new GainNode(context, { gain })).connect(new StereoPannerNode(context, { pan }));
    for (const next of [this.input, this.echo]) output.connect(next);
    for (const voice of RECIPES[name] ?? []) this.#sound(voice, start + (voice.at ?? 0), detune).connect(input);
  }

  /** @param {import("./recipes.js").Voice} voice @param {number} start @param {number} detune */
  #sound({ wave, filter, pitch, to = pitch, q = 0.7, gain, attack = 0.002, length }, start, detune) {
    const { context } = this, envelope = new GainNode(context, { gain: 0 }), end = start + attack + length;
    const tuned = filter ? new BiquadFilterNode(context, { type: filter, Q: q, detune }) : new OscillatorNode(context, { type: wave, detune });
    const source = tuned instanceof OscillatorNode ? tuned : new AudioBufferSourceNode(context, { buffer: this.noise, loop: true });
    if (source !== tuned) source.connect(tuned);
    tuned.frequency.setValueAtTime(pitch, start).exponentialRampToValueAtTime(to, end);
    envelope.gain.setValueAtTime(0, start).linearRampToValueAtTime(gain, start + attack).exponentialRampToValueAtTime(SILENCE, end);
    source.start(start);
    source.stop(end);
    return tuned.connect(envelope);
  }
}

/** The same every time, so that a sound's level can be measured. @param {BaseAudioContext} context @param {number} seconds @param {(part: number) => number} loudness */
function noiseBuffer(context, seconds, loudness) {
  const buffer = context.createBuffer(1, Math.round(seconds * context.sampleRate), context.sampleRate), samples = buffer.getChannelData(0);
  for (let index = 0, state = 1; index < samples.length; index++) {
    state = (Math.imul(state, 1664525) + 1013904223) | 0;
    samples[index] = (state / 2 ** 31) * loudness(index / samples.length);
  }
  return buffer;
}
