// Small things that many parts of the map draw. Places are in units, unless they are a `Point`.

import { INK, faded, mix, themed } from "../art/colours.js";
import { FONT, UNIT, newPen } from "../art/strokes.js";

/** @import { Tiles } from "../view/areas.js" */
/** @typedef {{ colour: string, opacity: number, isHatched?: boolean, dashes?: number[] }} Wash */

export const TURN = 2 * Math.PI;
const BLOB = 64;

/** @param {Point} at @returns {Point} */
export const middleOf = ([x, y]) => [(x + 0.5) * UNIT, (y + 0.5) * UNIT];

/** @type {Map<string, HTMLCanvasElement>} */
const blobs = new Map();

/** A soft round spot. @param {Pen} pen @param {number} x @param {number} y @param {number} radius @param {string} colour @param {number} opacity */
export function blob(pen, x, y, radius, colour, opacity) {
  let image = blobs.get(colour);
  if (!image) {
    const own = newPen(BLOB), fill = own.createRadialGradient(BLOB / 2, BLOB / 2, 0, BLOB / 2, BLOB / 2, BLOB / 2);
    for (const [at, strength] of [[0, 1], [0.3, 0.72], [0.65, 0.2], [1, 0]]) fill.addColorStop(at, faded(colour, strength));
    own.fillStyle = fill;
    own.fillRect(0, 0, BLOB, BLOB);
    blobs.set(colour, (image = own.canvas));
  }
  pen.globalAlpha = Math.max(0, Math.min(1, opacity));
  pen.drawImage(image, x - radius, y - radius, 2 * radius, 2 * radius);
  pen.globalAlpha = 1;
}

/** @param {Pen} pen @param {number} x @param {number} y @param {number} radius @param {string} colour */
export function ring(pen, x, y, radius, colour, width = 1.2) {
  pen.beginPath();
  pen.arc(x, y, Math.max(0, radius), 0, TURN);
  [pen.strokeStyle, pen.lineWidth] = [colour, width];
  pen.stroke();
}

/** @param {Pen} pen @param {number} x @param {number} y @param {number} radius @param {string} colour */
export function disc(pen, x, y, radius, colour) {
  pen.beginPath();
  pen.arc(x, y, Math.max(0, radius), 0, TURN);
  pen.fillStyle = colour;
  pen.fill();
}

/** @param {Pen} pen @param {Point[]} places @param {string} colour @param {number} width @param {number[]} dashes */
export function line(pen, places, colour, width, dashes = []) {
  pen.beginPath();
  for (const place of places) pen.lineTo(...place);
  [pen.strokeStyle, pen.lineWidth, pen.lineCap] = [colour, width, "round"];
  pen.setLineDash(dashes);
  pen.stroke();
  pen.setLineDash([]);
}

/** @param {Pen} pen @param {number} x @param {number} y @param {number} angle @param {number} size @param {string} colour */
export function arrowhead(pen, x, y, angle, size, colour) {
  pen.beginPath();
  for (const [turn, reach] of [[0, 1], [2.4, 1], [Math.PI, 0.35], [-2.4, 1]]) {
    pen.lineTo(x + Math.cos(angle + turn) * size * reach, y + Math.sin(angle + turn) * size * reach);
  }
  pen.closePath();
  [pen.fillStyle, pen.strokeStyle, pen.lineWidth] = [colour, faded(INK, 0.7), 1.2];
  pen.stroke();
  pen.fill();
}

/** @param {Pen} pen @param {number} size */
function useFont(pen, size) {
  [pen.font, pen.textAlign, pen.textBaseline] = [`bold ${size}px ${FONT}`, "center", "middle"];
}

/** Text with a dark edge. @param {Pen} pen @param {string} text @param {number} x @param {number} y @param {string} colour */
export function label(pen, text, x, y, colour, size = 9) {
  useFont(pen, size);
  [pen.fillStyle, pen.strokeStyle, pen.lineWidth, pen.lineJoin] = [colour, INK, size / 3.5, "round"];
  pen.strokeText(text, x, y);
  pen.fillText(text, x, y);
}

/** Dark text on a small plate. @param {Pen} pen @param {string} text @param {number} x @param {number} y @param {string} colour */
export function badge(pen, text, x, y, colour, size = 8.5) {
  useFont(pen, size);
  const height = size + 2.5, width = Math.max(height - 1, pen.measureText(text).width + 4);
  pen.beginPath();
  pen.roundRect(x - width / 2, y - height / 2, width, height, 3);
  [pen.fillStyle, pen.strokeStyle, pen.lineWidth] = [colour, INK, 1.6];
  pen.stroke();
  pen.fill();
  pen.fillStyle = INK;
  pen.fillText(text, x, y + 0.5);
}

/** Some tiles as paths: to fill, to outline, and to hatch. @param {Tiles} tiles @param {(x: number, y: number) => unknown} isWorthAnEdge */
export function pathsOf(tiles, isWorthAnEdge) {
  const inside = new Path2D(), edge = new Path2D(), hatching = new Path2D();
  for (const [x, y] of tiles.points) {
    inside.rect(x * UNIT, y * UNIT, UNIT, UNIT);
    for (const [x1, y1, x2, y2] of [[0, 0.5, 0.5, 0], [0, 1, 1, 0], [0.5, 1, 1, 0.5]]) {
      hatching.moveTo((x + x1) * UNIT, (y + y1) * UNIT);
      hatching.lineTo((x + x2) * UNIT, (y + y2) * UNIT);
    }
    for (const [dx, dy, x1, y1, x2, y2] of [[0, -1, 0, 0, 1, 0], [1, 0, 1, 0, 1, 1], [0, 1, 0, 1, 1, 1], [-1, 0, 0, 0, 0, 1]]) {
      if (tiles.has(x + dx, y + dy) || !isWorthAnEdge(x + dx, y + dy)) continue;
      edge.moveTo((x + x1) * UNIT, (y + y1) * UNIT);
      edge.lineTo((x + x2) * UNIT, (y + y2) * UNIT);
    }
  }
  return { inside, edge, hatching };
}

/** A faint fill, and an edge with a dark line under it, which shows on any floor. @param {Pen} pen @param {ReturnType<typeof pathsOf>} paths @param {Wash} wash */
export function drawWash(pen, { inside, edge, hatching }, { colour, opacity, isHatched, dashes = [] }) {
  const shade = themed(colour);
  pen.fillStyle = faded(shade, opacity);
  pen.fill(inside);
  pen.lineCap = "butt";
  [pen.strokeStyle, pen.lineWidth] = [faded(mix(shade, INK, 0.25), 0.4), 1];
  if (isHatched) pen.stroke(hatching);
  pen.lineCap = dashes.length ? "butt" : "square";
  pen.setLineDash(dashes);
  for (const [style, width] of /** @type {const} */ ([[faded(INK, 0.4), 2.8], [shade, 1.2]])) {
    [pen.strokeStyle, pen.lineWidth] = [style, width];
    pen.stroke(edge);
  }
  pen.setLineDash([]);
}
