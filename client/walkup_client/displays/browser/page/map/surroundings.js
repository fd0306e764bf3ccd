// What a tile's neighbours mean for how it is drawn.

import { terrainSprite } from "../art/sprites.js";
import { keyOf } from "../view/areas.js";

/** @import { View } from "../view/view.js" */

/** Clockwise from north. @type {Point[]} */
export const SIDES = [[0, -1], [1, 0], [0, 1], [-1, 0]];
/** How far away a tile can be and still change how another is drawn. */
export const REACH = 3;
const LARGEST_BLOCK = 60;

/** @type {Point[]} */
const NEARBY = Array.from({ length: 25 }, (_, at) => /** @type {Point} */ ([(at % 5) - 2, Math.floor(at / 5) - 2]))
  .sort((one, other) => Math.hypot(...one) - Math.hypot(...other));

/** Empty for a tile that has not been seen. @param {View} view @param {number} x @param {number} y */
export function formAt(view, x, y) {
  return view.number(x, y) ? (terrainSprite(view.terrain(x, y)).form ?? "object") : "";
}

/** @param {string} form */
export const isSolid = (form) => form === "wall" || form === "rock";

/** The nearest floor, for whatever stands on one. @param {View} view @param {number} x @param {number} y */
export function floorUnder(view, x, y) {
  if (formAt(view, x, y) === "floor") return view.terrain(x, y);
  const near = NEARBY.find(([dx, dy]) => formAt(view, x + dx, y + dy) === "floor" && view.terrain(x + dx, y + dy).walkable);
  return near && view.terrain(x + near[0], y + near[1]);
}

/** Quarter turns that put an opening in its wall's line, or a thing's back to the wall. @param {View} view @param {number} x @param {number} y */
export function turnsAt(view, x, y) {
  const form = formAt(view, x, y);
  if (form !== "opening" && form !== "backed") return 0;
  const forms = SIDES.map(([dx, dy]) => formAt(view, x + dx, y + dy));
  if (form === "backed") {
    const open = forms.map((one) => one === "floor");
    const behind = forms.findIndex((one, side) => isSolid(one) && open[(side + 2) % 4]);
    return behind >= 0 ? behind : Math.max(0, forms.findIndex(isSolid));
  }
  // An unseen neighbour is likelier to be wall than a seen floor is.
  const [north, east, south, west] = forms.map((one) => (isSolid(one) || one === "opening" ? 2 : one ? 0 : 1));
  return north + south > east + west ? 1 : 0;
}

/** The box round all the tiles of one terrain that touch this one. @param {View} view @param {number} x @param {number} y */
export function blockAt(view, x, y) {
  const number = view.number(x, y), found = new Map([[keyOf(x, y), [x, y]]]);
  for (const [left, top] of found.values()) {
    for (const [dx, dy] of found.size < LARGEST_BLOCK ? SIDES : []) {
      if (view.number(left + dx, top + dy) === number) found.set(keyOf(left + dx, top + dy), [left + dx, top + dy]);
    }
  }
  const [xs, ys] = [0, 1].map((axis) => [...found.values()].map((one) => one[axis]));
  const [left, top] = [Math.min(...xs), Math.min(...ys)];
  return new DOMRect(left, top, Math.max(...xs) + 1 - left, Math.max(...ys) + 1 - top);
}
