// Which part of the floor is on show, and how large. Positions are in tiles, and sizes in CSS pixels.

import { lasting } from "../link/storage.js";
import { isTouch } from "../shown.js";

const USUAL = isTouch ? 42 : 56, SMALLEST = 14, LARGEST = 96;
/** To fit a fight in, it draws back no further than this share of the chosen size. */
const FURTHEST_BACK = isTouch ? 0.6 : 0.75;
const EASING_MS = 85, BORDER = 1.2;

/** @param {number} value @param {number} least @param {number} most */
const bounded = (value, least, most) => Math.max(least, Math.min(most, value));

export class Camera {
  /** The tile in the middle of `room`, and the size of a tile. */
  now = { x: 0, y: 0, size: USUAL };
  #goal = { ...this.now };
  /** The part of the canvas that no panel covers. */
  room = new DOMRect(0, 0, 1, 1);
  /** The size that the player has chosen, or that fits the whole floor. */
  size = bounded(Number(lasting.get("zoom")) || USUAL, SMALLEST, LARGEST);
  #sizeInPlay = 0;
  /** Whether the player has dragged it away, and it stays there until they act. */
  isLoose = false;

  /**
   * Keeps the first tile in the middle, but moves and draws back to fit the others in. It spends no room on what
   * lies beyond the `known` tiles, except under a finger, which taps at the same place to keep on walking.
   * @param {Point[]} tiles @param {Point[]} known
   */
  follow(tiles, known) {
    if (this.#sizeInPlay) [this.size, this.#sizeInPlay, this.isLoose] = [this.#sizeInPlay, 0, false];
    if (this.isLoose) return;
    const { spans, fitting } = this.#extent(tiles), limits = this.#extent(known).spans;
    const size = bounded(fitting, this.size * FURTHEST_BACK, this.size);
    const [x, y] = [this.room.width, this.room.height].map((room, axis) => {
      const half = room / size / 2, [least, most] = spans[axis], own = tiles[0][axis] + 0.5;
      const [first, last] = limits[axis];
      const liked = isTouch ? own : last - first > 2 * half ? bounded(own, first + half, last - half) : (first + last) / 2;
      const wanted = most - least > 2 * half ? (least + most) / 2 : bounded(liked, most - half, least + half);
      return bounded(wanted, own - Math.max(0, half - BORDER), own + Math.max(0, half - BORDER));
    });
    this.#goal = { x, y, size };
  }

  /** Shows all these tiles, moved by some. @param {Point[]} tiles @param {Point} by */
  survey(tiles, by) {
    const { spans, fitting } = this.#extent(tiles);
    if (!this.#sizeInPlay) [this.#sizeInPlay, this.size, this.isLoose] = [this.size, Math.min(this.size, fitting), false];
    const [x, y] = spans.map(([least, most], axis) => (least + most) / 2 + by[axis]);
    if (!this.isLoose) this.#goal = { x, y, size: this.size };
  }

  /** @param {Point[]} tiles */
  #extent(tiles) {
    const spans = [0, 1].map((axis) => {
      const places = tiles.map((one) => one[axis] + 0.5);
      return [Math.min(...places) - BORDER, Math.max(...places) + BORDER];
    });
    const [across, down] = spans.map(([least, most]) => most - least);
    return { spans, fitting: Math.min(this.room.width / across, this.room.height / down) };
  }

  /** Whether it is still on its way. @param {number} elapsed @param {number} pace */
  advance(elapsed, pace) {
    const { now } = this, goal = this.#goal, share = pace ? 1 - Math.exp(-elapsed / (EASING_MS * pace)) : 1;
    const pixelsLeft = Math.hypot(goal.x - now.x, goal.y - now.y) * now.size + Math.abs(goal.size - now.size) * 10;
    if (pixelsLeft < 0.5 || share === 1) {
      this.arrive();
      return false;
    }
    for (const key of /** @type {const} */ (["x", "y", "size"])) now[key] += (goal[key] - now[key]) * share;
    return true;
  }

  arrive() {
    this.now = { ...this.#goal };
  }

  /** @param {number} x @param {number} y */
  drag(x, y) {
    const { now } = this;
    this.isLoose = true;
    this.#goal = { x: now.x - x / now.size, y: now.y - y / now.size, size: now.size };
    this.arrive();
  }

  /** @param {number} factor */
  zoom(factor) {
    this.size = bounded(this.#goal.size * factor, Math.min(SMALLEST, this.size), LARGEST);
    this.now.size = this.#goal.size = this.size;
    if (!this.#sizeInPlay) lasting.set("zoom", String(Math.round(this.size)));
  }

  /** The map stays where it is on the canvas, and then eases into its new room. @param {DOMRect} room */
  moveInto(room) {
    const { now } = this, [x, y] = this.toCanvas(0, 0);
    this.room = room;
    const [newX, newY] = this.toCanvas(0, 0);
    [now.x, now.y] = [now.x + (newX - x) / now.size, now.y + (newY - y) / now.size];
  }

  /** Whether a tile will be clear of the edge, once the camera has arrived. @param {Point} at */
  showsWell([x, y]) {
    const goal = this.#goal, { width, height } = this.room;
    return (Math.abs(x + 0.5 - goal.x) + 1) * 2 * goal.size <= width && (Math.abs(y + 0.5 - goal.y) + 1) * 2 * goal.size <= height;
  }

  /** Where on the canvas a place on the floor is. @param {number} x @param {number} y @returns {Point} */
  toCanvas(x, y) {
    const { now, room } = this;
    return [room.x + room.width / 2 + (x - now.x) * now.size, room.y + room.height / 2 + (y - now.y) * now.size];
  }

  /** @param {number} x @param {number} y @returns {Point} */
  tileAt(x, y) {
    const [left, top] = this.toCanvas(0, 0);
    return [Math.floor((x - left) / this.now.size), Math.floor((y - top) / this.now.size)];
  }
}
