// What can be pressed: the action bar, the tools, a touch screen's pad, and the line for chat.

import { symbol } from "../art/symbols.js";
import { classes, h } from "../dom.js";
import { field } from "../screens/fields.js";
import { sentence, text } from "../screens/text.js";
import { isTouch, shown, word } from "../shown.js";
import { panel } from "./panels.js";

const SLOTS = 9;
/** These have buttons of their own. */
const ELSEWHERE = ["help", "back", "map", "pack", "fire"];
/** Each place between Fire and Pack, with the actions that always take it, so that a thumb can learn them. */
const PLACES = [["explore", "next"], ["finds", "aim"], ["reload"], ["crouch", "look"], ["sprint"], []];
/** These have no place of their own, and are never pressing. */
const ROUTINE = ["swap", "throw", "rest", "climb", "chat", "party", "follow"];
const PAD = ["nw", "n", "ne", "w", "", "e", "sw", "s", "se"];

/** The hints of the last moment at which there were any. A standing order has none. @type {Wire.Hint[]} */
let lastHints = [];

/** @param {() => Child} weaponIcon */
export function showControls(weaponIcon) {
  panel("lead", ["footer"], () => shown.footer?.type === "Footer" && shown.footer.lead && text(shown.footer.lead));
  panel("actions", ["footer", "status", "clicks", "settings", "timeline"], () => actions(weaponIcon));
  panel("tools", ["settings", "clicks"], tools);
  if (isTouch) panel("pad", ["step_odds", "clicks"], () => PAD.map(padButton));
}

/** @param {string} intent @param {string} label @param {Child} picture */
function action(intent, label, picture = symbol(intent), manner = "") {
  const key = shown.settings?.keys[intent];
  return h("button", { class: classes("action", manner), "data-key": "do:" + intent, "data-id": intent }, key && h("kbd", {}, key), picture, h("span", {}, sentence(label)));
}

/** @param {() => Child} weaponIcon @returns {Child} */
function actions(weaponIcon) {
  const { footer, clicks, timeline } = shown, more = action("actions", word("pad.more"));
  if (shown.settings?.spoken) return [action("confirm", word("dialog.ok")), action("back", word("hint.back")), more];
  if (footer?.type === "Entry") return chatLine(footer);
  lastHints = footer?.hints.length ? footer.hints.filter((one) => one.intent) : lastHints;
  if (clicks !== "act") {
    const picture = (/** @type {string} */ intent) => (timeline && intent === "wait" ? (timeline.paused ? "play" : "pause") : intent);
    return [lastHints.slice(0, SLOTS - 1).map((one) => action(one.intent, one.meaning, symbol(picture(one.intent)))), more];
  }
  const gun = shown.status?.guns.find((one) => one.in_hand);
  const fitting = lastHints.filter((one) => !ELSEWHERE.includes(one.intent)).slice(0, PLACES.length);
  const first = lastHints.find((hint) => hint.intent !== "help");
  const isUrgent = (/** @type {Wire.Hint} */ one) => one === first && ![...PLACES.flat(), ...ROUTINE].includes(one.intent);
  const gap = () => h("span", { class: "gap" });
  const buttons = inPlaces(fitting).map((one) => (one ? action(one.intent, one.meaning, symbol(one.intent), classes(isUrgent(one) && "urgent")) : gap()));
  return [gun ? gunButton(gun, weaponIcon()) : gap(), buttons, action("pack", word("hint.pack")), more];
}

/** The rest take the last places that are free. @param {Wire.Hint[]} hints */
function inPlaces(hints) {
  const placed = PLACES.map((intents) => intents.flatMap((intent) => hints.filter((one) => one.intent === intent)).at(0));
  for (const one of hints) if (!placed.includes(one)) placed[placed.lastIndexOf(undefined)] = one;
  return placed;
}

/** @param {Wire.Gun} gun @param {Child} picture */
function gunButton({ name, loaded, magazine, spare }, picture) {
  const rounds = h("b", { class: classes(!loaded && "danger") }, `${loaded}/${magazine}`, h("small", {}, ` +${spare}`));
  const button = action("fire", word("hint.fire"), [picture, rounds], classes("gun", Boolean(shown.enemies?.length) && "urgent"));
  button.append(h("small", { class: "name" }, name));
  return button;
}

/** @param {Wire.Entry} entry */
function chatLine(entry) {
  const send = h("button", { type: "submit", class: "primary" }, word("page.send"));
  const back = h("button", { type: "button", "data-key": "do:back" }, sentence(word("hint.back")));
  return h("form", { class: "chat-line" }, h("label", {}, h("span", {}, entry.label), field(entry)), send, back);
}

function tools() {
  /** @param {string} picture @param {string} label @param {import("../dom.js").Attributes} does */
  const tool = (picture, label, does) => h("button", { class: "tool " + picture, "aria-label": sentence(label), title: sentence(label), ...does }, symbol(picture));
  const isMute = shown.settings?.mute;
  return [
    tool("zoom_out", word("page.zoom_out"), { "data-zoom": 0.8 }),
    tool("zoom_in", word("page.zoom_in"), { "data-zoom": 1.25 }),
    tool(isMute ? "mute" : "sound", word(isMute ? "page.unmute" : "page.mute"), { "data-key": "do:mute" }),
    tool("map", word("hint.map"), { "data-key": "do:map" }),
    tool("help", word("title.help"), { "data-key": "do:help" }),
    tool("menu", word("hint.menu"), { "data-key": "do:back" }),
  ];
}

/** Under fire, each has the chance of being hit after that step. @param {string} way @param {number} index */
function padButton(way, index) {
  const odds = shown.clicks === "act" ? shown.step_odds : null, chance = odds?.chances[index] ?? null;
  const label = [word(way ? "compass." + way : "intent.wait"), chance !== null && `${chance}%`].filter(Boolean).join(" ");
  const attributes = { class: classes(way, odds?.harmful.includes(index) && "harmful"), "aria-label": label, "data-repeats": Boolean(way) };
  return h("button", { ...attributes, "data-key": way ? "do:move_" + way : "do:wait" }, symbol(way ? "move_n" : "wait"), chance !== null && h("small", {}, `${chance}%`));
}
