// Draws a pack's strokes. They are only ever paths and colours.

export const UNIT = 32;
export const FONT = 'system-ui, "Segoe UI", Roboto, "DejaVu Sans", sans-serif';
const GLYPH_FONT = '"DejaVu Sans Mono", Menlo, Consolas, monospace';

/** @param {number} width @param {number} height @returns {Pen} */
export function newPen(width, height = width) {
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  return penOf(canvas);
}

/** @param {HTMLElement} canvas @returns {Pen} */
export function penOf(canvas) {
  const pen = canvas instanceof HTMLCanvasElement && canvas.getContext("2d");
  if (!pen) throw new Error("This browser cannot draw.");
  return pen;
}

/** @param {Pen} pen @param {Wire.Stroke[]} strokes */
export function paint(pen, strokes = []) {
  pen.lineCap = pen.lineJoin = "round";
  for (const stroke of strokes) {
    const path = new Path2D(stroke.path);
    pen.save();
    if (stroke.matrix) pen.transform(...stroke.matrix);
    if (stroke.fill) {
      pen.fillStyle = stroke.to ? gradient(pen, stroke.fill, stroke.to, stroke.along ?? []) : stroke.fill;
      pen.fill(path);
    }
    if (stroke.line && stroke.width !== 0) {
      [pen.strokeStyle, pen.lineWidth] = [stroke.line, stroke.width ?? 1];
      pen.stroke(path);
    }
    pen.restore();
  }
}

/** @param {Pen} pen @param {string} from @param {string} to @param {number[]} along */
function gradient(pen, from, to, [x, y, third, fourth]) {
  const fill = fourth === undefined ? pen.createRadialGradient(x, y, 0, x, y, third) : pen.createLinearGradient(x, y, third, fourth);
  fill.addColorStop(0, from);
  fill.addColorStop(1, to);
  return fill;
}

/** In the middle of a tile. @param {Pen} pen @param {Sprite["glyph"]} glyph */
export function paintGlyph(pen, glyph) {
  if (!glyph) return;
  pen.font = `bold ${glyph.size}px ${GLYPH_FONT}`;
  [pen.fillStyle, pen.textAlign, pen.textBaseline] = [glyph.colour, "center", "middle"];
  // The variation selector keeps a phone from drawing a heart or an arrow as an emoji.
  pen.fillText(glyph.text > "\u2000" ? glyph.text + "\ufe0e" : glyph.text, UNIT / 2, UNIT / 2 + 1, UNIT - 6);
}
