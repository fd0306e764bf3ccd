// What the interface adds to the map: cones, intents, aims, marks, noises and pings.

import { INK, faded, seatColour, themed } from "../art/colours.js";
import { iconImage, iconSprite, kindSprite, stamp, terrainSprite } from "../art/sprites.js";
import { UNIT } from "../art/strokes.js";
import { shown } from "../shown.js";
import { Tiles, angleTo, keyOf } from "../view/areas.js";
import { arrowhead, badge, blob, disc, drawWash, label, line, middleOf, pathsOf, ring } from "./brushes.js";
import { drawBrackets } from "./figures.js";

/** @import { View } from "../view/view.js" */
/** @import { Wash } from "./brushes.js" */
/** @import { Camera } from "./camera.js" */

/** By state, the most urgent first. An alert cone is wide, and would hide the fight. @type {Wash[]} */
const CONES = [
  { colour: "alert", opacity: 0.05 },
  ...["searching", "suspicious", "wary", "calm"].map((colour) => ({ colour, opacity: 0.2, isHatched: true })),
];
/** @type {Record<Wire.Patch["sort"], Wash>} */
const PATCHES = {
  earshot: { colour: "ripple", opacity: 0, dashes: [3, 4] },
  blast: { colour: "harm", opacity: 0.28 },
  throw: { colour: "suspicious", opacity: 0.3, dashes: [6, 4] },
};

/** The paths are worked out once for each change, and drawn on each frame. */
export class Overlays {
  /** @type {Array<[ReturnType<typeof pathsOf>, Wash]>} */
  #washes = [];
  /** @type {Array<[Wire.Pin, Sprite[]]>} */
  #pins = [];

  /** @param {View} view */
  constructor(view) {
    this.view = view;
  }

  update() {
    const { view } = this, enemies = view.havingRole("enemy"), taken = new Set();
    // An edge is where a step would leave the area. Lines round every desk would only be noise.
    const isFloor = (/** @type {number} */ x, /** @type {number} */ y) => view.terrain(x, y).walkable;
    const isSeenFloor = (/** @type {number} */ x, /** @type {number} */ y) => isFloor(x, y) && view.sight.has(x, y);
    const isOpen = (/** @type {number} */ x, /** @type {number} */ y) => !view.terrain(x, y).opaque;
    this.#washes = [];
    for (const wash of CONES) {
      const watched = enemies.flatMap((one) => (one.state === wash.colour && one.cone ? [one.at, ...Tiles.of(one.cone).points] : []));
      const fresh = watched.filter((at) => !view.terrain(...at).opaque && !taken.has(keyOf(...at)) && taken.add(keyOf(...at)));
      if (fresh.length) this.#washes.push([pathsOf(new Tiles(fresh), wash.isHatched ? isOpen : isSeenFloor), wash]);
    }
    for (const shape of shown.overlays?.shapes ?? []) {
      if (shape.type === "Patch") this.#washes.push([pathsOf(Tiles.ofRuns(shape.runs), shape.sort === "earshot" ? isFloor : isOpen), PATCHES[shape.sort]]);
    }
    this.#pins = (shown.pins ?? []).map((pin) => [pin, pin.icons.map(iconSprite)]);
  }

  /** @param {Pen} pen @param {number} pixels */
  drawUnderFigures(pen, pixels) {
    for (const [paths, wash] of this.#washes) drawWash(pen, paths, wash);
    for (const [pin, sprites] of this.#pins) drawPin(pen, pin, sprites, pixels);
    for (const [at, kind] of shown.overlays?.traces ?? []) {
      const [x, y] = middleOf(at);
      pen.globalAlpha = 0.35;
      stamp(pen, iconImage(kindSprite(this.view.catalogue, kind), pixels), x - UNIT / 2, y - UNIT / 2);
      pen.globalAlpha = 1;
      label(pen, "?", x + 9, y - 8, themed("suspicious"), 12);
    }
  }

  /** @param {Pen} pen @param {number} time */
  drawOverFigures(pen, time) {
    const { view } = this;
    for (const enemy of view.havingRole("enemy")) drawIntent(pen, view, enemy);
    for (const at of shown.overlays?.noises ?? []) drawRipples(pen, at, themed("ripple"), time);
    for (const { ping, seat } of view.crew?.mates ?? []) {
      if (ping?.[0] !== view.place.floor) continue;
      drawRipples(pen, [ping[1], ping[2]], seatColour(seat), time);
      badge(pen, String(seat + 1), ...middleOf([ping[1], ping[2]]), seatColour(seat), 10);
    }
    for (const shape of shown.overlays?.shapes ?? []) {
      if (shape.type === "LineOfFire") drawAim(pen, shape.source, shape.to, "#ffffff");
      if (shape.type === "Highlight") drawBrackets(pen, ...middleOf(shape.at), shape.tone === "bright" ? "#ffffff" : themed("suspicious"));
    }
  }
}

/** @param {Pen} pen @param {Wire.Pin} pin @param {Sprite[]} sprites @param {number} pixels */
function drawPin(pen, { at, area }, sprites, pixels) {
  const [x, y] = middleOf(at), width = 26 * sprites.length + 6;
  if (area[2].length) blob(pen, x, y, 3 * UNIT, themed("plan-line"), 0.2);
  pen.beginPath();
  pen.roundRect(x - width / 2, y - 16, width, 32, 16);
  [pen.fillStyle, pen.strokeStyle, pen.lineWidth] = [faded(themed("plan-floor"), 0.85), themed("plan-line"), 1];
  pen.fill();
  pen.setLineDash([3, 3]);
  pen.stroke();
  pen.setLineDash([]);
  sprites.forEach((sprite, index) => {
    pen.save();
    pen.globalAlpha = 0.8;
    pen.transform(0.68, 0, 0, 0.68, x + 26 * (index - (sprites.length - 1) / 2), y);
    stamp(pen, iconImage(sprite, pixels), -UNIT / 2, -UNIT / 2);
    pen.restore();
  });
}

/** Its steps, and the line of a shot or a blow that is meant for the viewer. @param {Pen} pen @param {View} view @param {Wire.Entity} enemy */
function drawIntent(pen, view, { at, next, intent, state = "calm" }) {
  const steps = intent?.path?.length ? intent.path : next && view.terrain(...next).walkable ? [next] : [];
  steps.forEach((step, index) => arrowhead(pen, ...middleOf(step), angleTo(steps[index - 1] ?? at, step), 5.5, themed(state)));
  if (intent?.odds) drawAim(pen, at, view.at, faded(themed("alert"), intent.times === 0 ? 0.45 : 0.9));
}

/** @param {Pen} pen @param {Point} from @param {Point} to @param {string} colour */
function drawAim(pen, from, to, colour) {
  const angle = angleTo(from, to), [dx, dy] = [Math.cos(angle), Math.sin(angle)], [x1, y1] = middleOf(from), [x2, y2] = middleOf(to);
  if (Math.hypot(x2 - x1, y2 - y1) > 1.5 * UNIT) line(pen, [[x1 + 20 * dx, y1 + 20 * dy], [x2 - 20 * dx, y2 - 20 * dy]], colour, 1.2, [2, 4]);
  arrowhead(pen, x2 - 18 * dx, y2 - 18 * dy, angle, 3.6, colour);
}

/** @param {Pen} pen @param {Point} at @param {string} colour @param {number} time */
function drawRipples(pen, at, colour, time) {
  for (const wave of [0, 1, 2]) {
    const phase = (time * 0.6 + (wave + 0.5) / 3) % 1;
    ring(pen, ...middleOf(at), 3 + 22 * phase, faded(colour, 0.85 * (1 - phase)), 1.4);
  }
}

/** The chance of being hit after each step, on the tile that it leads to. @param {Pen} pen @param {View} view */
export function drawStepOdds(pen, view) {
  const { chances = [], harmful = [] } = (shown.clicks === "act" && shown.step_odds) || {};
  const least = Math.min(...chances.map((one, index) => (one === null || harmful.includes(index) ? 100 : one)));
  chances.forEach((chance, index) => {
    if (chance === null || index === 4 || harmful.includes(index)) return;
    const [x, y] = middleOf([view.at[0] + (index % 3) - 1, view.at[1] + Math.floor(index / 3) - 1]);
    label(pen, `${chance}%`, x, y, chance === least && chance < (chances[4] ?? 0) ? themed("friend") : "#e8ecf4", 7.5);
  });
}

/** At the edge of the screen: enemies, teammates, hostages and the way on. The pen is in CSS pixels. @param {Pen} pen @param {View} view @param {Camera} camera @param {Point[]} waysOn @param {number} pixels */
export function drawOffScreen(pen, view, camera, waysOn, pixels) {
  const { catalogue } = view, { room } = camera, player = kindSprite(catalogue, catalogue.player);
  const things = [
    ...waysOn.map((at) => ({ at, sprite: terrainSprite(view.terrain(...at)), colour: "#ffd860" })),
    ...view.havingRole("hostage", "enemy").map((one) => ({ at: one.at, sprite: kindSprite(catalogue, one.kind), colour: themed(one.state || "friend") })),
    ...view.teammates.map((one) => ({ at: one.at, sprite: player, colour: seatColour(one.seat) })),
    { at: view.at, sprite: player, colour: themed("player") },
  ];
  for (const { at, sprite, colour } of things) {
    const [x, y] = camera.toCanvas(at[0] + 0.5, at[1] + 0.5);
    if (x >= room.left && x <= room.right && y >= room.top && y <= room.bottom) continue;
    const edgeX = Math.max(room.left + 22, Math.min(room.right - 22, x)), edgeY = Math.max(room.top + 22, Math.min(room.bottom - 22, y));
    const angle = Math.atan2(y - edgeY, x - edgeX);
    disc(pen, edgeX, edgeY, 14, faded(INK, 0.85));
    ring(pen, edgeX, edgeY, 14, colour, 1.5);
    arrowhead(pen, edgeX + 18 * Math.cos(angle), edgeY + 18 * Math.sin(angle), angle, 5, colour);
    pen.drawImage(iconImage(sprite, pixels), edgeX - 15, edgeY - 15, 30, 30);
  }
}
