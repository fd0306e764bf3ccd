// Every sound, as the voices that it is made of. Times are in seconds, and pitches in hertz.

/**
 * A tone that glides from one pitch to another or, with a `filter`, noise whose filter does.
 * @typedef {{
 *   wave?: OscillatorType, filter?: BiquadFilterType, pitch: number, to?: number, q?: number,
 *   gain: number, at?: number, attack?: number, length: number,
 * }} Voice
 */

/** @param {number} pitch @param {number} to @param {number} length @param {number} gain @param {Partial<Voice>} rest @returns {Voice} */
const tone = (pitch, to, length, gain, rest = {}) => ({ wave: "sine", pitch, to, length, gain, ...rest });
/** @param {BiquadFilterType} filter @param {number} pitch @param {number} to @param {number} length @param {number} gain @param {Partial<Voice>} rest @returns {Voice} */
const noise = (filter, pitch, to, length, gain, rest = {}) => ({ filter, pitch, to, length, gain, ...rest });
/** @param {number[]} pitches @param {number} gap @param {number} length @param {number} gain @param {OscillatorType} wave */
const notes = (pitches, gap, length, gain, wave = "triangle") => pitches.map((pitch, index) => tone(pitch, pitch, length, gain, { wave, at: index * gap, attack: 0.01 }));
/** A crack, a body and a thump. @param {number} bright @param {number} length @param {number} gain */
const report = (bright, length, gain) => [
  noise("highpass", 2400, 1200, 0.04, 0.5 * gain),
  noise("lowpass", bright, 220, length, gain),
  tone(170, 42, 0.6 * length, 0.7 * gain),
];

/** @type {Record<string, Voice[]>} */
export const RECIPES = {
  pistol: report(4200, 0.26, 0.5),
  heavy: report(3000, 0.5, 0.6),
  automatic: report(5200, 0.14, 0.45),
  shotgun: [...report(2200, 0.6, 0.62), ...[0.36, 0.46].map((at) => noise("bandpass", 1500, 1100, 0.06, 0.3, { at, q: 3 }))],
  rifle: [...report(7000, 0.42, 0.52), noise("bandpass", 1400, 500, 0.7, 0.16, { at: 0.06 })],
  silenced: [noise("bandpass", 1700, 500, 0.11, 0.4), tone(260, 90, 0.08, 0.1), noise("highpass", 4000, 4000, 0.03, 0.12, { at: 0.06 })],
  bow: [tone(210, 130, 0.18, 0.3, { wave: "triangle" }), noise("bandpass", 900, 3200, 0.2, 0.3, { attack: 0.04 })],
  flame: [noise("lowpass", 500, 2200, 0.5, 0.6, { attack: 0.07 }), tone(90, 60, 0.3, 0.2)],
  spell: [tone(420, 1500, 0.25, 0.16, { wave: "triangle" }), tone(630, 2300, 0.32, 0.1), noise("highpass", 3000, 8000, 0.3, 0.1)],

  soft: [noise("lowpass", 420, 200, 0.1, 0.5)],
  hard: [noise("bandpass", 1500, 900, 0.06, 0.26, { q: 2 }), tone(150, 90, 0.05, 0.08)],
  wood: [tone(210, 130, 0.08, 0.11), noise("bandpass", 700, 500, 0.06, 0.22, { q: 3 })],
  metal: [noise("bandpass", 2300, 1900, 0.06, 0.2, { q: 5 }), tone(520, 505, 0.17, 0.04), tone(1340, 1320, 0.12, 0.025)],
  wet: [noise("bandpass", 800, 2400, 0.16, 0.22, { attack: 0.02 }), tone(380, 760, 0.07, 0.04, { at: 0.05 })],
  glass: [0, 0.035, 0.08].map((at) => noise("highpass", 4200, 5500, 0.04, 0.1, { at })),
  gravel: [0, 0.04].map((at) => noise("bandpass", 1300, 1800, 0.08, 0.18, { at })),

  shatter: [noise("highpass", 2800, 6500, 0.45, 0.3), ...notes([3950, 5270, 3130, 6110, 4490], 0.055, 0.2, 0.06, "sine")],
  crash: [noise("lowpass", 1700, 260, 0.3, 0.5), ...notes([190, 140, 230], 0.06, 0.09, 0.14)],
  blast: [noise("lowpass", 1900, 70, 1.4, 0.85), tone(95, 26, 0.9, 0.55), noise("highpass", 2000, 900, 0.12, 0.2)],
  hiss: [noise("highpass", 2600, 5200, 0.7, 0.2, { attack: 0.05 })],
  swish: [noise("bandpass", 500, 1900, 0.2, 0.4, { attack: 0.07 })],
  hit: [tone(190, 70, 0.11, 0.26), noise("lowpass", 1300, 400, 0.07, 0.3)],
  hurt: [tone(130, 45, 0.26, 0.45), noise("lowpass", 900, 200, 0.16, 0.4)],
  fall: [tone(95, 45, 0.22, 0.3, { at: 0.08 }), noise("lowpass", 480, 150, 0.25, 0.45, { at: 0.08 })],
  door: [noise("bandpass", 1900, 1500, 0.04, 0.3, { q: 4 }), tone(120, 80, 0.14, 0.16, { at: 0.05 })],
  reload: [0, 0.17, 0.25].map((at, index) => noise("bandpass", 1500 + 700 * index, 1400, 0.05, 0.5, { at, q: 4 })),
  take: notes([660, 990], 0.06, 0.12, 0.1),
  voice: [tone(250, 165, 0.26, 0.07, { wave: "sawtooth", attack: 0.03 }), noise("bandpass", 950, 650, 0.26, 0.3, { q: 6, attack: 0.03 })],

  alarm: notes([880, 660, 880, 660, 880, 660], 0.19, 0.24, 0.09, "square"),
  radio: [noise("bandpass", 1900, 2100, 0.42, 0.3, { q: 2, attack: 0.02 }), ...notes([1250, 1650], 0.4, 0.08, 0.09, "sine")],
  glimpsed: notes([520, 690], 0.11, 0.22, 0.13),
  noticed: [311, 440, 622].map((pitch) => tone(pitch, pitch * 1.06, 0.55, 0.08, { wave: "sawtooth", attack: 0.012 })),
  count: [tone(980, 960, 0.14, 0.2), tone(110, 70, 0.3, 0.26)],
  ping: notes([1320, 1320], 0.14, 0.3, 0.12, "sine"),
  perk: notes([784, 1175, 1568], 0.05, 0.22, 0.07),
  freed: notes([392, 494, 587, 784], 0.09, 0.5, 0.13),
  stairs: [...[0, 1, 2, 3].map((step) => tone(150 + 22 * step, 95, 0.09, 0.2, { at: 0.11 * step })), ...[587, 880].map((pitch) => tone(pitch, pitch, 1.1, 0.08, { at: 0.5 }))],
  won: [...notes([262, 330, 392, 523, 659, 784], 0.17, 1.9, 0.13), tone(131, 131, 3, 0.16, { attack: 0.3 })],
  died: [...notes([294, 262, 233, 175], 0.42, 1.7, 0.16), tone(73, 69, 3.2, 0.22, { attack: 0.3 })],
};
