// Text mode: lines that are only ever added to, for a screen reader.

import { byId, h } from "../dom.js";

const MOST_LINES = 300;

/** @param {string[]} added */
export function addLines(added) {
  const lines = byId("lines");
  lines.append(...added.map((line) => h("p", {}, line)));
  while (lines.childElementCount > MOST_LINES) lines.firstChild?.remove();
  lines.scrollTop = lines.scrollHeight;
}
