// Puts the open screens on the page, and the focus on what is selected.

import { drawingOf, edition } from "../art/sprites.js";
import { paint, penOf } from "../art/strokes.js";
import { byId, fill } from "../dom.js";
import { shown, showsMap, watch } from "../shown.js";
import { isField } from "./fields.js";
import { sheetElement } from "./sheets.js";

const PICTURE = [320, 200], PICTURE_SCALE = 6, ROW_PIXELS = 24;
const [game, sheets] = ["game", "sheets"].map(byId);
let focusedFor = "";

export function showScreens() {
  watch(["sheets", "screen", "words", "pack", "clicks", "plan", "footer"], () => {
    const all = shown.sheets ?? [], top = all.at(-1);
    const elements = all.map((sheet, index) => {
      const element = sheetElement(sheet);
      element.toggleAttribute("inert", sheet !== top);
      element.dataset.id = `${index} ${sheet.type} ${"title" in sheet ? sheet.title : ""}`;
      return element;
    });
    fill(sheets, elements);
    arrange(all);
    moveFocus(top);
  });
}

/** A page that is opened from the map has the map behind it. @param {Sheet[]} all */
function arrange(all) {
  const [base] = all, top = all.at(-1), { dataset } = game;
  if (shown.settings?.spoken) dataset.scene = "text";
  else if (showsMap()) dataset.scene = shown.plan ? "plan" : "hud";
  else if (base?.type === "Page" && ["hud", "behind"].includes(dataset.scene ?? "")) dataset.scene = "behind";
  else dataset.scene = "picture";
  const isWide = (top?.type === "Menu" && top.wide) || (top?.type === "Cards" && top.abreast);
  dataset.dock = top && showsMap() ? (isWide ? "wide" : "narrow") : "";
  byId("hud").inert = Boolean(top) && showsMap();
  if (dataset.scene === "picture") drawPicture(base?.type === "Poster" ? base.picture : "title");
}

/** @param {string} name */
function drawPicture(name) {
  const canvas = byId("picture"), stamp = `${name} ${edition}`;
  if (canvas.dataset.shows === stamp) return;
  canvas.dataset.shows = stamp;
  const pen = penOf(canvas), [width, height] = PICTURE.map((side) => side * PICTURE_SCALE);
  Object.assign(pen.canvas, { width, height });
  pen.scale(PICTURE_SCALE, PICTURE_SCALE);
  paint(pen, drawingOf("picture." + name)?.draw);
}

/** Only as the screen or its selection changes, so that the player can take the focus elsewhere. @param {Sheet | undefined} top */
function moveFocus(top) {
  const within = sheets.lastElementChild ?? byId("hud");
  const wanted = ["[aria-current]", "input[data-longest]", ".body"].map((one) => within.querySelector(one)).find(Boolean);
  const element = wanted ?? byId(shown.settings?.spoken ? "lines" : "map");
  const reason = `${shown.screen?.number} ${top && "selected" in top ? top.selected : ""} ${game.dataset.scene}`;
  if ((reason === focusedFor && document.activeElement !== document.body) || !(element instanceof HTMLElement)) return;
  // Selected text has no focus, and must not lose its selection to a refresh.
  if (reason === focusedFor && !getSelection()?.isCollapsed) return;
  focusedFor = reason;
  element.focus();
  if (isField(element)) element.setSelectionRange(element.value.length, element.value.length);
}

/** @param {number} rows */
export function scrollTop(rows) {
  sheets.lastElementChild?.querySelector(".body")?.scrollBy(0, rows * ROW_PIXELS);
}
