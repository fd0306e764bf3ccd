// Explains a tile, from the words that the tower has already sent.

import { shown, word } from "../shown.js";
import { Tiles, same } from "../view/areas.js";

/** @import { View } from "../view/view.js" */

const BY_INTEREST = ["hostage", "device", "item", "container", "remains"];

/** What each terrain, thing and layer is, by its word. @type {Map<string, Line[]>} */
export const legend = new Map();

/** @param {string} text @param {Wire.Text["tone"]} tone @returns {Wire.Text} */
const plain = (text, tone) => ({ type: "Text", text, tone, strong: false });

/** None for a tile of which nothing is known. @param {View} view @param {Point} at @returns {Line[]} */
export function explain(view, at) {
  const card = shown.cards?.find((one) => same(one.at, at));
  const pin = shown.pins?.find((one) => same(one.at, at) || Tiles.of(one.area).has(...at));
  if (card || pin || !view.number(...at)) return (card ?? pin)?.lines ?? [];
  const things = BY_INTEREST.flatMap((role) => view.havingRole(role)).filter((one) => same(one.at, at));
  const [first, ...others] = [...things.map((one) => "kind." + one.kind), "terrain." + view.terrain(...at).id].map((key) => legend.get(key) ?? []);
  const [heading = [], ...body] = first;
  const layers = [...view.layers].flatMap(([name, tiles]) => (tiles.has(...at) ? (legend.get("layer." + name) ?? []) : []));
  const isWatched = view.havingRole("enemy").some((one) => one.cone && Tiles.of(one.cone).has(...at));
  const remark = !view.sight.has(...at) ? plain("  " + word("look.remembered"), "faint") : isWatched && plain("  " + word("look.watched"), "accent");
  const count = things[0]?.count ? [plain(`  ×${things[0].count}`, "plain")] : [];
  return [[...heading, ...count, ...(remark ? [remark] : [])], ...body, ...layers, ...others.slice(0, -1).flatMap((one) => one.slice(0, 1))];
}
