// The grid of cells: how many fit, and drawing them.

import { drawShape } from "./glyphs.js";

const WIDE = [80, 24], NARROW = [44, 30], ROOMY = [92, 39], LARGEST = [200, 70];
const TALLNESS = 1.85, LEGIBLE = 9.5;

const css = (colour) => "#" + colour.toString(16).padStart(6, "0");

export class Screen {
  constructor(canvas, stage) {
    this.canvas = canvas;
    this.stage = stage;
    this.pen = canvas.getContext("2d", { alpha: false });
    this.cells = [];
  }

  // The size to ask for. A cell is a whole number of device pixels, which keeps it crisp.
  measure() {
    const scale = devicePixelRatio, box = this.stage.getBoundingClientRect();
    const width = Math.floor(box.width * scale), height = Math.floor(box.height * scale);
    const fit = ([columns, rows]) => Math.min(width / columns, height / rows / TALLNESS);
    const snug = Math.max(fit(WIDE), fit(NARROW));
    const across = Math.max(2, Math.floor(Math.min(snug, Math.max(fit(ROOMY), LEGIBLE * scale))));
    this.cell = [across, Math.floor(across * TALLNESS)];
    return [width, height].map((room, axis) => Math.min(LARGEST[axis], Math.floor(room / this.cell[axis])));
  }

  paint({ size, paper, strokes }) {
    if (size) this.reset(size, paper);
    for (const [x, y, ink, ground, bold, texts] of strokes) {
      texts.forEach((text, offset) => {
        this.cells[y][x + offset] = [text, ink, ground, bold];
      });
      // A wide character and the empty cell after it are drawn as one.
      const first = x - (texts[0] === "" ? 1 : 0);
      for (let at = first; at < x + texts.length; at++) this.draw(at, y);
    }
  }

  reset([columns, rows], paper) {
    const { canvas, stage, pen } = this, scale = devicePixelRatio;
    this.drawn = this.cell;
    canvas.width = columns * this.drawn[0];
    canvas.height = rows * this.drawn[1];
    const margin = (room, used) => Math.max(0, Math.floor((room * scale - used) / 2)) / scale + "px";
    Object.assign(canvas.style, {
      width: canvas.width / scale + "px",
      height: canvas.height / scale + "px",
      left: margin(stage.clientWidth, canvas.width),
      top: margin(stage.clientHeight, canvas.height),
    });
    stage.style.background = pen.fillStyle = css(paper);
    pen.fillRect(0, 0, canvas.width, canvas.height);
    this.cells = Array.from({ length: rows }, () => Array(columns).fill([" ", paper, paper, false]));
  }

  draw(x, y) {
    const { pen } = this, [text, ink, paper, bold] = this.cells[y][x];
    if (text === "") return;
    const [across, height] = this.drawn, width = across * (this.cells[y][x + 1]?.[0] === "" ? 2 : 1);
    pen.save();
    pen.translate(x * across, y * height);
    pen.fillStyle = css(paper);
    pen.fillRect(0, 0, width, height);
    pen.fillStyle = css(ink);
    if (text !== " " && !drawShape(pen, text, width, height, css(ink), css(paper))) {
      pen.beginPath();
      pen.rect(0, 0, width, height);
      pen.clip();
      pen.font = `${bold ? "bold " : ""}${across / 0.62}px "DejaVu Sans Mono", Menlo, Consolas, monospace`;
      pen.textAlign = "center";
      // The variation selector keeps a phone from drawing a heart or an arrow as an emoji.
      const glyph = width === across && text > "\u2000" ? text + "\ufe0e" : text;
      pen.fillText(glyph, width / 2, Math.round(height * 0.78), width);
    }
    pen.restore();
  }

  // As `x,y`, or nothing before the first paint.
  cellAt(event) {
    if (!this.drawn) return null;
    const place = [event.offsetX, event.offsetY];
    return place.map((at, axis) => Math.max(0, Math.floor((at * devicePixelRatio) / this.drawn[axis]))).join();
  }
}
