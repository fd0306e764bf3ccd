// One floor as it is drawn: its ground, light, figures and effects, from the bottom up.

import { themed } from "../art/colours.js";
import { UNIT } from "../art/strokes.js";
import { shown } from "../shown.js";
import { Actors, PLAYER } from "./actors.js";
import { blob, middleOf } from "./brushes.js";
import { Effects } from "./effects.js";
import { drawBadges, drawFigures, drawThings } from "./figures.js";
import { Ground } from "./ground.js";
import { drawLayers, hasMovingLayers } from "./layers.js";
import { Light } from "./light.js";
import { Overlays, drawStepOdds } from "./overlays.js";
import { SoftMask } from "./soft_mask.js";

/** @import { ChangedTile, View } from "../view/view.js" */
/** @import { Moment } from "../view/moments.js" */

/** Flames and ripples move for this long after a change. Then the page rests. */
const RESTLESS_MS = 4000;

export class Floor {
  /** The seconds for which flames and ripples have moved. */
  #time = 0;
  #restsAt = 0;
  #isStale = true;
  /** The known stairs that lead on. @type {Point[]} */
  waysOn = [];
  /** The corners of the box round all that has been seen. @type {Point[]} */
  extent = [];

  /** @param {View} view */
  constructor(view) {
    this.view = view;
    this.lit = new Ground(view, "lit");
    this.plan = new Ground(view, "plan");
    this.known = new SoftMask(view.place, 0.58);
    this.light = new Light(view);
    this.actors = new Actors(view);
    this.effects = new Effects(this.actors);
    this.overlays = new Overlays(view);
  }

  /** Catches up with a frame that the view already holds. @param {Moment[]} moments @param {ChangedTile[]} changed @param {number} pace */
  follow(moments, changed, pace) {
    const now = performance.now();
    for (const { at } of changed) for (const ground of [this.lit, this.plan]) ground.forget(at);
    this.actors.follow(moments, now);
    if (pace) this.effects.follow(moments, changed, now, pace);
    this.touch();
  }

  /** The view, or what the interface lays over it, has changed. */
  touch() {
    this.#isStale = true;
  }

  /** Whether anything is still moving. @param {number} now @param {number} elapsed @param {number} pace */
  advance(now, elapsed, pace) {
    const { view } = this;
    if (this.#isStale) this.#refresh(now);
    const hasRipples = shown.overlays?.noises.length || view.crew?.mates.some((one) => one.ping);
    const isRestless = Boolean(pace && now < this.#restsAt && (hasMovingLayers(view) || hasRipples));
    if (isRestless) this.#time += elapsed / 1000;
    const parts = [this.light.advance(elapsed, pace), this.actors.advance(now, elapsed, pace), this.effects.advance(now)];
    return isRestless || parts.includes(true);
  }

  /** @param {number} now */
  #refresh(now) {
    const { view } = this, { width, height } = view.place;
    [this.#isStale, this.#restsAt, this.waysOn, this.extent] = [false, now + RESTLESS_MS, view.waysOn(), view.extent()];
    this.light.update();
    // Beyond the floor's own edge there is nothing to find, so that edge stays sharp.
    this.known.shape(new DOMRect(0, 0, width, height), (x, y) => (view.number(x, y) || !view.holds(x, y) ? 1 : 0));
    this.overlays.update();
    this.actors.watch(view.entities.get(shown.overlays?.target ?? -1)?.at);
  }

  /** On a clear canvas. `box` is the tiles that it holds. @param {Pen} pen @param {DOMRect} box @param {number} pixels @param {number} now */
  draw(pen, box, pixels, now) {
    const { view, light } = this, lit = overlap(box, light.box), time = this.#time;
    pen.save();
    pen.beginPath();
    pen.rect(lit.x * UNIT, lit.y * UNIT, lit.width * UNIT, lit.height * UNIT);
    pen.clip();
    pen.fillStyle = themed("night");
    pen.fill();
    this.lit.draw(pen, lit, pixels);
    drawLayers(pen, view, "ground", time);
    light.apply(pen, this.actors.all.get(PLAYER)?.at ?? view.at);
    pen.restore();
    pen.globalCompositeOperation = "destination-over";
    this.plan.draw(pen, box, pixels);
    this.known.apply(pen);
    pen.globalCompositeOperation = "lighter";
    for (const { at, colour, reach } of light.lamps) blob(pen, ...middleOf(at), (0.7 + 0.35 * reach) * UNIT, colour, 0.3 / (1 + light.lamps.length / 5));
    pen.globalCompositeOperation = "source-over";
    this.overlays.drawUnderFigures(pen, pixels);
    drawLayers(pen, view, "hazard", time);
    drawThings(pen, view, pixels);
    drawLayers(pen, view, "air", time);
    drawFigures(pen, this.actors, pixels, now);
    this.overlays.drawOverFigures(pen, time);
    drawStepOdds(pen, view);
    drawBadges(pen, this.actors);
    this.effects.draw(pen, now);
  }
}

/** @param {DOMRect} one @param {DOMRect} other */
function overlap(one, other) {
  const [left, top] = [Math.max(one.left, other.left), Math.max(one.top, other.top)];
  return new DOMRect(left, top, Math.max(0, Math.min(one.right, other.right) - left), Math.max(0, Math.min(one.bottom, other.bottom) - top));
}
