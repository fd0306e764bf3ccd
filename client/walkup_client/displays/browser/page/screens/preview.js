// Beside the title, a bot's fight is played once, so that a visitor sees the game before starting it.

import { byId } from "../dom.js";
import { home } from "../link/storage.js";
import { Renderer } from "../map/renderer.js";
import { pace, shown, watch } from "../shown.js";
import { momentsOf } from "../view/moments.js";
import { View } from "../view/view.js";

const TILE_PIXELS = 38, STEP_MS = 170, SHOT_MS = 520;

export function showPreview() {
  const canvas = byId("preview"), renderer = new Renderer(canvas, canvas);
  let shownFor = "", timer = 0;
  renderer.camera.size = TILE_PIXELS;

  /** @param {View} view @param {Wire.Frame[]} frames */
  const play = (view, [frame, ...later]) => {
    if (!frame || !pace() || !canvas.offsetParent) return;
    const moments = momentsOf(frame, pace());
    renderer.floor?.follow(moments, view.apply(frame), pace());
    renderer.refresh();
    timer = setTimeout(play, pace() * (moments.some((one) => one.event.type === "shot") ? SHOT_MS : STEP_MS) + (moments.at(-1)?.delay ?? 0), view, later);
  };

  watch(["sheets", "pack"], async () => {
    const top = shown.sheets?.at(-1), pack = top?.type === "Poster" && top.logo ? (shown.pack ?? "") : "";
    renderer.floor?.touch();
    renderer.refresh();
    if (pack === shownFor) return;
    [shownFor, canvas.hidden] = [pack, true];
    clearTimeout(timer);
    const reply = pack && (await fetch(new URL(`static/preview/${encodeURIComponent(pack)}.json`, home)).catch(() => null));
    /** @type {Wire.Preview | null} */
    const preview = reply && reply.ok ? await reply.json() : null;
    if (!preview || shownFor !== pack) return;
    const view = new View(preview.catalogue, preview.snapshot);
    canvas.hidden = false;
    renderer.show(view);
    timer = setTimeout(play, SHOT_MS, view, preview.frames);
  });
}
