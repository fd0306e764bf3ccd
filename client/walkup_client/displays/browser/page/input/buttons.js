// Buttons, which say what they do in their attributes.

import { word } from "../shown.js";

/** @import { Connection } from "../link/connection.js" */

const HOLD_MS = 350, REPEAT_MS = 130;

/** @param {Event} event @param {string} selector */
function closest({ target }, selector) {
  const found = target instanceof Element && target.closest(selector);
  return found instanceof HTMLElement ? found : null;
}

/** @param {Connection} connection @param {(factor: number) => void} zoom */
export function listenToButtons(connection, zoom) {
  let timer = 0, hasRepeated = false;
  addEventListener("click", (event) => {
    const button = closest(event, "[data-key], [data-zoom], [data-copies]"), { key, zoom: factor } = button?.dataset ?? {};
    if (key && !(hasRepeated && event.detail)) connection.press([key]);
    else if (factor) zoom(Number(factor));
    else if (button && !key) copyLink(button);
  });
  // A button that took the focus from a click would also take the next Enter.
  addEventListener("mousedown", (event) => closest(event, "button") && event.preventDefault());
  addEventListener("pointerdown", (event) => {
    const key = closest(event, "[data-repeats]")?.dataset.key;
    const repeat = () => {
      if (key) connection.press([key], true);
      [timer, hasRepeated] = [setTimeout(repeat, REPEAT_MS), true];
    };
    clearTimeout(timer);
    [timer, hasRepeated] = [key ? setTimeout(repeat, HOLD_MS) : 0, false];
  });
  for (const end of ["pointerup", "pointercancel", "blur"]) addEventListener(end, () => clearTimeout(timer));
  addEventListener("contextmenu", (event) => closest(event, "[data-repeats]") && event.preventDefault());
}

/** @param {HTMLElement} button */
function copyLink(button) {
  button.parentElement?.querySelector("input")?.select();
  // The clipboard's own interface is missing on a page that is not served over TLS.
  if (document.execCommand("copy")) button.textContent = word("page.copied");
}
