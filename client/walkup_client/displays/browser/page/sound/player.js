// Plays the game's sounds, each from its direction. Nothing is made until the visitor has pressed something.

import { shown, watch } from "../shown.js";
import { Bed } from "./bed.js";
import { Synthesiser } from "./synthesiser.js";

/** @import { View } from "../view/view.js" */
/** @import { Cue } from "./cues.js" */

const FULLY_ASIDE = 8, HALF_AS_LOUD_AT = 9, LEAST_GAP_MS = 90, WOBBLE_CENTS = 70;
/** These are tunes, which must not wobble. */
const TUNED = ["won", "died", "freed", "perk", "alarm", "stairs", "take", "ping", "count"];

export class Player {
  /** @type {{ context: AudioContext, synthesiser: Synthesiser, bed: Bed } | undefined} */
  audio;
  /** When each sound last began. @type {Map<string, number>} */
  #began = new Map();
  /** @type {View | undefined} */
  #view;
  #hasPressed = false;

  constructor() {
    for (const gesture of ["pointerup", "keydown"]) addEventListener(gesture, () => this.#adjust(true));
    document.addEventListener("visibilitychange", () => this.#adjust());
    watch(["settings", "clicks"], () => this.#adjust());
  }

  #adjust(isGesture = false) {
    const { volume = 0, mute = true } = shown.settings ?? {}, isWanted = volume > 0 && !mute && !document.hidden;
    this.#hasPressed ||= isGesture;
    if (isWanted && this.#hasPressed && !this.audio) {
      const context = new AudioContext(), synthesiser = new Synthesiser(context);
      this.audio = { context, synthesiser, bed: new Bed(synthesiser) };
    }
    if (!this.audio) return;
    this.audio.synthesiser.volume.gain.value = (volume / 100) ** 1.5;
    void this.audio.context[isWanted ? "resume" : "suspend"]();
    this.follow(this.#view);
  }

  /** Keeps the bed in step with heat and the clock. @param {View | undefined} view */
  follow(view) {
    this.#view = view;
    const { heat = 0, clock } = view?.tally ?? {}, top = view?.catalogue.figures?.top_heat || 1;
    if (!view || view.summary || !shown.clicks) this.audio?.bed.hush();
    else this.audio?.bed.follow(Math.min(1, heat / top), clock ? Math.min(1, Math.max(0, 1 - clock.minutes / clock.budget)) : 0);
  }

  /** @param {Cue[]} cues @param {Point} listener */
  play(cues, [x, y]) {
    if (this.audio?.context.state !== "running") return;
    for (const { name, delay = 0, at = [x, y], gain = 1, muffled } of cues) {
      const begins = performance.now() + delay, far = Math.hypot(at[0] - x, at[1] - y);
      // A standing order's steps come faster than feet could fall.
      if (Math.abs(begins - (this.#began.get(name) ?? -Infinity)) < LEAST_GAP_MS / (delay ? 3 : 1)) continue;
      this.#began.set(name, begins);
      this.audio.synthesiser.play(name, {
        delay: delay / 1000,
        gain: gain / (1 + far / HALF_AS_LOUD_AT),
        pan: 0.85 * Math.max(-1, Math.min(1, (at[0] - x) / FULLY_ASIDE)),
        muffled,
        detune: TUNED.includes(name) ? 0 : WOBBLE_CENTS * (2 * Math.random() - 1),
      });
    }
  }
}
