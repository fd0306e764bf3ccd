// A replay's timeline, which can be dragged, and whose place outlasts a reload.

import { byId, fill, h } from "../dom.js";
import { entryLink } from "../link/address.js";
import { thisTab } from "../link/storage.js";
import { shown, watch, word } from "../shown.js";

/** @import { Connection } from "../link/connection.js" */

/** @param {Connection} connection */
export function showTimeline(connection) {
  const slider = /** @type {HTMLInputElement} */ (byId("slider"));
  /** The screen whose place has been put back, and the place that a drag has yet to send. */
  let restored = "", unsent = "", isDragged = false;

  /** One seek at a time, and then the latest. @param {string} place */
  const seek = (place) => {
    unsent = connection.isBusy ? place : "";
    if (!unsent) connection.press([`pick:${shown.screen?.number}:${place}`]);
  };
  slider.addEventListener("input", () => seek(`${slider.value},${shown.timeline?.seat},1`));
  slider.addEventListener("pointerdown", () => (isDragged = true));
  for (const end of ["pointerup", "pointercancel"]) {
    slider.addEventListener(end, () => {
      isDragged = false;
      byId("map").focus();
    });
  }
  connection.whenHeard(() => unsent && seek(unsent));

  watch(["timeline", "words", "clicks"], () => {
    const { timeline, screen } = shown, key = "replay " + entryLink[1];
    byId("timeline").hidden = !timeline;
    if (!timeline || !screen || !shown.clicks) return;
    const kept = thisTab.get(key), opened = `${connection.openings}:${screen.number}`;
    const isOpening = restored !== opened && timeline.at <= 1 && !shown.sheets?.length;
    if (isOpening) restored = opened;
    if (isOpening && kept) return seek(kept);
    // One that has reached its end starts from the beginning next time.
    thisTab.set(key, timeline.at === timeline.last ? "" : `${timeline.at},${timeline.seat},${Number(timeline.paused)}`);
    Object.assign(slider, { max: timeline.last, ariaLabel: word("page.timeline") });
    if (!isDragged && !unsent) slider.value = String(timeline.at);
    fill(byId("floors"), timeline.floors.map((at) => h("i", { "--share": `${(100 * at) / (timeline.last || 1)}%` })));
  });
}
