// Sets of tiles, and directions.

/** @type {Record<string, Point>} */
export const WAYS = { n: [0, -1], ne: [1, -1], e: [1, 0], se: [1, 1], s: [0, 1], sw: [-1, 1], w: [-1, 0], nw: [-1, -1] };

/** A tile as one number, for sets and maps. @param {number} x @param {number} y */
export const keyOf = (x, y) => y * 1024 + x;

/** @param {Point | null | undefined} one @param {Point | null | undefined} other */
export const same = (one, other) => Boolean(one && other && one[0] === other[0] && one[1] === other[1]);

/** @param {Point} from @param {Point} to */
export const angleTo = (from, to) => Math.atan2(to[1] - from[1], to[0] - from[0]);

/** A number from 0 up to 1 that is always the same for a tile. @param {number} x @param {number} y */
export function scatter(x, y, salt = 0) {
  let mixed = Math.imul(x + 1, 0x9e3779b1) ^ Math.imul(y + 1, 0x85ebca6b) ^ Math.imul(salt + 1, 0xc2b2ae35);
  mixed = Math.imul(mixed ^ (mixed >>> 15), 0x2c1b3c6d);
  mixed = Math.imul(mixed ^ (mixed >>> 12), 0x297a2d39);
  return ((mixed ^ (mixed >>> 15)) >>> 0) / 2 ** 32;
}

export class Tiles {
  #keys;

  /** @param {Point[]} points */
  constructor(points = []) {
    this.points = points;
    this.#keys = new Set(points.map(([x, y]) => keyOf(x, y)));
  }

  /** @param {Wire.Area} area */
  static of([left, top, rows]) {
    /** @type {Point[]} */
    const points = [];
    rows.forEach((row, y) => {
      // A row can be wider than the 32 bits that a shift works on.
      for (let x = 0; row > 0; row = Math.floor(row / 2), x++) if (row % 2) points.push([left + x, top + y]);
    });
    return new Tiles(points);
  }

  /** @param {Wire.Patch["runs"]} runs */
  static ofRuns(runs) {
    return new Tiles(runs.flatMap(([x, y, length]) => Array.from({ length }, (_, at) => /** @type {Point} */ ([x + at, y]))));
  }

  /** @param {number} x @param {number} y */
  has(x, y) {
    return this.#keys.has(keyOf(x, y));
  }
}
