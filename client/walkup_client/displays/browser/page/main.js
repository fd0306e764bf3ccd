// The game's page. Its rules and its screens run on the tower: this draws, sounds and listens.

import { usePalette } from "./art/colours.js";
import { forgetImages, kindSprite, useArt } from "./art/sprites.js";
import { byId } from "./dom.js";
import { showControls } from "./hud/controls.js";
import { addLines } from "./hud/lines.js";
import { showPanels } from "./hud/panels.js";
import { showTimeline } from "./hud/timeline.js";
import { listenToButtons } from "./input/buttons.js";
import { listenToKeys } from "./input/keyboard.js";
import { Pointing } from "./input/pointing.js";
import { Connection } from "./link/connection.js";
import { shareLook } from "./link/storage.js";
import { legend } from "./map/explanations.js";
import { drawMiniMap } from "./map/mini_map.js";
import { Renderer } from "./map/renderer.js";
import { absorb } from "./screens/fields.js";
import { showPreview } from "./screens/preview.js";
import { scrollTop, showScreens } from "./screens/stack.js";
import { spriteIcon } from "./screens/text.js";
import { change, isTouch, pace, shown, watch } from "./shown.js";
import { cuesOf } from "./sound/cues.js";
import { Player } from "./sound/player.js";
import { same } from "./view/areas.js";
import { momentsOf } from "./view/moments.js";
import { View } from "./view/view.js";

/** @type {Wire.Catalogue | undefined} */
let catalogue;
/** @type {View | undefined} */
export let view;
let artFor = "";

watch(["settings"], adoptSettings);
export const connection = new Connection({ update, trouble, absorb });
export const renderer = new Renderer(byId("map"), byId("room"));
export const player = new Player();
const pointing = new Pointing(renderer, connection);

function adoptSettings() {
  if (!shown.settings) return;
  document.documentElement.lang = shown.settings.language;
  usePalette(shown.settings.palette);
  shareLook(shown.settings);
  forgetImages();
}

/** @param {Wire.Update} message */
function update(message) {
  catalogue = message.catalogue ?? catalogue;
  if (message.snapshot && catalogue) renderer.show((view = new View(catalogue, message.snapshot)));
  for (const frame of message.frames ?? []) if (view) follow(view, frame);
  if (view?.hasDrifted && !message.snapshot) connection.send({ type: "resync" });
  for (const [key, lines] of Object.entries(message.legend ?? {})) legend.set(key, lines);
  change(message.regions);
  if (message.lines) addLines(message.lines);
  if (message.scroll) scrollTop(message.scroll);
  if (message.snapshot || message.frames) redraw();
  if (shown.pack && shown.pack !== artFor) void loadArt((artFor = shown.pack));
}

/** Tokens would flash by, so the map waits for the art. Whatever shows a drawing watches the pack. @param {string} pack */
async function loadArt(pack) {
  byId("game").classList.add("loading");
  await useArt(pack);
  if (pack !== artFor) return;
  byId("game").classList.remove("loading");
  change({ pack: shown.pack });
}

/** @param {View} view @param {Wire.Frame} frame */
function follow(view, frame) {
  const changed = view.apply(frame), moments = momentsOf(frame, pace());
  if (frame.place) renderer.show(view);
  else renderer.floor?.follow(moments, changed, pace());
  player.play(cuesOf(view, frame, moments, changed, (at) => shooterAt(view, at)), view.at);
  if (frame.done === undefined && !frame.at) return;
  renderer.camera.isLoose &&= shown.clicks !== "act";
  pointing.moveOn();
}

/** The kind that a shot from a tile sounds of. @param {View} view @param {Point} at */
function shooterAt(view, at) {
  const held = view.teammates.find((one) => same(one.at, at))?.weapon;
  return held || (renderer.floor?.actors.standingAt(at) ?? [...view.entities.values()].findLast((one) => same(one.at, at)))?.kind;
}

function redraw() {
  renderer.floor?.touch();
  renderer.refresh();
  player.follow(view);
  if (view) drawMiniMap(byId("mini-map"), view);
}

/** Says why nothing can be done just now or, with no text, stops saying so. @param {string} text */
function trouble(text, offersAgain = false) {
  byId("banner").hidden = !text;
  byId("trouble").textContent = text;
  byId("again").hidden = !offersAgain;
}

document.documentElement.classList.toggle("touch", isTouch);
showPanels(connection);
showControls(() => view?.weapon && spriteIcon(kindSprite(view.catalogue, view.weapon), view.weapon));
showTimeline(connection);
showScreens();
showPreview();
watch(["overlays", "pins", "step_odds", "plan", "clicks", "settings", "pack"], redraw);
listenToKeys(connection);
listenToButtons(connection, (factor) => renderer.zoom(factor));
connection.open();
