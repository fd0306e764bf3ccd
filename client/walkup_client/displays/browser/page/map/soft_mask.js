// Keeps some tiles of what has been drawn, and rubs out the rest, with a soft edge between.

import { UNIT, newPen } from "../art/strokes.js";

const FINENESS = 4;

export class SoftMask {
  #pen;

  /** What lies between a tile that is kept and one that is not goes to nothing at `cut`, a share of the way. @param {Wire.Place} place @param {number} cut */
  constructor({ width, height }, cut) {
    this.#pen = newPen(width * FINENESS, height * FINENESS);
    this.width = width;
    this.height = height;
    this.cut = cut;
  }

  /** `kept` is from 0 to 1, and is 0 outside the box. @param {DOMRect} box @param {(x: number, y: number) => number} kept */
  shape(box, kept) {
    const mask = new ImageData(this.width * FINENESS, this.height * FINENESS), least = 1 - this.cut, steepness = 255 / (0.76 - least);
    for (let y = box.top - 1; y < box.bottom; y++) {
      for (let x = box.left - 1; x < box.right; x++) {
        // This is the square between the middles of four tiles.
        const topLeft = kept(x, y), topRight = kept(x + 1, y), bottomLeft = kept(x, y + 1), bottomRight = kept(x + 1, y + 1);
        if (!(topLeft || topRight || bottomLeft || bottomRight)) continue;
        for (let step = 0; step < FINENESS * FINENESS; step++) {
          const dx = step % FINENESS, dy = Math.floor(step / FINENESS), across = (dx + 0.5) / FINENESS, down = (dy + 0.5) / FINENESS;
          const column = (x + 0.5) * FINENESS + dx, row = (y + 0.5) * FINENESS + dy;
          const value = (topLeft * (1 - across) + topRight * across) * (1 - down) + (bottomLeft * (1 - across) + bottomRight * across) * down;
          // A steep ramp rounds the corners off, and keeps the middle of every tile whole.
          if (column >= 0 && column < mask.width && row >= 0) mask.data[4 * (row * mask.width + column) + 3] = (value - least) * steepness;
        }
      }
    }
    this.#pen.putImageData(mask, 0, 0);
  }

  /** @param {Pen} pen */
  apply(pen) {
    pen.globalCompositeOperation = "destination-in";
    pen.drawImage(this.#pen.canvas, 0, 0, this.width * UNIT, this.height * UNIT);
    pen.globalCompositeOperation = "source-over";
  }
}
