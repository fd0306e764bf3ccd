// Which keys go to the game, and which are left to the browser.

import { isField, keyFor } from "../screens/fields.js";
import { shown } from "../shown.js";
import { nameOf } from "./key_names.js";

/** @import { Connection } from "../link/connection.js" */

// The browser keeps its shortcuts until the player binds them. It keeps fewer while the game asks for a key.
const SHORTCUT = /^(ctrl|alt)\+|(^|\+)f\d+$/, SHORTCUT_WHILE_ASKED = /^ctrl\+[clrvz]$|(^|\+)f(5|11|12)$|^shift\+insert$/;

/** @param {Connection} connection */
export function listenToKeys(connection) {
  addEventListener("keydown", (event) => {
    const name = nameOf(event);
    if (!name || !(event.target instanceof Element)) return;
    const target = takerOf(name, event.target);
    if (isField(target) ? !leavesField(name, target, connection.isBusy) : isForBrowser(name, target)) return;
    event.preventDefault();
    connection.press([name], event.repeat && !isField(target));
  });
  // An input method is in the middle of a word until its composition ends.
  for (const type of ["input", "compositionend"]) {
    addEventListener(type, (event) => {
      if (isField(event.target) && !(event instanceof InputEvent && event.isComposing)) connection.press([keyFor(event.target)]);
    });
  }
  addEventListener("submit", (event) => {
    event.preventDefault();
    const input = event.target instanceof Element ? event.target.querySelector("[data-longest]") : null;
    if (isField(input)) connection.press([keyFor(input), "enter"]);
  });
}

const openField = () => (shown.screen?.typing ? document.querySelector("[data-longest]") : null);

/** A field that a click has taken the focus from gets it back with the next letter. @param {string} name @param {Element} target */
function takerOf(name, target) {
  const input = openField(), isLetter = [...name].length === 1 || name === "backspace";
  if (!isField(input) || !isLetter || target.matches(name === " " ? "input, button" : "input")) return target;
  input.focus();
  return input;
}

/** What is typed after Enter is for the next screen, so it waits with the other keys. @param {string} name @param {HTMLInputElement} input @param {boolean} isBusy */
function leavesField(name, input, isBusy) {
  if (isBusy && ([...name].length === 1 || name === "backspace" || name === "enter")) return true;
  return name === "esc" || (!input.form && ["enter", "up", "down"].includes(name));
}

/** @param {string} name @param {Element} target */
function isForBrowser(name, target) {
  const { settings, screen, sheets } = shown, top = sheets?.at(-1);
  if (screen?.typing && !openField()) return SHORTCUT_WHILE_ASKED.test(name);
  if (target.matches("input") && name !== "esc") return true;
  const isOnOtherControl = target.matches("a, button:not([aria-current])");
  if (name === "enter" || name === " ") return isOnOtherControl;
  if (name === "tab" || name === "backtab") {
    // In a menu, Tab moves the focus, unless the screen has a use of its own for it.
    if (settings?.spoken) return isOnOtherControl || name === "backtab";
    return isOnOtherControl || Boolean(top && (name === "backtab" || !top.hints.some((one) => one.intent === "next")));
  }
  return SHORTCUT.test(name) && !settings?.claimed_keys.includes(name);
}
