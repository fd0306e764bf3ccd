// How brightly each tile is lit, and the soft edge of what is in sight. It is for looks alone.

import { channels, mix } from "../art/colours.js";
import { kindSprite, terrainSprite } from "../art/sprites.js";
import { UNIT, newPen } from "../art/strokes.js";
import { blob, middleOf } from "./brushes.js";
import { SoftMask } from "./soft_mask.js";

/** @import { View } from "../view/view.js" */
/** @typedef {{ at: Point, colour: string, reach: number }} Lamp */

const FADE_MS = 60, FALLS_OFF_OVER = 11;
const GLOOM = channels("#59638f"), PLAIN_LIGHT = "#ffe0b0", WARMTH = "#ffe4bc", FIRELIGHT = "#ff9040", MOST_LAMPS = 40;

export class Light {
  /** What glows, of all that is in sight. @type {Lamp[]} */
  lamps = [];
  /** The tiles that are lit, or were a moment ago. */
  box = new DOMRect();
  #isChanging = true;

  /** @param {View} view */
  constructor(view) {
    const { width, height } = view.place;
    this.view = view;
    /** Red, green, blue and how far it is in sight, for each tile. */
    this.goal = new Float32Array(4 * width * height);
    this.now = new Float32Array(this.goal);
    this.colours = newPen(width, height);
    this.mask = new SoftMask(view.place, 0.7);
  }

  /** Works out the light for the view as it now is. */
  update() {
    const { view, goal } = this, { width, height, zone } = view.place, dark = view.layers.get("dark");
    const ambient = channels(mix("#ffffff", view.catalogue.lights?.[zone] ?? PLAIN_LIGHT, 0.5));
    for (let y = 0, index = 0; y < height; y++) {
      for (let x = 0; x < width; x++, index += 4) {
        const base = dark?.has(x, y) ? GLOOM : ambient;
        const strength = 1.08 - 0.45 * Math.min(1, Math.hypot(x - view.at[0], y - view.at[1]) / FALLS_OFF_OVER);
        for (let channel = 0; channel < 3; channel++) goal[index + channel] = base[channel] * strength;
        goal[index + 3] = view.sight.has(x, y) ? 1 : 0;
      }
    }
    this.lamps = lampsIn(view);
    for (const lamp of this.lamps) this.#shine(lamp);
    this.#isChanging = true;
  }

  /** @param {Lamp} lamp */
  #shine({ at, colour, reach }) {
    const { view, goal } = this, shade = channels(colour);
    for (let y = at[1] - reach; y <= at[1] + reach; y++) {
      for (let x = at[0] - reach; x <= at[0] + reach; x++) {
        const strength = 0.8 * (1 - Math.hypot(x - at[0], y - at[1]) / (reach + 0.5));
        if (strength <= 0 || !view.holds(x, y) || isShaded(view, at, [x, y])) continue;
        // Many lamps together come no brighter than the colour of one.
        const index = 4 * (y * view.place.width + x);
        shade.forEach((value, channel) => (goal[index + channel] += Math.max(0, value - goal[index + channel]) * strength));
      }
    }
  }

  /** Whether it is still fading. @param {number} elapsed @param {number} pace */
  advance(elapsed, pace) {
    if (!this.#isChanging) return false;
    const { now, goal } = this, { width } = this.view.place, share = pace ? 1 - Math.exp(-elapsed / (FADE_MS * pace)) : 1;
    let [left, top, right, bottom, gap] = [Infinity, Infinity, 0, 0, 0];
    for (let index = 0; index < now.length; index += 4) {
      // What was not lit takes its colour at once, so that only its edge moves.
      const colourShare = now[index + 3] < 0.02 ? 1 : share;
      for (let at = index; at < index + 3; at++) now[at] += (goal[at] - now[at]) * colourShare;
      now[index + 3] += (goal[index + 3] - now[index + 3]) * share;
      gap = Math.max(gap, Math.abs(goal[index + 3] - now[index + 3]), Math.abs(goal[index] - now[index]) / 255);
      if (now[index + 3] < 0.02) continue;
      const x = (index / 4) % width, y = Math.floor(index / 4 / width);
      [left, top, right, bottom] = [Math.min(left, x), Math.min(top, y), Math.max(right, x), Math.max(bottom, y)];
    }
    this.box = left > right ? new DOMRect() : new DOMRect(left - 1, top - 1, right - left + 3, bottom - top + 3);
    this.#isChanging = gap > 0.02;
    this.#paint();
    return this.#isChanging;
  }

  #paint() {
    const { now, box } = this, { width, height } = this.view.place;
    const colours = new ImageData(Uint8ClampedArray.from(now), width, height);
    for (let index = 3; index < now.length; index += 4) colours.data[index] = 255;
    this.colours.putImageData(colours, 0, 0);
    this.mask.shape(box, (x, y) => (this.view.holds(x, y) ? now[4 * (y * width + x) + 3] : 0));
  }

  /** Lights all that has been drawn, and then rubs out what is not in sight. @param {Pen} pen @param {Point} centre */
  apply(pen, centre) {
    const { width, height } = this.view.place;
    pen.globalCompositeOperation = "multiply";
    pen.drawImage(this.colours.canvas, 0, 0, width * UNIT, height * UNIT);
    // Multiplying can only darken, and what is near should glow.
    pen.globalCompositeOperation = "overlay";
    blob(pen, ...middleOf(centre), FALLS_OFF_OVER * UNIT, WARMTH, 0.36);
    this.mask.apply(pen);
  }
}

/** In the dark, what runs on the mains is taken to be off. @param {View} view @returns {Lamp[]} */
function lampsIn(view) {
  /** @type {Lamp[]} */
  const lamps = [];
  for (const at of view.sight.points) {
    const tile = view.terrain(...at), isLamp = tile.traits?.includes("lights");
    const colour = terrainSprite(tile).light ?? (isLamp ? PLAIN_LIGHT : "");
    if (colour && (isLamp || !view.layers.get("dark")?.has(...at))) lamps.push({ at, colour, reach: isLamp ? 4 : 1 });
  }
  for (const { at, kind } of view.entities.values()) {
    const colour = kindSprite(view.catalogue, kind).light;
    if (colour && view.sight.has(...at)) lamps.push({ at, colour, reach: 2 });
  }
  const fires = (view.layers.get("fire")?.points ?? []).map((at) => ({ at, colour: FIRELIGHT, reach: 3 }));
  return [...fires, ...lamps].sort((one, other) => other.reach - one.reach).slice(0, MOST_LAMPS);
}

/** @param {View} view @param {Point} from @param {Point} to */
function isShaded(view, [x, y], [toX, toY]) {
  const steps = Math.max(Math.abs(toX - x), Math.abs(toY - y));
  for (let step = 1; step < steps; step++) {
    if (view.terrain(Math.round(x + ((toX - x) * step) / steps), Math.round(y + ((toY - y) * step) / steps)).opaque) return true;
  }
  return false;
}
