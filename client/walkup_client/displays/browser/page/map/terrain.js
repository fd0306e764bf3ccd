// Draws some tiles of terrain: as they look in the light, or as they stand on a plan.

import { faded, themed } from "../art/colours.js";
import { cachedImage, stamp, terrainSprite } from "../art/sprites.js";
import { UNIT, paint, paintGlyph } from "../art/strokes.js";
import { scatter } from "../view/areas.js";
import { cornersOf, drawSlab, drawWall, openSides, polygon, slabOf, strokeOpenEdges } from "./outlines.js";
import { REACH, blockAt, floorUnder, formAt, isSolid, turnsAt } from "./surroundings.js";

/** @import { View } from "../view/view.js" */
/** @typedef {{ pen: Pen, view: View, pixels: number, box: DOMRect, tiles: Point[] }} Job The tiles are the known ones of the box. */

const BARE_FLOOR = "#4a4e58";

/** @param {Job} job */
export function drawLit(job) {
  const { pen, view, pixels } = job;
  eachTile(job, (form) => form !== "wall", (at) => {
    const floor = floorUnder(view, ...at);
    pen.fillStyle = BARE_FLOOR;
    if (floor) stamp(pen, imageOf(terrainSprite(floor), at, 0, pixels), 0, 0);
    else pen.fillRect(0, 0, UNIT, UNIT);
  });
  castShadows(job);
  eachTile(job, isFurniture, (at, sprite) => {
    // A shadow is measured in pixels, whatever the pen's scale.
    const height = view.terrain(...at).walkable || sprite.form === "joined" ? 0 : pixels / UNIT;
    Object.assign(pen, { shadowColor: "#00000080", shadowOffsetX: 1.5 * height, shadowOffsetY: 2.5 * height });
    drawFurniture(job, at, sprite);
  });
  drawBlocks(job);
  eachTile(job, isSolid, (at, sprite) => drawWall(pen, view, at, sprite, () => stamp(pen, imageOf(sprite, at, 0, pixels), 0, 0)));
}

/** Furniture is a ghost of itself, but the ways in and out keep their colours. @param {Job} job */
export function drawPlan(job) {
  const { pen, view } = job;
  const isWay = (/** @type {Point} */ at) => {
    const tile = view.terrain(...at);
    return Boolean(tile.stairs || tile.opens || tile.closes);
  };
  eachTile(job, () => true, (at, sprite) => {
    pen.fillStyle = themed(sprite.form === "floor" && !view.terrain(...at).walkable ? "night" : "plan-floor");
    pen.fillRect(0, 0, UNIT, UNIT);
  });
  eachTile(job, isFurniture, (at, sprite) => isWay(at) || drawFurniture(job, at, sprite));
  drawBlocks(job);
  pen.save();
  pen.globalCompositeOperation = "color";
  fillTiles(job, themed("plan-floor"));
  pen.globalCompositeOperation = "source-over";
  fillTiles(job, faded(themed("plan-floor"), 0.62));
  pen.restore();
  eachTile(job, (form) => form === "floor", (at) => {
    pen.fillStyle = faded(themed("plan-line"), 0.3);
    if (view.terrain(...at).walkable) pen.fillRect(15.3, 15.3, 1.4, 1.4);
  });
  eachTile(job, isFurniture, (at, sprite) => {
    pen.globalAlpha = view.terrain(...at).stairs ? 1 : 0.6;
    if (isWay(at)) drawFurniture(job, at, sprite);
  });
  eachTile(job, isSolid, (at) => {
    const corners = cornersOf(view, ...at), outline = polygon(corners);
    pen.clip(outline);
    pen.fillStyle = themed("plan-wall");
    pen.fillRect(0, 0, UNIT, UNIT);
    strokeOpenEdges(pen, corners, openSides(view, ...at), themed("plan-line"));
  });
}

/** @param {string} form */
const isFurniture = (form) => form !== "floor" && !isSolid(form);

/** With the pen at each one's corner. @param {Job} job @param {(form: string) => boolean} isWanted @param {(at: Point, sprite: Sprite) => unknown} draw */
function eachTile({ pen, view, tiles }, isWanted, draw) {
  for (const at of tiles) {
    if (!isWanted(formAt(view, ...at))) continue;
    pen.save();
    pen.translate(at[0] * UNIT, at[1] * UNIT);
    draw(at, terrainSprite(view.terrain(...at)));
    pen.restore();
  }
}

/** @param {Job} job @param {string} colour */
function fillTiles({ pen, tiles }, colour) {
  pen.beginPath();
  for (const [x, y] of tiles) pen.rect(x * UNIT, y * UNIT, UNIT, UNIT);
  pen.fillStyle = colour;
  pen.fill();
}

/** Walls and slabs, on the floor that has been drawn so far. @param {Job} job */
function castShadows({ pen, view, pixels, tiles }) {
  const solids = new Path2D(), scale = pixels / UNIT;
  for (const at of tiles) {
    const form = formAt(view, ...at), corner = new DOMMatrix([1, 0, 0, 1, at[0] * UNIT, at[1] * UNIT]);
    if (isSolid(form)) solids.addPath(polygon(cornersOf(view, ...at)), corner);
    else if (form === "joined") solids.addPath(slabOf(view, at).path, corner);
  }
  pen.save();
  Object.assign(pen, { shadowColor: "#000000b0", shadowBlur: 7 * scale, shadowOffsetX: 2 * scale, shadowOffsetY: 3 * scale });
  pen.fillStyle = "#000000";
  pen.fill(solids);
  pen.restore();
}

/** @param {Job} job @param {Point} at @param {Sprite} sprite */
function drawFurniture({ pen, view, pixels }, at, sprite) {
  if (sprite.form === "joined") drawSlab(pen, slabOf(view, at), sprite);
  stamp(pen, imageOf(sprite, at, turnsAt(view, ...at), pixels), 0, 0);
}

/** Each is drawn once, over the box round its tiles. @param {Job} job */
function drawBlocks({ pen, view, box }) {
  /** @type {DOMRect[]} */
  const drawn = [];
  for (let y = box.top - REACH; y < box.bottom + REACH; y++) {
    for (let x = box.left - REACH; x < box.right + REACH; x++) {
      const { block } = terrainSprite(view.terrain(x, y));
      if (!block?.length || drawn.some((one) => x >= one.left && x < one.right && y >= one.top && y < one.bottom)) continue;
      const whole = blockAt(view, x, y);
      drawn.push(whole);
      pen.save();
      pen.transform(whole.width, 0, 0, whole.height, whole.x * UNIT, whole.y * UNIT);
      paint(pen, block);
      pen.restore();
    }
  }
}

/** @param {Sprite} sprite @param {Point} at @param {number} turns @param {number} pixels */
function imageOf(sprite, at, turns, pixels) {
  const variants = sprite.variants ?? [], variant = Math.floor(scatter(...at) * variants.length);
  return cachedImage(sprite, `${variant} ${turns}`, pixels, (pen) => {
    pen.clip(polygon([[0, 0], [UNIT, 0], [UNIT, UNIT], [0, UNIT]]));
    pen.save();
    pen.translate(UNIT / 2, UNIT / 2);
    pen.rotate((turns * Math.PI) / 2);
    pen.translate(-UNIT / 2, -UNIT / 2);
    paint(pen, sprite.draw);
    paint(pen, variants[variant]);
    pen.restore();
    paintGlyph(pen, sprite.glyph);
  });
}
