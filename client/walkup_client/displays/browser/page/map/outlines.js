// The shapes of walls, rock and joined furniture, which depend on their neighbours. The pen is at the tile's corner.

import { INK, faded, mix } from "../art/colours.js";
import { UNIT } from "../art/strokes.js";
import { scatter } from "../view/areas.js";
import { SIDES, formAt, isSolid } from "./surroundings.js";

/** @import { View } from "../view/view.js" */

/** Where a wall's front begins, and a slab's. How far a slab stands from the edge of its tile. */
const FRONT = 18, SLAB_FRONT = 5, GAP = 2;

/** Known, and no wall. @param {View} view @param {number} x @param {number} y */
function isOpen(view, x, y) {
  const form = formAt(view, x, y);
  return form !== "" && !isSolid(form);
}

/** For each side, whether it is open. @param {View} view @param {number} x @param {number} y */
export const openSides = (view, x, y) => SIDES.map(([dx, dy]) => isOpen(view, x + dx, y + dy));

/** Rock is nibbled wherever it is open. @param {View} view @param {number} x @param {number} y @returns {Point[]} */
export function cornersOf(view, x, y) {
  /** @type {Point[]} */
  const square = [[0, 0], [UNIT, 0], [UNIT, UNIT], [0, UNIT]];
  if (formAt(view, x, y) !== "rock") return square;
  const open = openSides(view, x, y);
  return square.flatMap(([left, top], side) => {
    const [outX, outY] = SIDES[side], [alongX, alongY] = SIDES[(side + 1) % 4];
    /** @param {number} along @param {number} depth @returns {Point} */
    const at = (along, depth) => [left + alongX * along - outX * depth, top + alongY * along - outY * depth];
    const bite = (/** @type {number} */ salt) => scatter(x, y, side * 4 + salt);
    const start = open[(side + 3) % 4] && open[side] ? at(7 + 4 * bite(0), 1) : at(0, 0);
    const end = open[(side + 1) % 4] && open[side] ? at(25 - 4 * bite(1), 1) : at(UNIT, 0);
    return open[side] ? [start, at(13, 4 * bite(2)), at(20, 4 * bite(3)), end] : [start, end];
  });
}

/** @param {Point[]} corners */
export function polygon(corners) {
  const path = new Path2D();
  for (const corner of corners) path.lineTo(...corner);
  path.closePath();
  return path;
}

/**
 * Its top, its front if that can be seen, and a rim round the top. `decorate` draws on the front.
 * @param {Pen} pen @param {View} view @param {Point} at @param {Sprite} sprite @param {() => void} decorate
 */
export function drawWall(pen, view, [x, y], { top = INK, side = INK, form }, decorate) {
  const [north, east, south, west] = openSides(view, x, y), corners = cornersOf(view, x, y), outline = polygon(corners);
  pen.save();
  pen.clip(outline);
  pen.fillStyle = top;
  pen.fillRect(0, 0, UNIT, UNIT);
  if (south) {
    pen.fillStyle = side;
    pen.fillRect(0, FRONT, UNIT, UNIT - FRONT);
    decorate();
    const shade = pen.createLinearGradient(0, FRONT, 0, UNIT);
    shade.addColorStop(0, "#00000000");
    shade.addColorStop(1, "#00000050");
    pen.fillStyle = shade;
    pen.fillRect(0, FRONT, UNIT, UNIT - FRONT);
  }
  const rim = mix(side, "#ffffff", 0.25), bottom = south ? FRONT : UNIT;
  if (form === "rock") {
    pen.fillStyle = top;
    if (south) pen.fill(polygon([[0, 0], [UNIT, 0], [UNIT, FRONT], [22, FRONT + 4 * scatter(x, y, 20)], [10, FRONT + 4 * scatter(x, y, 21)], [0, FRONT]]));
    strokeOpenEdges(pen, corners, [north, east, false, west], faded(side, 0.8));
  } else {
    const hasFront = (/** @type {number} */ dx) => isSolid(formAt(view, x + dx, y)) && isOpen(view, x + dx, y + 1);
    pen.fillStyle = rim;
    if (north) pen.fillRect(0, 0, UNIT, 1.4);
    if (south) pen.fillRect(0, FRONT - 1.4, UNIT, 1.4);
    for (const [dx, isExposed, left] of /** @type {const} */ ([[-1, west, 0], [1, east, UNIT - 1.4]])) {
      if (isExposed) pen.fillRect(left, 0, 1.4, bottom);
      else if (!south && hasFront(dx)) pen.fillRect(left, FRONT - 1.4, 1.4, UNIT);
    }
  }
  pen.restore();
}

/** Those edges of an outline that face an open side. @param {Pen} pen @param {Point[]} corners @param {boolean[]} open @param {string} colour */
export function strokeOpenEdges(pen, corners, open, colour) {
  const isShut = (/** @type {Point[]} */ ...ends) =>
    [ends.every(([, y]) => y < 5), ends.every(([x]) => x > 27), ends.every(([, y]) => y > 27), ends.every(([x]) => x < 5)]
      .some((isOnSide, side) => isOnSide && !open[side]);
  pen.beginPath();
  corners.forEach((from, index) => {
    const to = corners[(index + 1) % corners.length];
    if (isShut(from, to) || String(from) === String(to)) return;
    pen.moveTo(...from);
    pen.lineTo(...to);
  });
  [pen.strokeStyle, pen.lineWidth, pen.lineCap] = [colour, 2.6, "round"];
  pen.stroke();
}

/** A slab that reaches out to each neighbour of its own terrain. @param {View} view @param {Point} at */
export function slabOf(view, [x, y]) {
  const joins = (/** @type {number} */ dx, /** @type {number} */ dy) => view.number(x + dx, y + dy) === view.number(x, y);
  const [north, east, south, west] = SIDES.map((side) => joins(...side));
  const [top, right, bottom, left] = [north ? 0 : GAP, east ? UNIT : UNIT - GAP, south ? UNIT : UNIT - GAP, west ? 0 : GAP];
  const radii = [north || west, north || east, south || east, south || west].map((isJoined) => (isJoined ? 0 : 2.5));
  const path = new Path2D();
  path.roundRect(left, top, right - left, bottom - top, radii);
  return { path, top, right, bottom, left, open: [!north, !east, !south, !west] };
}

/** @param {Pen} pen @param {ReturnType<typeof slabOf>} slab @param {Sprite} sprite */
export function drawSlab(pen, { path, top, right, bottom, left, open }, sprite) {
  pen.save();
  pen.clip(path);
  pen.fillStyle = sprite.top ?? INK;
  pen.fillRect(0, 0, UNIT, UNIT);
  pen.fillStyle = sprite.side ?? INK;
  if (open[2]) pen.fillRect(0, bottom - SLAB_FRONT, UNIT, SLAB_FRONT);
  pen.fillStyle = "#ffffff38";
  if (open[0]) pen.fillRect(0, top, UNIT, 1.8);
  pen.fillStyle = faded(INK, 0.7);
  const edges = [[0, top, UNIT, 0.7], [right - 0.9, 0, 0.9, UNIT], [0, bottom - 0.9, UNIT, 0.9], [left, 0, 0.7, UNIT]];
  edges.forEach(([x, y, width, height], side) => open[side] && pen.fillRect(x, y, width, height));
  pen.restore();
}
