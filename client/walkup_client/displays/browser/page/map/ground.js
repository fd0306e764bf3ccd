// The terrain as ready-made images, each of a square of tiles, so that a frame only has to place them.

import { edition, terrainSprite } from "../art/sprites.js";
import { UNIT, newPen } from "../art/strokes.js";
import { keyOf } from "../view/areas.js";
import { REACH } from "./surroundings.js";
import { drawLit, drawPlan } from "./terrain.js";

/** @import { View } from "../view/view.js" */

const SIDE = 6, BLOCK_REACH = 12, MOST_PIXELS = 12e6;

export class Ground {
  /** The most lately used come last. Null is a square that has not been seen. @type {Map<number, HTMLCanvasElement | null>} */
  #squares = new Map();
  #pixels = 0;
  #edition = 0;
  #draw;

  /** @param {View} view @param {"lit" | "plan"} manner */
  constructor(view, manner) {
    this.view = view;
    this.#draw = manner === "lit" ? drawLit : drawPlan;
  }

  /** A tile has changed. @param {Point} at */
  forget([x, y]) {
    const reach = terrainSprite(this.view.terrain(x, y)).block?.length ? BLOCK_REACH : REACH;
    for (let row = Math.floor((y - reach) / SIDE); row * SIDE <= y + reach; row++) {
      for (let column = Math.floor((x - reach) / SIDE); column * SIDE <= x + reach; column++) this.#squares.delete(keyOf(column, row));
    }
  }

  /**
   * Draws the tiles within a box. Each image is placed on whole pixels, so that no seam shows.
   * @param {Pen} pen @param {DOMRect} box @param {number} pixels
   */
  draw(pen, box, pixels) {
    if (pixels !== this.#pixels || edition !== this.#edition) this.#squares.clear();
    [this.#pixels, this.#edition] = [pixels, edition];
    const { a: scale, e: left, f: top } = pen.getTransform(), { width, height } = this.view.place;
    const place = (/** @type {number} */ origin, /** @type {number} */ index) => Math.round(origin + index * SIDE * UNIT * scale);
    let drawn = 0;
    pen.save();
    pen.resetTransform();
    for (let row = Math.max(0, Math.floor(box.top / SIDE)); row * SIDE < Math.min(height, box.bottom); row++) {
      for (let column = Math.max(0, Math.floor(box.left / SIDE)); column * SIDE < Math.min(width, box.right); column++) {
        const image = this.#square(column, row, pixels), [x, y] = [place(left, column), place(top, row)];
        if (image) pen.drawImage(image, x, y, place(left, column + 1) - x, place(top, row + 1) - y);
        drawn++;
      }
    }
    pen.restore();
    const most = Math.max(drawn, MOST_PIXELS / (SIDE * pixels) ** 2);
    for (const key of this.#squares.keys()) if (this.#squares.size > most) this.#squares.delete(key);
  }

  /** @param {number} column @param {number} row @param {number} pixels */
  #square(column, row, pixels) {
    const key = keyOf(column, row), kept = this.#squares.get(key);
    const image = kept === undefined ? this.#painted(column * SIDE, row * SIDE, pixels) : kept;
    this.#squares.delete(key);
    this.#squares.set(key, image);
    return image;
  }

  /** The tiles round its edge are drawn too, for the shadows that they cast. @param {number} left @param {number} top @param {number} pixels */
  #painted(left, top, pixels) {
    /** @type {Point[]} */
    const tiles = [];
    for (let y = top - 1; y <= top + SIDE; y++) {
      for (let x = left - 1; x <= left + SIDE; x++) if (this.view.number(x, y)) tiles.push([x, y]);
    }
    if (!tiles.length) return null;
    const pen = newPen(SIDE * pixels);
    pen.setTransform(pixels / UNIT, 0, 0, pixels / UNIT, -left * pixels, -top * pixels);
    this.#draw({ pen, view: this.view, pixels, box: new DOMRect(left - 1, top - 1, SIDE + 2, SIDE + 2), tiles });
    return pen.canvas;
  }
}
