// The panels round the map: the place, the player, the party, what is in view, and the log.

import { byId, classes, fill, h } from "../dom.js";
import { block } from "../screens/blocks.js";
import { hintRow, icon, paragraphs, text } from "../screens/text.js";
import { shown, watch, word } from "../shown.js";
import { bar, gauge } from "./gauges.js";

/** @import { Connection } from "../link/connection.js" */

const MOST_THINGS = 6;

/** Fills a panel whenever one of its regions changes. @param {string} id @param {Array<keyof Wire.Regions>} regions @param {() => Child} contents */
export function panel(id, regions, contents) {
  const element = byId(id);
  watch([...regions, "words", "pack"], () => fill(element, contents()));
}

/** @param {Connection} connection */
export function showPanels(connection) {
  panel("place", ["header", "turn", "status"], place);
  panel("notices", ["notices"], () => shown.notices?.map((one) => h("p", {}, text(one))));
  panel("party", ["teammates"], () => shown.teammates?.map(teammate));
  panel("outlook", ["outlook"], () => shown.outlook && outlook(shown.outlook));
  panel("status", ["status", "build"], () => shown.status && status(shown.status));
  panel("enemies", ["enemies", "screen"], () => shown.enemies?.map(enemy));
  panel("things", ["things"], () => shown.things?.slice(0, MOST_THINGS).map(thing));
  panel("log", ["log"], () => shown.log?.map(message).reverse());
  panel("card", ["card"], () => paragraphs(shown.card ?? []));
  panel("arrival", ["arrival"], () => shown.arrival && arrival(shown.arrival));
  panel("plan", ["plan"], () => shown.plan && [h("h2", {}, shown.plan.title), hintRow(shown.plan.hints)]);
  announceNews(connection);
  watch(["words"], () => {
    for (const one of document.querySelectorAll("[data-word]")) one.textContent = word(one.getAttribute("data-word") ?? "");
    byId("map").ariaLabel = word("page.picture");
  });
}

function place() {
  const { header, status, turn } = shown, clock = status?.clock;
  if (!header) return null;
  return [
    h("p", { class: "name" }, `${header.floor}/${header.floors}`, h("span", { class: "turn" }, turn)),
    h("h2", {}, header.zone),
    h("p", { class: "goal" }, header.goal, header.captives && h("span", { class: "good" }, " · " + header.captives)),
    clock && h("p", { class: "clock", title: clock.spoken }, text(clock.time), h("small", {}, clock.left)),
  ];
}

/** @param {Wire.Status} status */
function status({ health, stamina, heat, states, guns, noise, rescued, pack }) {
  const { name = "", fired = "", perks = [] } = shown.build ?? {};
  const chips = [
    ...states.map((one) => h("span", { class: "chip " + one.tone }, one.text)),
    fired && h("span", { class: "chip fired" }, fired),
  ];
  const spare = guns.filter((one) => !one.in_hand).map((one) => `${one.name} ${one.loaded}/${one.magazine}`);
  return [
    h("div", { class: "chips" }, chips),
    h("div", { class: "gauges" }, [health, stamina, heat].map((one) => one && gauge(one))),
    perks.length > 0 && h("p", { class: "facts" }, [...new Set([name, ...perks])].filter(Boolean).join(" · ")),
    h("p", { class: "facts" }, [...spare, noise.join(": "), pack].map((one) => h("span", {}, one)), text(rescued)),
  ];
}

/** @param {Wire.Outlook} outlook */
function outlook({ rules, favours, heat, brings }) {
  /** @param {string} intent @param {string} tone @param {string[]} names */
  const chips = (intent, tone, names) => names.map((name) => h("button", { class: "chip " + tone, "data-key": "do:" + intent }, name));
  const rising = heat && h("p", { class: "rising" }, h("span", {}, heat.name), bar(heat.name, heat.value, heat.most, heat.tone), h("span", {}, brings));
  return [h("div", { class: "chips" }, chips("climb", "bad", rules), chips("favours", "good", favours)), rising];
}

/** @param {Wire.Teammate} mate */
function teammate({ seat, name, doing, health, is_hurt }) {
  const badge = h("b", { class: "seat", "--seat": `var(--seat-${seat % 4})` }, String(seat + 1));
  return h("p", {}, badge, h("bdi", {}, name), text(doing), h("b", { class: is_hurt ? "danger" : "good" }, String(health)));
}

/** A click makes it the target, and on the target fires. @param {Wire.Enemy} one */
function enemy(one) {
  const key = one.is_target || shown.clicks === "choose" ? `tile:${one.at}` : `pick:${shown.screen?.number}:${one.at}`;
  const signs = (one.leads ? " ★" : "") + (one.zeroed ? " " + "•".repeat(one.zeroed) : "");
  const odds = one.chance !== null && h("span", { class: "odds" }, h("b", {}, `${one.chance}%`, one.is_flanked && "+"), h("small", {}, one.kills || word("page.to_hit")));
  return h(
    "button",
    { class: classes("enemy", one.is_target && "target"), "--state": `var(--${one.state || "text"})`, "data-key": key },
    icon(one.icon),
    h("span", { class: "who" }, h("b", {}, one.name, signs), h("span", { class: "health" }, bar(one.name, one.health, one.max_health, ""), h("small", {}, String(one.health)))),
    odds,
    h("span", { class: classes("doing", one.is_attacking && "danger") }, [one.doing, ...one.threat.slice(0, 1)].filter(Boolean).join(" · ")),
  );
}

/** @param {Wire.Thing} one */
const thing = (one) => h("p", {}, icon(one.icon), one.name, one.count > 1 && ` ×${one.count}`);

/** @param {Wire.Message} one */
const message = (one) => h("p", { class: classes(one.is_news ? one.tone : "old") }, one.text);

/** @param {Wire.Arrival} shown */
const arrival = ({ title, section, hints }) => [h("h2", {}, title), h("div", { class: "body", tabindex: 0 }, block(section)), hintRow(hints)];

/** The log's lines move up as it grows, so a screen reader is given only those that are new. @param {Connection} connection */
function announceNews(connection) {
  let last = 0, opening = 0;
  watch(["log"], () => {
    const latest = shown.log?.at(-1)?.number ?? 0;
    if (opening !== connection.openings || latest < last) [opening, last] = [connection.openings, 0];
    const news = shown.log?.filter((one) => one.number > last) ?? [];
    last = news.at(-1)?.number ?? last;
    if (news.length) byId("news").textContent = news.map((one) => one.text).join(" ");
  });
}
