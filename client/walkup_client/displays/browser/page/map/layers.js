// What lies over the terrain: stains, water, fire, smoke and marked tiles. `time` is in seconds.

import { INK, faded, mix, themed } from "../art/colours.js";
import { UNIT, paintGlyph } from "../art/strokes.js";
import { shown } from "../shown.js";
import { scatter } from "../view/areas.js";
import { TURN, blob, disc, line, middleOf, ring } from "./brushes.js";

/** @import { View } from "../view/view.js" */
/** @typedef {(pen: Pen, at: Point, time: number, layer: Wire.Layer) => void} Painter */
/** @typedef {"ground" | "hazard" | "air"} Height */

/** A number from -1 to 1, for a tile. @param {Point} at @param {number} salt */
const jitter = (at, salt) => 2 * scatter(...at, salt) - 1;

/** @type {Painter} */
function scorch(pen, at) {
  const [x, y] = middleOf(at);
  blob(pen, x + 4 * jitter(at, 1), y + 4 * jitter(at, 2), 42, "#0c0806", 0.34 + 0.14 * jitter(at, 3));
}

/** @type {Painter} */
function blood(pen, at, _, { look }) {
  const [x, y] = middleOf(at), colour = mix(look.colour, INK, 0.35);
  for (let drop = 0; drop < 7; drop++) {
    const spread = 3 + drop * 1.7;
    disc(pen, x + spread * jitter(at, drop), y + spread * jitter(at, drop + 9), 5.5 / (1 + drop * 0.6), colour);
  }
}

/** @type {Painter} */
function wet(pen, at, time, { look }) {
  const [x, y] = middleOf(at), phase = (time * 0.5 + scatter(...at)) % 1;
  blob(pen, x, y, 38, look.colour, 0.42);
  ring(pen, x + 7 * jitter(at, 1), y + 7 * jitter(at, 2), 2 + 8 * phase, faded("#e0f0ff", 0.5 * (1 - phase)), 0.8);
}

/** Holes and cracks. @type {Painter} */
function worn(pen, at) {
  const [x, y] = middleOf(at);
  line(pen, [[x - 11, y - 5], [x - 4, y - 1], [x - 1, y - 6], [x + 4, y + 3], [x + 11, y + 1]], faded(INK, 0.75), 1.2);
  for (let hole = 0; hole < 4; hole++) disc(pen, x + 10 * jitter(at, hole), y + 9 * jitter(at, hole + 5), 1.4, INK);
}

/** @type {Painter} */
function sprinkler(pen, at, _, { look }) {
  const [x, y] = middleOf(at);
  ring(pen, x, y, 4, faded(look.colour, 0.8), 1);
  disc(pen, x, y, 1.3, look.colour);
}

/** @type {Painter} */
function smoke(pen, at, time, { look }) {
  const [x, y] = middleOf(at);
  blob(pen, x, y, 42, mix(look.colour, INK, 0.4), 0.7);
  for (const puff of [0, 1, 2]) {
    const angle = time * 0.45 + TURN * (scatter(...at) + puff / 3), far = 9 + 3 * jitter(at, puff);
    blob(pen, x + far * Math.cos(angle), y + far * Math.sin(angle), 17 + 5 * jitter(at, puff + 3), puff ? look.colour : "#d0d4dc", 0.55);
  }
}

/** @type {Painter} */
function live(pen, at, time, { look }) {
  const [x, y] = middleOf(at), flicker = Math.floor(time * 9);
  pen.globalCompositeOperation = "lighter";
  blob(pen, x, y, 26, "#4090ff", 0.55);
  line(pen, [-13, -6, 0, 6, 13].map((dx) => [x + dx, y + 9 * jitter(at, flicker + dx)]), look.colour, 1.3);
  pen.globalCompositeOperation = "source-over";
}

const FLAME = new Path2D("M0 0C-7 0 -8 -7 -4 -12C-2 -15 -1 -17 0 -22C3 -16 7 -12 7 -6C7 -2 4 0 0 0z");

/** @type {Painter} */
function fire(pen, at, time) {
  const [x, y] = middleOf(at);
  blob(pen, x, y + 3, 30, "#a02000", 0.85);
  for (const [tongue, dx, dy, usual] of [[0, -9, 3, 0.75], [1, 9, 6, 0.8], [2, 0, 14, 1.1]]) {
    const size = usual * (1 + 0.28 * jitter(at, tongue + 10)), sway = Math.sin(time * (7 + tongue) + TURN * scatter(...at, tongue));
    pen.save();
    pen.transform(size, 0, 0.16 * sway, size * (1 + 0.16 * sway), x + dx + 4 * jitter(at, tongue + 4), y + dy + 2 * jitter(at, tongue + 14));
    for (const [colour, scale] of /** @type {const} */ ([["#f04814", 1], ["#ffa428", 0.72], ["#fff0a0", 0.55]])) {
      pen.scale(scale, scale);
      pen.fillStyle = colour;
      pen.fill(FLAME);
    }
    pen.restore();
  }
  const rise = (time * 0.9 + scatter(...at, 7)) % 1;
  disc(pen, x + 11 * jitter(at, 8), y - 26 * rise, 1.1 * (1 - rise), "#ffd070");
}

/** Solid red is kept for this: a tile that is about to be hit. @type {Painter} */
function marked(pen, at, time) {
  const [x, y] = middleOf(at);
  pen.beginPath();
  pen.roundRect(x - 15, y - 15, 30, 30, 3);
  [pen.fillStyle, pen.strokeStyle, pen.lineWidth] = [faded(themed("harm"), 0.68 + 0.1 * Math.sin(time * 5)), "#ffffff90", 0.8];
  pen.fill();
  pen.stroke();
  for (const slope of [6, -6]) line(pen, [[x - 6, y - slope], [x + 6, y + slope]], "#ffffff", 2.2);
}

/** One that only some pack has. @type {Painter} */
function other(pen, [x, y], _, { look, background }) {
  pen.save();
  pen.translate(x * UNIT, y * UNIT);
  pen.fillStyle = faded(background || look.colour, background ? 0.6 : 0.2);
  pen.fillRect(0, 0, UNIT, UNIT);
  paintGlyph(pen, { text: look.glyph, colour: look.colour, size: 15 });
  pen.restore();
}

/** @type {Record<string, Painter>} */
const PAINTERS = { scorch, blood, wet, worn, sprinkler, smoke, live, fire, marked };
const MOVING = ["wet", "smoke", "live", "fire", "marked"];

/** @param {View} view */
export const hasMovingLayers = (view) => MOVING.some((name) => view.layers.has(name));

/** Darkness is no stain: the light shows it. @param {Pen} pen @param {View} view @param {Height} height @param {number} time */
export function drawLayers(pen, view, height, time) {
  for (const [name, layer] of Object.entries(view.catalogue.layers ?? {})) {
    const isHidden = name === "dark" || (name === "blood" && !shown.settings?.blood);
    if (isHidden || height !== (layer.opaque ? "air" : layer.hazard ? "hazard" : "ground")) continue;
    const painter = Object.hasOwn(PAINTERS, name) ? PAINTERS[name] : other;
    for (const at of view.layers.get(name)?.points ?? []) painter(pen, at, time, layer);
  }
}
