// A pack's art: fetched once, and drawn into small images as each size is wanted.

import { shown } from "../shown.js";
import { UNIT, newPen, paint, paintGlyph } from "./strokes.js";
import { terrainToken, token } from "./tokens.js";

/** How far an image reaches beyond its tile, in units. */
const MARGIN = 8;
const MOST_IMAGES = 1500;

/** @type {Map<string, Promise<Record<string, Wire.Sprite>>>} */
const packs = new Map();
/** @type {Record<string, Wire.Sprite>} */
let drawings = {};
/** @type {Map<object, Sprite>} */
const tokens = new Map();
/** @type {Map<object, Map<string, HTMLCanvasElement>>} */
const images = new Map();
let imageCount = 0;

/** It changes whenever anything would be drawn differently. */
export let edition = 0;

export function forgetImages() {
  tokens.clear();
  images.clear();
  [imageCount, edition] = [0, edition + 1];
}

/** A pack that the tower no longer has, as in an old replay, has no art. @param {string} pack */
export async function useArt(pack) {
  const request = packs.get(pack) ?? fetch(new URL(`${encodeURIComponent(pack)}.json`, import.meta.url)).then((reply) => (reply.ok ? reply.json() : {}));
  packs.set(pack, request);
  const loaded = await request.catch(() => (packs.delete(pack), {}));
  if (shown.pack !== pack) return;
  drawings = loaded;
  forgetImages();
}

/** A pack's own drawing, whatever the settings. @param {string} subject @returns {Wire.Sprite | undefined} */
export const drawingOf = (subject) => (Object.hasOwn(drawings, subject) ? drawings[subject] : undefined);

/** @param {string} subject @param {object} record @param {() => Sprite} makeToken */
function spriteOf(subject, record, makeToken) {
  const sprite = (shown.settings?.glyphs ? undefined : drawingOf(subject)) ?? tokens.get(record) ?? makeToken();
  tokens.set(record, sprite);
  return /** @type {Sprite} */ (sprite);
}

/** @param {Wire.Terrain} tile */
export const terrainSprite = (tile) => tokens.get(tile) ?? spriteOf("terrain." + tile.id, tile, () => terrainToken(tile));

/** @param {Wire.Catalogue} catalogue @param {string} name */
export function kindSprite(catalogue, name) {
  const kind = catalogue.kinds[name];
  return tokens.get(kind) ?? spriteOf("kind." + name, kind, () => token(kind.look, kind.role));
}

/** @param {Wire.Icon} icon @returns {Sprite} */
export const iconSprite = (icon) => (shown.settings?.glyphs ? undefined : drawingOf(icon.subject)) ?? token(icon.look);

/**
 * An image of a tile and its margin, drawn once for each `name` and number of pixels to a tile.
 * @param {object} owner @param {string} name @param {number} pixels @param {(pen: Pen) => void} draw
 */
export function cachedImage(owner, name, pixels, draw) {
  const key = `${name} ${pixels}`;
  let image = images.get(owner)?.get(key);
  if (image) return image;
  if (++imageCount > MOST_IMAGES) [imageCount] = [0, images.clear()];
  const margin = (pixels * MARGIN) / UNIT, pen = newPen(pixels + 2 * margin);
  pen.setTransform(pixels / UNIT, 0, 0, pixels / UNIT, margin, margin);
  draw(pen);
  image = pen.canvas;
  images.set(owner, (images.get(owner) ?? new Map()).set(key, image));
  return image;
}

/** Draws such an image on the tile whose corner is at (x, y), in units. @param {Pen} pen @param {CanvasImageSource} image @param {number} x @param {number} y */
export function stamp(pen, image, x, y) {
  pen.drawImage(image, x - MARGIN, y - MARGIN, UNIT + 2 * MARGIN, UNIT + 2 * MARGIN);
}

/** A thing as it is listed: a figure faces the reader, and furniture stands alone. @param {Pen} pen @param {Sprite} sprite */
export function paintIcon(pen, sprite) {
  pen.save();
  if (sprite.turns) pen.transform(0, 0.92, -0.92, 0, 30.7, 0);
  if (["wall", "rock", "joined"].includes(sprite.form ?? "")) {
    paint(pen, [{ path: "M1 2h30v28h-30z", fill: sprite.side }, { path: `M1 2h30v${sprite.form === "joined" ? 23 : 16}h-30z`, fill: sprite.top }]);
  }
  for (const strokes of [sprite.turns ? sprite.held : [], sprite.block, sprite.draw, sprite.variants?.[0]]) paint(pen, strokes);
  pen.restore();
  paintGlyph(pen, sprite.glyph);
}

/** @param {Sprite} sprite @param {number} pixels */
export const iconImage = (sprite, pixels) => cachedImage(sprite, "icon", pixels, (pen) => paintIcon(pen, sprite));
