// Lines of text, icons and hints, as elements.

import { edition, iconSprite, paintIcon } from "../art/sprites.js";
import { UNIT, penOf } from "../art/strokes.js";
import { classes, h } from "../dom.js";

const ICON_PIXELS = 64;

/** @param {Sprite} sprite @param {string} name */
export function spriteIcon(sprite, name) {
  const canvas = h("canvas", { class: "icon", width: ICON_PIXELS, height: ICON_PIXELS, "aria-hidden": "true", "data-id": `${name} ${edition}` });
  const pen = penOf(canvas);
  pen.scale(ICON_PIXELS / UNIT, ICON_PIXELS / UNIT);
  paintIcon(pen, sprite);
  return canvas;
}

/** @param {Wire.Icon} shown */
export const icon = (shown) => (shown.look.glyph.trim() ? spriteIcon(iconSprite(shown), shown.subject + shown.look.glyph) : null);

/** @param {Wire.Text} piece */
export const text = (piece) => h(piece.strong ? "strong" : "span", { class: piece.tone }, piece.text);

/** @param {Line} line */
export const pieces = (line) => line.map((piece) => (piece.type === "Icon" ? icon(piece) : text(piece)));

/** @param {Line[]} lines */
export const paragraphs = (lines) => lines.map((line) => h("p", {}, pieces(line)));

/** With its first letter in upper case. @param {string} words */
export const sentence = (words) => words.replace(/\p{L}/u, (letter) => letter.toUpperCase());

/** A key and what it does. One with no intent only tells of keys. @param {Wire.Hint} hint */
function hintButton({ intent, key, meaning }) {
  const parts = [h("kbd", {}, key), h("span", {}, sentence(meaning))];
  if (!intent) return h("span", { class: "keys-only" }, parts);
  return h("button", { type: "button", class: classes(intent === "confirm" && "primary"), "data-key": "do:" + intent }, parts);
}

/** @param {Wire.Hint[]} hints */
export const hintRow = (hints) => h("footer", { class: "hints" }, hints.map(hintButton));
