// What flashes, flies and shakes when something happens. None of it holds up a key.

import { faded, mix, themed } from "../art/colours.js";
import { iconImage, kindSprite, stamp, terrainSprite } from "../art/sprites.js";
import { UNIT } from "../art/strokes.js";
import { shown } from "../shown.js";
import { Tiles, angleTo, scatter } from "../view/areas.js";
import { PLAYER } from "./actors.js";
import { TURN, blob, label, line, middleOf, ring } from "./brushes.js";

/** @import { ChangedTile } from "../view/view.js" */
/** @import { Actors } from "./actors.js" */
/** @import { Moment } from "../view/moments.js" */
/** @typedef {{ start: number, length: number, shake: number, draw: (pen: Pen, part: number) => void }} Effect */

const MOST = 160, SPARK = "#ffe090", GLASS = "#c8f0ff", BLOOD = "#a01824", ICON_PIXELS = 64;

export class Effects {
  /** @type {Effect[]} */
  #all = [];
  #start = 0;
  #pace = 1;
  #salt = 0;

  /** @param {Actors} actors */
  constructor(actors) {
    this.actors = actors;
    this.view = actors.view;
  }

  /**
   * Whatever an earlier frame has yet to show begins now.
   * @param {Moment[]} moments @param {ChangedTile[]} changed @param {number} now @param {number} pace
   */
  follow(moments, changed, now, pace) {
    for (const effect of this.#all) effect.start = Math.min(effect.start, now);
    [this.#pace, this.#start] = [pace, now];
    for (const { event, delay } of moments) {
      this.#start = now + delay;
      this.#play(event);
    }
    for (const { at, was } of changed) {
      const isBroken = was.traits?.some((one) => ["shatters", "wears", "breaches"].includes(one)) && !was.opens && !was.closes;
      if (isBroken && this.view.sight.has(...at)) this.#chips(at, was.traits?.includes("shatters") ? GLASS : colourOf(was), 18, 34);
    }
    this.#all = this.#all.slice(-MOST);
  }

  /** @param {GameEvent} event */
  #play(event) {
    if (event.type === "shot") this.#shot(event);
    else if (event.type === "hurt") this.#hurt(event);
    else if (event.type === "burst") this.#burst(event);
    else if (event.type === "thrown") this.#thrown(event);
    else if (event.type === "fell") this.#wave(event.at, "#ffffff", 22);
    else if (event.type === "heard") this.#wave(event.near, themed("ripple"), 70);
    else if (event.type === "note" && event.id === "you_triggered") this.#wave(this.view.at, "#ffd860", 30);
  }

  /** @param {number} length @param {Effect["draw"]} draw */
  #add(length, draw, { shake = 0, delay = 0 } = {}) {
    this.#all.push({ start: this.#start + delay * this.#pace, length: length * this.#pace, shake, draw });
  }

  /** @param {Wire.Shot} shot */
  #shot({ source, to, hit }) {
    const angle = angleTo(source, to), [dx, dy] = [Math.cos(angle), Math.sin(angle)], [fromX, fromY] = middleOf(source);
    const wide = hit ? 0 : 22 * (scatter(...to, this.#salt++) - 0.5), [x, y] = [fromX + 20 * dx, fromY + 20 * dy];
    const [endX, endY] = [middleOf(to)[0] - wide * dy, middleOf(to)[1] + wide * dx];
    /** @param {number} part @returns {Point} */
    const along = (part) => [x + (endX - x) * Math.min(1, part), y + (endY - y) * Math.min(1, part)];
    this.#add(260, (pen, part) => {
      const flash = Math.max(0, 1 - 1.7 * part);
      pen.globalCompositeOperation = "lighter";
      line(pen, [[x, y], along(3 * part)], faded("#ffc878", 0.55 * (1 - part)), 1.4);
      if (part < 0.45) line(pen, [along(Math.max(0, 3 * part - 0.35)), along(3 * part)], "#fff4d0", 2);
      blob(pen, x, y, 70, "#ff9838", 0.45 * flash);
      blob(pen, x + 3 * dx, y + 3 * dy, 12, "#fff0c0", 1.5 * flash);
      if (flash) line(pen, [[x, y], [x + 15 * flash * dx, y + 15 * flash * dy]], "#fff8e0", 4.5 * flash);
      pen.globalCompositeOperation = "source-over";
    }, { shake: 0.8 });
    const tile = this.view.terrain(...to);
    if (!hit) this.#chips(to, tile.cover ? colourOf(tile) : SPARK, tile.cover ? 10 : 5, 22, 80);
  }

  /** @param {Wire.Hurt} hurt */
  #hurt({ id, at, amount }) {
    const [x, y] = middleOf(at), drift = 20 * (scatter(...at, this.#salt++) - 0.5), colour = id === PLAYER ? themed("alert") : "#ffffff";
    const isMachine = this.view.catalogue.kinds[this.actors.all.get(id)?.kind ?? ""]?.traits?.includes("machine");
    this.#chips(at, shown.settings?.blood && !isMachine ? BLOOD : SPARK, 8, 22);
    this.#add(900, (pen, part) => {
      pen.globalAlpha = Math.min(1, 3 * (1 - part));
      label(pen, `−${amount}`, x + drift * (0.5 + part), y - 12 - 22 * Math.sqrt(part), colour, 14);
      pen.globalAlpha = 1;
    });
    if (id === PLAYER) this.#add(220, () => {}, { shake: 2.5 });
  }

  /** @param {Wire.Thrown} thrown */
  #thrown({ kind, source, to }) {
    const [x, y] = middleOf(source), [endX, endY] = middleOf(to), { catalogue } = this.view;
    if (!Object.hasOwn(catalogue.kinds, kind)) return;
    this.#add(240, (pen, part) => {
      const height = Math.sin(Math.PI * part);
      pen.save();
      pen.translate(x + (endX - x) * part, y + (endY - y) * part - 22 * height);
      pen.rotate(TURN * part);
      pen.scale(0.7 + 0.4 * height, 0.7 + 0.4 * height);
      stamp(pen, iconImage(kindSprite(catalogue, kind), ICON_PIXELS), -UNIT / 2, -UNIT / 2);
      pen.restore();
    });
  }

  /** @param {Wire.Burst} burst */
  #burst({ kind, area }) {
    const { points } = Tiles.of(area), { look, blast } = this.view.catalogue.kinds[kind] ?? {};
    const isViolent = Boolean(blast?.damage), colour = isViolent ? "#ff8020" : look?.colour || "#90c8ff";
    this.#add(560, (pen, part) => {
      for (const at of points) {
        const [x, y] = middleOf(at), size = 26 + 14 * Math.sqrt(part) * (0.5 + scatter(...at));
        if (isViolent) blob(pen, x, y - 10 * part, size, "#28221e", Math.sin(Math.PI * part) * 0.6);
        pen.globalCompositeOperation = "lighter";
        blob(pen, x, y, size, colour, 0.8 * (1 - part) ** 2);
        blob(pen, x, y, size * 0.7, "#fff0c0", 0.7 - 3 * part);
        pen.globalCompositeOperation = "source-over";
      }
    }, { shake: isViolent ? 7 : 0 });
    if (isViolent && points.length) this.#chips(points[points.length >> 1], SPARK, 26, 80);
  }

  /** @param {Point} at @param {string} colour @param {number} reach */
  #wave(at, colour, reach) {
    this.#add(480, (pen, part) => ring(pen, ...middleOf(at), 8 + reach * Math.sqrt(part), faded(colour, 0.8 * (1 - part)), 1.6));
  }

  /** Splinters, shards, sparks or drops. @param {Point} at @param {string} colour @param {number} count @param {number} reach */
  #chips(at, colour, count, reach, delay = 0) {
    const [x, y] = middleOf(at), salt = this.#salt++;
    this.#add(520, (pen, part) => {
      pen.fillStyle = faded(colour, Math.min(1, 2.5 * (1 - part)));
      for (let chip = 0; chip < count; chip++) {
        const angle = TURN * scatter(chip, salt), far = reach * (0.3 + 0.7 * scatter(chip, salt, 1)) * (1 - (1 - part) ** 3);
        const size = 1.2 + 2 * scatter(chip, salt, 2);
        pen.fillRect(x + far * Math.cos(angle), y + far * Math.sin(angle), size, size * 0.7);
      }
    }, { delay });
  }

  /** Whether any is under way or yet to come. @param {number} now */
  advance(now) {
    this.#all = this.#all.filter((one) => now < one.start + one.length);
    return this.#all.length > 0;
  }

  /** How far the whole map is thrown, in units. @param {number} now @returns {Point} */
  shake(now) {
    const strength = Math.max(0, ...this.#all.map((one) => (now < one.start ? 0 : one.shake * (1 - (now - one.start) / one.length) ** 2)));
    return [strength * Math.sin(now * 0.11), strength * Math.cos(now * 0.083)];
  }

  /** @param {Pen} pen @param {number} now */
  draw(pen, now) {
    for (const { start, length, draw } of this.#all) if (now >= start) draw(pen, (now - start) / length);
  }
}

/** @param {Wire.Terrain} tile */
const colourOf = (tile) => mix(terrainSprite(tile).side ?? tile.look.colour, "#ffffff", 0.3);
