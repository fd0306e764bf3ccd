// What the tower last said of each region of the page, and who is told when one changes.

/** @type {Wire.Regions} */
export const shown = {};

/** @type {Array<[Array<keyof Wire.Regions>, () => void]>} */
const watchers = [];

/** @param {Array<keyof Wire.Regions>} names @param {() => void} react */
export function watch(names, react) {
  watchers.push([names, react]);
}

/** Watchers are told in the order in which they began to watch. @param {Wire.Regions} regions */
export function change(regions) {
  Object.assign(shown, regions);
  for (const [names, react] of watchers) if (names.some((name) => name in regions)) react();
}

/** One of the words that the page is sent for itself. @param {string} key */
export const word = (key) => shown.words?.[key] ?? "";

export const isTouch = matchMedia("(pointer: coarse)").matches;

const lessMotion = matchMedia("(prefers-reduced-motion: reduce)");

/** What the length of an animation is multiplied by. At 0, nothing moves. */
export const pace = () => (lessMotion.matches ? 0 : (shown.settings?.pace ?? 1));

export const showsMap = () => Boolean(shown.clicks || shown.plan);
