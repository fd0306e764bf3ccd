// What stands for a thing that has no art, and for everything when the player asks for glyphs.

import { shown } from "../shown.js";
import { INK, mix } from "./colours.js";

const SQUARE = "M0 0h32v32h-32z", DISC = "M4.5 16a11.5 11.5 0 1 0 23 0a11.5 11.5 0 1 0 -23 0z";
const NOSE = "M25 9.5L33 16L25 22.5z", DIAMOND = "M16 3L29 16L16 29L3 16z";

/** A square with round corners, some way in from the tile's edge. @param {number} gap */
function plate(gap) {
  const side = 26 - 2 * gap;
  return `M${gap + 3} ${gap}h${side}q3 0 3 3v${side}q0 3 -3 3h${-side}q-3 0 -3 -3v${-side}q0 -3 3 -3z`;
}

/** @param {Wire.Look} look @param {string} colour */
function glyphOf(look, colour, size = 17) {
  return { text: shown.settings?.unicode === false ? look.plain || look.glyph : look.glyph, colour, size };
}

/** @param {Wire.Look} look */
const colourOf = (look) => look.colour || "#c4cad6";

/** @param {Wire.Terrain} tile @returns {Sprite} */
export function terrainToken(tile) {
  const { look } = tile, colour = colourOf(look), traits = tile.traits ?? [];
  const isUsed = tile.stairs || tile.opens || tile.closes || traits.some((one) => one === "hideout" || one === "target");
  if (tile.opaque && tile.joins && !isUsed) {
    return { form: "wall", top: mix(colour, INK, 0.85), side: mix(colour, INK, 0.3), draw: [] };
  }
  if (!isUsed && (tile.walkable || !look.glyph.trim())) {
    const fill = mix(tile.background || INK, colour, tile.walkable ? 0.3 : 0.05);
    const draw = [{ path: SQUARE, fill, line: "#00000030", width: 0.8 }];
    return { form: "floor", draw, glyph: glyphOf(look, mix(colour, "#ffffff", 0.2), 14) };
  }
  if (tile.cover) {
    return { draw: [{ path: plate(4), fill: colour, line: INK }], glyph: glyphOf(look, mix(colour, INK, 0.65), 13) };
  }
  const fill = tile.stairs && tile.background ? tile.background : mix(colour, INK, 0.8);
  return { draw: [{ path: plate(tile.opaque || tile.stairs ? 1 : 4), fill, line: colour }], glyph: glyphOf(look, colour) };
}

/** A figure's token has a nose, which `held` turns the way that it faces. @param {Wire.Look} look @returns {Sprite} */
export function token(look, role = "item") {
  const colour = colourOf(look);
  if (role === "remains") return { draw: [], glyph: glyphOf(look, colour, 20) };
  if (!["player", "enemy", "hostage"].includes(role)) {
    const path = role === "device" ? DIAMOND : plate(role === "container" ? 2 : 5);
    return { draw: [{ path, fill: mix(colour, INK, 0.82), line: colour }], glyph: glyphOf(look, colour, 15) };
  }
  const held = role === "hostage" ? [] : [{ path: NOSE, fill: colour, line: INK }];
  return { draw: [{ path: DISC, fill: mix(colour, "#ffffff", 0.15), line: INK, width: 1.3 }], held, glyph: glyphOf(look, INK) };
}
