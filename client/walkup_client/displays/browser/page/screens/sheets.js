// Every screen but the map's own, as elements: menus, cards, forms, prompts, pages, posters and the lobby.

import { symbol } from "../art/symbols.js";
import { classes, h } from "../dom.js";
import { shown, word } from "../shown.js";
import { block, blocks, table } from "./blocks.js";
import { field, ownerField } from "./fields.js";
import { hintRow, paragraphs, pieces, sentence, text } from "./text.js";

const LONGEST_SEED = 64;

/** @param {Sheet} sheet @returns {HTMLElement} */
export function sheetElement(sheet) {
  switch (sheet.type) {
    case "Menu":
      return menu(sheet);
    case "Cards":
      return box(classes("cards", sheet.abreast && "abreast"), sheet, sheet.cards.map((one) => card(one, sheet.selected)));
    case "Form":
      return box("form", sheet, sheet.fields.map((one) => row(one, sheet.selected)), h("p", { class: "note" }, text(sheet.note)));
    case "Prompt":
      return prompt(sheet);
    case "Page":
      return box("document", sheet, blocks(sheet.blocks));
    case "Poster":
      return poster(sheet);
    case "Lobby":
      return lobby(sheet);
  }
}

/** What makes an element pick an item. @param {string} id @param {string} selected */
const picking = (id, selected, verb = "pick") => ({ type: "button", "data-key": `${verb}:${shown.screen?.number}:${id}`, "aria-current": id === selected && "true" });

/** Only the body scrolls. @param {string} manner @param {{ title: string, hints: Wire.Hint[] }} sheet @param {Child} body @param {Child} below */
function box(manner, { title, hints }, body, below = null) {
  return h(
    "section",
    { class: "box " + manner, role: "dialog", "aria-label": title || word("dialog.ok") },
    title && h("h2", {}, title),
    h("div", { class: "body", tabindex: manner === "document" ? 0 : -1 }, body),
    below,
    hintRow(hints),
  );
}

/** @param {Wire.Item[]} items @param {string} selected */
function list(items, selected) {
  const entries = items.map(({ id, label, caption, note }) => {
    const parts = [caption && h("small", { class: "caption" }, caption), h("span", { class: "label" }, pieces(label), note && h("small", {}, note))];
    return h("li", {}, id ? h("button", { class: "item", ...picking(id, selected) }, parts) : h("span", { class: "item empty" }, parts));
  });
  return items.length > 0 && h("ul", { class: "items" }, entries);
}

/** @param {Wire.Menu} sheet */
function menu(sheet) {
  const lists = h("div", { class: "lists" }, sheet.lists.map((items) => list(items, sheet.selected)));
  const detail = sheet.detail && h("div", { class: "note detail", tabindex: 0 }, paragraphs(sheet.detail));
  return box(classes("menu", sheet.wide && "wide"), sheet, [blocks(sheet.above), linkToSend(), lists, blocks(sheet.below)], detail);
}

function linkToSend() {
  const link = shown.screen?.link, input = h("input", { readonly: true, value: link, "aria-label": word("page.link") });
  return link && h("div", { class: "link" }, input, h("button", { type: "button", "data-copies": true }, word("page.copy")));
}

/** @param {Wire.Card} one @param {string} selected */
function card({ id, name, tags, text: about, details, notes }, selected) {
  const lines = [...details, ...notes].map((line) => h("small", {}, pieces(line)));
  return h("button", { class: "card", ...picking(id, selected) }, h("b", {}, pieces(name)), h("small", {}, pieces(tags)), h("span", {}, about), lines);
}

/** @param {Wire.Field} one @param {string} selected */
function row({ id, label, value, kind }, selected) {
  const manner = classes("row", id === selected && "selected");
  if (kind === "button") return h("button", { class: manner, ...picking(id, selected) }, h("span", {}, label), text(value));
  if (kind === "text") {
    const isEmpty = value.tone === "faint", entry = /** @type {const} */ ({ value: isEmpty ? "" : value.text, longest: LONGEST_SEED, purpose: "" });
    const attributes = { ...picking(id, selected), type: "text", placeholder: isEmpty && value.text, "data-id": "field " + id };
    return h("label", { class: manner }, h("span", {}, label), field(entry, attributes));
  }
  /** @param {"less" | "more"} verb */
  const step = (verb) => h("button", { ...picking(id, "", verb), tabindex: -1, "aria-label": `${label}: ${word("page." + verb)}` }, symbol(verb === "less" ? "move_w" : "move_e"));
  const current = h("button", { class: "value", ...picking(id, selected), "aria-label": `${label}: ${value.text}` }, text(value));
  return h("div", { class: manner }, h("span", {}, label), h("span", { class: "stepper" }, step("less"), current, step("more")));
}

/** @param {Wire.Prompt} sheet */
function prompt({ title, entry, hints }) {
  const submit = h("button", { type: "submit", class: "primary" }, sentence(hints.find((one) => one.intent === "confirm")?.meaning ?? word("dialog.ok")));
  const form = h("form", {}, ownerField(entry), h("label", {}, h("span", {}, entry.label), field(entry)), submit);
  return box("prompt", { title, hints: hints.filter((one) => one.intent !== "confirm") }, form);
}

/** @param {Wire.Poster} sheet */
function poster({ logo, items, selected, footnote, section, hints, picture, ...sheet }) {
  const words = [logo && h("h1", {}, logo.name), blocks(sheet.blocks), list(items, selected), footnote && h("p", { class: "faint" }, footnote)];
  return h(
    "section",
    { class: classes("poster", picture, logo && "front") },
    h("div", { class: "body", tabindex: items.length ? -1 : 0 }, h("div", { class: "words" }, words), section && block(section)),
    !logo && hintRow(hints),
  );
}

/** @param {Wire.Lobby} sheet */
function lobby({ game, tower, player, items, listings, empty, selected, hints }) {
  const tables = listings.map(({ table: runs, ids, empty: own }) => {
    if (!runs.rows.length) return h("div", { class: "panel" }, h("h2", {}, runs.columns[0].heading), h("p", { class: "faint" }, own || empty));
    return h("div", { class: "panel" }, table(runs, (cell, index) => (ids[index] ? h("button", { class: "item", ...picking(ids[index], selected) }, cell) : cell)));
  });
  const heading = [h("h1", {}, game), h("p", { class: "faint" }, player && h("bdi", { class: "accent" }, player), player && " · ", tower)];
  return h(
    "section",
    { class: "poster lobby" },
    h("div", { class: "body", tabindex: -1 }, h("div", { class: "words" }, heading, list(items, selected)), h("div", { class: "listings" }, tables)),
    hintRow(hints.filter((one) => one.intent !== "confirm")),
  );
}
