// Colours as `#rrggbb`: mixing them, and those that the palette gives to the map.

/** @param {string} colour @returns {number[]} */
export const channels = (colour) => [1, 3, 5].map((at) => parseInt(colour.slice(at, at + 2), 16) || 0);

/** @param {number} value */
const hex = (value) => Math.round(value).toString(16).padStart(2, "0");

/** @param {string} colour @param {string} other @param {number} share */
export function mix(colour, other, share) {
  const to = channels(other);
  return "#" + channels(colour).map((from, at) => hex(from + (to[at] - from) * share)).join("");
}

/** @param {string} colour @param {number} opacity */
export const faded = (colour, opacity) => colour.slice(0, 7) + hex(255 * opacity);

export const INK = "#0a0c12";

/** @type {Map<string, string>} */
const known = new Map();

/** A colour of the style sheet's, such as `alert` or `plan-wall`. @param {string} name */
export function themed(name) {
  if (!known.has(name)) known.set(name, getComputedStyle(document.documentElement).getPropertyValue("--" + name).trim());
  return known.get(name) || "#ffffff";
}

/** @param {number} seat */
export const seatColour = (seat) => themed(`seat-${seat % 4}`);

/** @param {string} palette */
export function usePalette(palette) {
  document.documentElement.dataset.palette = palette;
  known.clear();
}
