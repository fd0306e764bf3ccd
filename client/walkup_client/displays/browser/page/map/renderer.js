// The map's canvas. It asks the browser for a frame only while something moves.

import { UNIT, penOf } from "../art/strokes.js";
import { pace, shown } from "../shown.js";
import { middleOf } from "./brushes.js";
import { Camera } from "./camera.js";
import { drawBrackets } from "./figures.js";
import { Floor } from "./floor.js";
import { drawOffScreen } from "./overlays.js";

/** @import { View } from "../view/view.js" */

const DENSEST = 2, LONGEST_FRAME_MS = 50, ZOOM_SETTLES_MS = 200;

export class Renderer {
  camera = new Camera();
  /** @type {Floor | null} */
  floor = null;
  /** The tile under the pointer, or the one that a first tap has chosen. @type {Point | null} */
  pointed = null;
  /** Whether the mouse, and not a key, last moved the cursor. */
  isMouseSteering = false;
  framesDrawn = 0;
  #isAsked = false;
  #isNew = true;
  #drawnAt = 0;
  /** The size at which images are made: pixels to a tile. It waits for a pinch to end. */
  #pixels = 0;
  #zoomTimer = 0;

  /** `room` is the element that marks out what no panel covers. @param {HTMLElement} canvas @param {HTMLElement} room */
  constructor(canvas, room) {
    this.pen = penOf(canvas);
    this.room = room;
    const observer = new ResizeObserver(() => this.#measure());
    for (const element of [canvas, room]) observer.observe(element);
  }

  get isAtRest() {
    return !this.#isAsked;
  }

  get #density() {
    return Math.min(DENSEST, devicePixelRatio);
  }

  #measure() {
    const { canvas } = this.pen, whole = canvas.getBoundingClientRect(), room = this.room.getBoundingClientRect();
    const [width, height] = [whole.width, whole.height].map((side) => Math.round(side * this.#density));
    if (!room.width || !room.height) return;
    this.camera.moveInto(new DOMRect(room.x - whole.x, room.y - whole.y, room.width, room.height));
    if (width === canvas.width && height === canvas.height) return this.refresh();
    Object.assign(canvas, { width, height });
    // A canvas is blank once it is resized, and must not be seen so.
    if (this.floor) this.draw(performance.now());
    this.refresh();
  }

  /** Begins a floor afresh. @param {View} view */
  show(view) {
    [this.floor, this.#isNew, this.pointed, this.camera.isLoose] = [new Floor(view), true, null, false];
    this.refresh();
  }

  /** @param {number} factor */
  zoom(factor) {
    this.camera.zoom(factor);
    clearTimeout(this.#zoomTimer);
    this.#zoomTimer = setTimeout(() => {
      this.#zoomTimer = 0;
      this.refresh();
    }, ZOOM_SETTLES_MS);
    this.refresh();
  }

  refresh() {
    if (this.#isAsked) return;
    this.#isAsked = true;
    requestAnimationFrame(() => {
      this.#isAsked = false;
      if (this.draw(performance.now())) this.refresh();
      else this.#drawnAt = 0;
    });
  }

  /** Whether anything is still moving. @param {number} now */
  draw(now) {
    const { floor, camera, pen } = this, { canvas } = pen, density = this.#density;
    if (!floor || !this.room.offsetParent) return false;
    const elapsed = this.#drawnAt ? Math.min(LONGEST_FRAME_MS, now - this.#drawnAt) : 16, speed = this.#isNew ? 0 : pace();
    const isMoving = floor.advance(now, elapsed, speed);
    this.#aim(floor);
    const isTravelling = camera.advance(elapsed, speed);
    [this.#drawnAt, this.#isNew] = [now, false];
    // A multiple of four gives a sprite's margin whole pixels.
    if (!this.#zoomTimer || !this.#pixels) this.#pixels = 4 * Math.ceil((camera.size * density) / 4);
    const size = camera.now.size * density, [shakeX, shakeY] = floor.effects.shake(now), scale = size / UNIT;
    const [left, top] = camera.toCanvas(shakeX / UNIT, shakeY / UNIT).map((at) => Math.round(at * density));
    pen.resetTransform();
    pen.clearRect(0, 0, canvas.width, canvas.height);
    pen.setTransform(scale, 0, 0, scale, left, top);
    floor.draw(pen, new DOMRect(-left / size, -top / size, canvas.width / size, canvas.height / size), this.#pixels, now);
    if (this.pointed) drawBrackets(pen, ...middleOf(this.pointed), "#ffd860");
    pen.setTransform(density, 0, 0, density, 0, 0);
    drawOffScreen(pen, floor.view, camera, floor.waysOn, this.#pixels);
    this.framesDrawn++;
    return isMoving || isTravelling;
  }

  /** A cursor that the mouse steers never moves the camera, or the two would chase each other. @param {Floor} floor */
  #aim({ view, extent }) {
    const { camera } = this, focus = shown.overlays?.focus, enemies = view.havingRole("enemy").map((one) => one.at);
    if (shown.plan) return camera.survey([...extent, ...(shown.pins ?? []).map((one) => one.at)], shown.plan.pan);
    if (!focus || this.#isNew) camera.follow([view.at, ...enemies], extent);
    else if (!this.isMouseSteering && !camera.showsWell(focus)) camera.follow([focus, view.at], extent);
  }
}
