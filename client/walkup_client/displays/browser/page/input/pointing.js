// What a mouse or a finger does on the map. Explaining a tile asks the tower nothing.

import { byId, fill, h } from "../dom.js";
import { explain } from "../map/explanations.js";
import { paragraphs } from "../screens/text.js";
import { isTouch, shown, watch, word } from "../shown.js";
import { same } from "../view/areas.js";
import { listenToGestures } from "./gestures.js";

/** @import { Connection } from "../link/connection.js" */
/** @import { Renderer } from "../map/renderer.js" */

const TOOLTIP_GAP = 14;

export class Pointing {
  #renderer;
  #connection;
  /** The step that a second tap has just made, so that a third can make another. @type {Point | null} */
  #stride = null;

  /** @param {Renderer} renderer @param {Connection} connection */
  constructor(renderer, connection) {
    this.#renderer = renderer;
    this.#connection = connection;
    const canvas = byId("map");
    listenToGestures(canvas, {
      tap: (at, isFinger) => this.#tap(renderer.camera.tileAt(...at), isFinger),
      hover: (at) => this.#hover(at && renderer.camera.tileAt(...at)),
      drag: (by) => {
        renderer.camera.drag(...by);
        this.#point(null);
        renderer.refresh();
      },
      zoom: (factor) => renderer.zoom(factor),
    });
    byId("game").addEventListener("contextmenu", (event) => {
      // The browser's own menu has its uses on a link, a field and selected text.
      if ((event.target instanceof Element && event.target.closest("a, input, #lines")) || String(getSelection())) return;
      event.preventDefault();
      if (!(event instanceof PointerEvent) || event.pointerType === "mouse") connection.press(["do:back"]);
    });
    addEventListener("keydown", () => {
      [renderer.isMouseSteering, this.#stride] = [false, null];
      renderer.camera.isLoose &&= !(shown.plan || shown.overlays?.focus);
      this.#point(null);
    });
    watch(["sheets", "clicks", "plan"], () => this.#point(null));
  }

  /** The player has acted, and what was pointed at may have changed. */
  moveOn() {
    const view = this.#renderer.floor?.view, stride = this.#stride;
    this.#stride = null;
    this.#point(view && stride ? [view.at[0] + stride[0], view.at[1] + stride[1]] : null, { isQuiet: true });
  }

  /** @param {Point | null} at */
  #hover(at) {
    if (shown.sheets?.length || same(at, this.#renderer.pointed)) return;
    const steers = shown.clicks === "choose" && Boolean(shown.overlays?.focus);
    this.#point(at, { isQuiet: steers });
    if (!steers || !at || !this.#renderer.pointed) return;
    this.#renderer.isMouseSteering = true;
    this.#connection.press([`point:${at}`]);
  }

  /** A finger's first tap only shows what is there, and makes an enemy the target. @param {Point} at @param {boolean} isFinger */
  #tap(at, isFinger) {
    const view = this.#renderer.floor?.view, { clicks, screen } = shown;
    if (shown.sheets?.length || !view?.holds(...at)) return this.#point(null);
    const isPreview = isFinger && !same(at, this.#renderer.pointed);
    if (clicks !== "choose" && (isPreview || clicks !== "act")) {
      if (clicks === "act" && view.enemyAt(at)) this.#connection.press([`pick:${screen?.number}:${at}`]);
      return this.#point(at, { invites: clicks === "act" });
    }
    const offset = /** @type {Point} */ ([at[0] - view.at[0], at[1] - view.at[1]]);
    this.#stride = isFinger && Math.max(...offset.map(Math.abs)) === 1 ? offset : null;
    this.#point(null);
    this.#connection.press([`tile:${at}`]);
  }

  /** @param {Point | null} at */
  #point(at, { isQuiet = false, invites = false } = {}) {
    const renderer = this.#renderer, view = renderer.floor?.view, tooltip = byId("tooltip");
    const tile = at && view?.holds(...at) ? at : null, lines = tile && view && !isQuiet ? explain(view, tile) : [];
    if (tile || renderer.pointed) renderer.refresh();
    renderer.pointed = tile;
    fill(tooltip, paragraphs(lines), tile && invites && h("p", { class: "accent" }, word("page.again_to_act")));
    if (tile && view && tooltip.firstChild) tooltip.style.translate = placeFor(tooltip, renderer.camera, tile, view.at).map((at) => `${at}px`).join(" ");
  }
}

/**
 * Beside a mouse, on the far side from the player. Out from under a finger, at the edge of the map.
 * @param {HTMLElement} tooltip @param {Renderer["camera"]} camera @param {Point} tile @param {Point} player @returns {Point}
 */
function placeFor(tooltip, camera, tile, player) {
  const { room } = camera, { width, height } = tooltip.getBoundingClientRect(), [x, top] = camera.toCanvas(tile[0] + 0.5, tile[1]);
  const [above, below] = [top - TOOLTIP_GAP - height, top + camera.now.size + TOOLTIP_GAP];
  if (isTouch) {
    const low = Math.min(room.bottom, byId("map").clientHeight - height - 4);
    return [room.x + (room.width - width) / 2, below - TOOLTIP_GAP > low ? 4 : low];
  }
  const goesAbove = above >= 0 && (below + height > room.bottom || tile[1] <= player[1]);
  return [Math.max(4, Math.min(byId("map").clientWidth - width - 4, x - width / 2)), goesAbove ? above : below];
}
