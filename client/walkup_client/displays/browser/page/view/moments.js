// When each of a frame's events is shown and heard. The view is up to date long before.

/** @typedef {{ event: GameEvent, delay: number }} Moment */

/** How long each kind of event holds up the next, in milliseconds. @type {Record<string, number>} */
const LENGTHS = { shot: 110, hurt: 30, thrown: 240, burst: 140, fell: 60 };
const STEP_MS = 70, LONGEST_MS = 900;

/** Everybody's first step is taken together. A long frame is hurried. @param {Wire.Frame} frame @param {number} pace */
export function momentsOf(frame, pace) {
  let delay = 0, isStepping = Boolean(frame.at);
  /** @type {Moment[]} */
  const moments = (frame.events ?? []).map((event) => {
    const length = LENGTHS[event.type] ?? 0;
    if (length && isStepping) [delay, isStepping] = [delay + STEP_MS, false];
    isStepping ||= event.type === "stepped";
    delay += length;
    return { event, delay: delay - length };
  });
  const scale = pace * Math.min(1, LONGEST_MS / (delay || 1));
  return moments.map((one) => ({ ...one, delay: one.delay * scale }));
}
