// Which sounds a frame makes. Each stands for something that the map or the log also shows.

import { drawingOf } from "../art/sprites.js";
import { Tiles, same } from "../view/areas.js";

/** @import { ChangedTile, View } from "../view/view.js" */
/** @import { Moment } from "../view/moments.js" */
/** @typedef {{ name: string, delay?: number, at?: Point, gain?: number, muffled?: boolean }} Cue */

/** By the protocol's word for a noise out of sight. @type {Record<string, string>} */
const HEARD = { steps: "hard", voice: "voice", gunfire: "pistol", glass: "shatter", clatter: "crash", blast: "blast", alarm: "alarm" };
/** By a line of the log. @type {Record<string, string[]>} */
const NOTES = {
  alarm: ["alarm"],
  radio: ["radio", "radio_check", "call_heard", "they_radio", "they_radio_machine", "squad"],
  noticed: ["they_notice", "they_notice_party"],
  glimpsed: ["they_glimpse", "they_saw_body", "they_saw_blood", "they_saw_door"],
  count: ["countdown", "takeoff_near", "midnight_near", "midnight"],
  reload: ["you_reloaded", "they_reloaded"],
  take: ["you_took", "you_collected", "you_got_key", "you_wore", "you_consumed"],
  freed: ["you_rescued", "you_freed", "achieved"],
  perk: ["you_triggered", "you_chose", "favour_called"],
  ping: ["you_pinged", "they_pinged"],
  voice: ["they_call_out"],
};
const BY_NOTE = new Map(Object.entries(NOTES).flatMap(([name, notes]) => notes.map((note) => [note, name])));

/**
 * `kindAt` says who stands on a tile, or stood there until this frame.
 * @param {View} view @param {Wire.Frame} frame @param {Moment[]} moments @param {ChangedTile[]} changed
 * @param {(at: Point) => string | undefined} kindAt
 * @returns {Cue[]}
 */
export function cuesOf(view, frame, moments, changed, kindAt) {
  const cues = moments.flatMap(({ event, delay }) => {
    const cue = cueOf(view, event, kindAt);
    return cue ? [{ ...cue, delay }] : [];
  });
  /** @type {Cue[]} */
  const others = [];
  if (frame.place) others.push({ name: "stairs" });
  else if (frame.at) others.push({ name: stepOn(view, view.at), gain: view.vitals.crouched ? 0.35 : view.vitals.sprinting ? 1.4 : 1 });
  if (frame.summary) others.push({ name: ["won", "rescued"].includes(frame.summary.outcome) ? "won" : "died", delay: 500 });
  if (frame.tally?.countdown) others.push({ name: "count" });
  for (const { at, was } of changed) {
    const now = view.terrain(...at);
    if (was === view.catalogue.terrain[0] || !view.sight.has(...at)) continue;
    if (was.traits?.includes("shatters")) others.push({ name: "shatter", at });
    else if ((was.opens && now.closes) || (was.closes && now.opens)) others.push({ name: "door", at });
    else if (!was.walkable && now.walkable) others.push({ name: "crash", at });
  }
  // One of each, where many would begin together.
  return [...new Map([...cues, ...others].map((one) => [`${one.name} ${one.delay ?? 0}`, one])).values()];
}

/** @param {View} view @param {GameEvent} event @param {(at: Point) => string | undefined} kindAt @returns {Cue | null} */
function cueOf(view, event, kindAt) {
  switch (event.type) {
    case "shot":
      return { name: gunOf(view, same(event.source, view.at) ? view.weapon : kindAt(event.source)), at: event.source };
    case "stepped":
      return event.to ? { name: stepOn(view, event.to), at: event.to, gain: 0.7 } : null;
    case "hurt":
      return { name: event.id ? "hit" : "hurt", at: event.at };
    case "fell":
      return { name: "fall", at: event.at };
    case "thrown":
      return { name: "swish", at: event.source };
    case "burst":
      return { name: view.catalogue.kinds[event.kind]?.blast?.damage ? "blast" : "hiss", at: Tiles.of(event.area).points[0] };
    case "heard":
      return { name: HEARD[event.sound] ?? "crash", at: event.near, muffled: true };
    case "note":
      return BY_NOTE.has(event.id) ? { name: BY_NOTE.get(event.id) ?? "" } : null;
  }
}

/** @param {View} view @param {Point} at */
function stepOn(view, at) {
  return view.layers.get("wet")?.has(...at) ? "wet" : (drawingOf("terrain." + view.terrain(...at).id)?.sound ?? "hard");
}

/** What its art says, or else a guess from its figures. @param {View} view @param {string | undefined} kind */
function gunOf(view, kind = "") {
  const { noise = 14, burst = 1, traits = [] } = view.catalogue.kinds[kind]?.gun ?? {};
  const guess = noise <= 6 ? "silenced" : traits.includes("spreads") ? "shotgun" : burst > 1 ? "automatic" : noise >= 20 ? "rifle" : "pistol";
  return drawingOf("kind." + kind)?.sound ?? guess;
}
