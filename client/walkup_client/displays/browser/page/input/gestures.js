// Tells taps, drags and pinches apart.

const DRAG_PIXELS = 9, WHEEL_ZOOM = 0.0015;

/**
 * Places are on the element, in CSS pixels.
 * @param {HTMLElement} element
 * @param {{
 *   tap: (at: Point, isFinger: boolean) => void,
 *   hover: (at: Point | null) => void,
 *   drag: (by: Point) => void,
 *   zoom: (factor: number) => void,
 * }} on
 */
export function listenToGestures(element, on) {
  /** @type {Map<number, Point>} */
  const down = new Map();
  let travelled = 0;
  /** @param {PointerEvent} event @returns {Point} */
  const placeOf = (event) => [event.offsetX, event.offsetY];
  const spread = () => {
    const [one, other] = down.values();
    return other ? Math.hypot(one[0] - other[0], one[1] - other[1]) : 0;
  };

  element.addEventListener("pointerdown", (event) => {
    if (event.button) return;
    travelled = down.size ? Infinity : 0;
    down.set(event.pointerId, placeOf(event));
    element.setPointerCapture(event.pointerId);
  });
  element.addEventListener("pointermove", (event) => {
    const from = down.get(event.pointerId), [x, y] = placeOf(event), before = spread();
    if (!from) return event.pointerType === "mouse" && on.hover([x, y]);
    travelled = Math.max(travelled, Math.hypot(x - from[0], y - from[1]));
    if (travelled < DRAG_PIXELS) return;
    down.set(event.pointerId, [x, y]);
    if (before) on.zoom(spread() / before);
    on.drag([(x - from[0]) / down.size, (y - from[1]) / down.size]);
  });
  element.addEventListener("pointerup", (event) => {
    if (down.delete(event.pointerId) && travelled < DRAG_PIXELS) on.tap(placeOf(event), event.pointerType !== "mouse");
  });
  element.addEventListener("pointercancel", (event) => down.delete(event.pointerId));
  element.addEventListener("pointerleave", (event) => event.pointerType === "mouse" && on.hover(null));
  // A tap acts as the finger lifts. The click that would follow could land on whatever that opens.
  element.addEventListener("touchend", (event) => event.cancelable && event.preventDefault());
  // Chromium would take a quick drag for a fling, and the next tap on a button for stopping it.
  element.addEventListener("touchmove", (event) => event.cancelable && event.preventDefault(), { passive: false });
  element.addEventListener("wheel", (event) => {
    event.preventDefault();
    on.zoom(Math.exp(-event.deltaY * WHEEL_ZOOM));
  }, { passive: false });
}
