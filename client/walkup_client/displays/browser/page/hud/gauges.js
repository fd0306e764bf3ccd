// A number against its most, as a bar.

import { h } from "../dom.js";

const MOST_NOTCHES = 30;

/** @param {string} name @param {number} value @param {number} most @param {string} tone */
export function bar(name, value, most, tone) {
  const share = `${(100 * Math.max(0, Math.min(value, most))) / (most || 1)}%`;
  const meter = { role: "meter", "aria-label": name, "aria-valuenow": value, "aria-valuemin": 0, "aria-valuemax": most };
  return h("span", { class: "bar " + tone, ...meter, "--share": share, "--notches": most > MOST_NOTCHES ? 1 : most || 1 });
}

/** @param {Wire.Gauge} shown */
export function gauge({ name, value, most, tone }) {
  return h("div", { class: "gauge" }, h("span", { class: "name" }, name), h("b", {}, String(value), h("small", {}, `/${most}`)), bar(name, value, most, tone));
}
