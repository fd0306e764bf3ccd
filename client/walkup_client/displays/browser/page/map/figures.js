// Things on the floor, and figures: their kind, facing, stance, weapon and state.

import { INK, faded, seatColour, themed } from "../art/colours.js";
import { cachedImage, iconImage, kindSprite, stamp } from "../art/sprites.js";
import { UNIT, paint, paintGlyph } from "../art/strokes.js";
import { shown } from "../shown.js";
import { PLAYER, idOfSeat } from "./actors.js";
import { badge, blob, disc, label, middleOf, ring } from "./brushes.js";

/** @import { View } from "../view/view.js" */
/** @import { Actor, Actors } from "./actors.js" */
/** @typedef {{ stance: "draw" | "crouched" | "down", weapon: Sprite, colour: string, isAiming?: boolean, opacity?: number }} Pose */

/** @type {Record<string, string>} */
const SIGNS = { suspicious: "?", searching: "?", wary: "~", alert: "!" };
const THINGS = ["remains", "container", "item", "device"];
const FLINCH_MS = 180, RECOIL_MS = 120;

/** What is only remembered is dim. @param {Pen} pen @param {View} view @param {number} pixels */
export function drawThings(pen, view, pixels) {
  for (const role of THINGS) {
    for (const { at, kind } of view.havingRole(role)) {
      const [x, y] = middleOf(at), isSeen = view.sight.has(...at), scale = role === "item" ? 0.86 : 1;
      if (role === "remains" && view.terrain(...at).stairs) continue;
      if (isSeen && role !== "remains") blob(pen, x + 1, y + 3, 17, "#000000", 0.55);
      if (isSeen && role === "device") ring(pen, x, y, 14.5, themed("harm"));
      pen.save();
      pen.globalAlpha = isSeen ? 1 : role === "remains" ? 0.3 : 0.62;
      pen.transform(scale, 0, 0, scale, x, y);
      stamp(pen, iconImage(kindSprite(view.catalogue, kind), pixels), -UNIT / 2, -UNIT / 2);
      pen.restore();
    }
  }
}

/** @param {Pen} pen @param {Actors} actors @param {number} pixels @param {number} now */
export function drawFigures(pen, actors, pixels, now) {
  const { view } = actors;
  for (const [id, actor] of [...actors.all].reverse()) {
    const sprite = kindSprite(view.catalogue, actor.kind);
    drawFigure(pen, actor, sprite, poseOf(view, id, actor, sprite), pixels, now);
  }
}

/** @param {View} view @param {number} id @param {Actor} actor @param {Sprite} sprite @returns {Pose} */
function poseOf(view, id, { entity }, sprite) {
  if (id === PLAYER) {
    const { health, crouched, hidden, aimed } = view.vitals, weapon = view.weapon && sprite.turns ? kindSprite(view.catalogue, view.weapon) : sprite;
    const stance = !health ? "down" : crouched ? "crouched" : "draw";
    return { stance, weapon, colour: themed("player"), isAiming: aimed, opacity: hidden ? 0.5 : 1 };
  }
  if (id < 0) {
    const mate = view.teammates.find((one) => idOfSeat(one.seat) === id);
    const weapon = mate?.weapon && sprite.turns ? kindSprite(view.catalogue, mate.weapon) : sprite;
    return { stance: mate?.state === "down" ? "down" : mate?.crouched ? "crouched" : "draw", weapon, colour: seatColour(mate?.seat ?? 0) };
  }
  if (entity && view.roleOf(entity) === "hostage") {
    return { stance: "draw", weapon: sprite, colour: themed("friend"), opacity: view.sight.has(...entity.at) ? 1 : 0.62 };
  }
  const stance = entity?.doing === "duck" || entity?.effects?.includes("stunned") ? "crouched" : "draw";
  return { stance, weapon: sprite, colour: entity?.state ? themed(entity.state) : "#c4cad6", isAiming: entity?.doing === "aiming" };
}

/** @param {Pen} pen @param {Actor} actor @param {Sprite} sprite @param {Pose} pose @param {number} pixels @param {number} now */
function drawFigure(pen, actor, sprite, { stance, weapon, colour, isAiming, opacity = 1 }, pixels, now) {
  const [x, y] = middleOf(actor.at), strength = actor.opacity * opacity;
  const fresh = (/** @type {number} */ since, /** @type {number} */ length) => (now < since ? 0 : Math.max(0, 1 - (now - since) / length));
  blob(pen, x + 1.5, y + 3, 20, "#000000", 0.7 * strength);
  pen.save();
  pen.globalAlpha = strength;
  disc(pen, x, y, 14.8, faded(colour, 0.22));
  ring(pen, x, y, 14.8, colour, 1.3);
  pen.translate(x, y);
  pen.rotate(actor.angle + (actor.path.length ? 0.16 * Math.sin(actor.walked * Math.PI * 2) : 0));
  const own = sprite[stance]?.length ? stance : "draw", scale = own === stance ? 1 : 0.82;
  pen.scale(scale, scale);
  const forward = (isAiming ? 2.5 : 0) - 3 * fresh(actor.firedAt, RECOIL_MS);
  if (stance !== "down") stamp(pen, cachedImage(weapon, "held", pixels, (own) => paint(own, weapon.held)), forward - UNIT / 2, -UNIT / 2);
  if (!sprite.turns) pen.rotate(-actor.angle);
  const body = cachedImage(sprite, own, pixels, (image) => [paint(image, sprite[own]), paintGlyph(image, sprite.glyph)]);
  stamp(pen, body, -UNIT / 2, -UNIT / 2);
  pen.restore();
  blob(pen, x, y, 20, "#ffffff", fresh(actor.hurtAt, FLINCH_MS));
}

/** Over everything, smoke included: states, health, the target's odds and teammates' seats. @param {Pen} pen @param {Actors} actors */
export function drawBadges(pen, { view, all }) {
  for (const [id, { at, entity }] of all) {
    const [x, y] = middleOf(at);
    if (id < 0) badge(pen, String(-id), x + 11, y - 11, seatColour(-id - 1));
    if (!entity || !view.entities.has(id) || view.roleOf(entity) !== "enemy") continue;
    const share = (entity.health ?? 0) / (view.catalogue.kinds[entity.kind].health || 1), isTarget = id === shown.overlays?.target;
    if (isTarget) drawBrackets(pen, x, y, "#ffffff");
    if (share < 1) drawHealth(pen, x, y, share);
    if (entity.state && SIGNS[entity.state]) badge(pen, SIGNS[entity.state], x + 12, y - 12, themed(entity.state));
    if (entity.leads) label(pen, "★", x - 12, y - 12, "#ffd860", 10);
    if (isTarget && entity.odds) badge(pen, `${entity.odds.chance}%`, x, y + (at[1] < view.at[1] ? -23 : 24), "#ffffff");
  }
}

/** The four corners of a tile. @param {Pen} pen @param {number} x @param {number} y @param {string} colour */
export function drawBrackets(pen, x, y, colour) {
  pen.beginPath();
  for (const [dx, dy] of [[-1, -1], [1, -1], [1, 1], [-1, 1]]) {
    pen.moveTo(x + 16 * dx, y + 9 * dy);
    pen.lineTo(x + 16 * dx, y + 16 * dy);
    pen.lineTo(x + 9 * dx, y + 16 * dy);
  }
  for (const [style, width] of /** @type {const} */ ([[faded(INK, 0.6), 3.2], [colour, 1.6]])) {
    [pen.strokeStyle, pen.lineWidth] = [style, width];
    pen.stroke();
  }
}

/** @param {Pen} pen @param {number} x @param {number} y @param {number} share */
function drawHealth(pen, x, y, share) {
  pen.fillStyle = INK;
  pen.fillRect(x - 11, y + 12.5, 22, 4);
  pen.fillStyle = themed("alert");
  pen.fillRect(x - 10, y + 13.5, 20 * share, 2);
}
