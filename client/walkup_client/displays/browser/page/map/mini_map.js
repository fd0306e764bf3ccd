// All that is known of the floor, a few pixels to a tile.

import { faded, seatColour, themed } from "../art/colours.js";
import { penOf } from "../art/strokes.js";
import { shown } from "../shown.js";

/** @import { View } from "../view/view.js" */

/** Pixels to a tile, and the fewest tiles that it shows across and down. */
const TILE = 8, LEAST = [40, 20];

/** @param {HTMLElement} canvas @param {View} view */
export function drawMiniMap(canvas, view) {
  if (!canvas.offsetParent) return;
  const pen = penOf(canvas), { width } = view.place, corners = [...view.extent(), ...(shown.pins ?? []).map((one) => one.at)];
  const [[left, across], [top, down]] = LEAST.map((least, axis) => {
    const first = Math.min(...corners.map((one) => one[axis])), span = Math.max(...corners.map((one) => one[axis])) + 1 - first;
    return [first - Math.floor((Math.max(least, span + 2) - span) / 2), Math.max(least, span + 2)];
  });
  Object.assign(pen.canvas, { width: across * TILE, height: down * TILE });
  pen.setTransform(TILE, 0, 0, TILE, -left * TILE, -top * TILE);
  /** @param {Point} at @param {string} colour */
  const mark = ([x, y], colour, beyond = 0) => {
    pen.fillStyle = colour;
    pen.fillRect(x - beyond, y - beyond, 1 + 2 * beyond, 1 + 2 * beyond);
  };
  const [line, lit, dim] = [themed("plan-line"), faded(themed("player"), 0.35), faded(themed("plan-line"), 0.25)];
  view.tiles.forEach((number, index) => {
    const tile = view.catalogue.terrain[number], at = /** @type {Point} */ ([index % width, Math.floor(index / width)]);
    if (!number) return;
    mark(at, tile.opens ? "#c89050" : tile.opaque ? line : view.sight.has(...at) ? lit : dim);
  });
  for (const { at } of shown.pins ?? []) mark(at, faded(themed("text"), 0.45), 0.1);
  for (const at of view.waysOn()) mark(at, "#ffd860", 0.4);
  for (const one of view.havingRole("hostage", "enemy")) mark(one.at, themed(one.state || "friend"), 0.2);
  for (const one of view.teammates) mark(one.at, seatColour(one.seat), 0.3);
  mark(view.at, themed("bright"), 0.4);
}
