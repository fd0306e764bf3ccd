// The blocks that pages and boxes are made of, as elements.

import { classes, h } from "../dom.js";
import { WAYS } from "../view/areas.js";
import { icon, paragraphs, pieces, text } from "./text.js";

/** @param {Block[]} all */
export const blocks = (all) => all.map(block);

/** @param {Block} one @returns {HTMLElement} */
export function block(one) {
  switch (one.type) {
    case "Heading":
      return h("h3", {}, one.text);
    case "Paragraph":
      return h("div", { class: "prose" }, paragraphs(one.lines));
    case "Terms":
      return terms(one.entries.map(([term, meaning]) => [pieces(term), pieces(meaning)]), one.brief ? "terms brief" : "terms");
    case "Figures":
      return h("div", { class: "figures" }, one.groups.map((group) => terms(group.map(([name, value]) => [name, String(value)]), "")));
    case "Table":
      return table(one);
    case "Compass":
      return compass(one);
    case "CrossSection":
      return crossSection(one);
  }
}

/** @param {Array<[Child, Child]>} entries @param {string} manner */
const terms = (entries, manner) => h("dl", { class: manner }, entries.map(([term, meaning]) => h("div", {}, h("dt", {}, term), h("dd", {}, meaning))));

/** `first` may put something round each row's first cell. @param {Wire.Table} shown @param {(cell: Child, row: number) => Child} first */
export function table({ columns, rows, caption }, first = (cell) => cell) {
  const manners = columns.map((one) => classes(one.numeric && "figure", one.optional && "optional"));
  const headings = columns.map((one, index) => h(one.heading ? "th" : "td", { class: manners[index] }, one.heading));
  /** @param {Wire.Text[]} cells @param {number} row */
  const rowOf = (cells, row) => h("tr", {}, cells.map((cell, index) => h("td", { class: manners[index] }, index ? text(cell) : first(text(cell), row))));
  return h(
    "table",
    {},
    caption && h("caption", {}, caption),
    columns.some((one) => one.heading) && h("thead", {}, h("tr", {}, headings)),
    h("tbody", {}, rows.map(rowOf)),
  );
}

/** @param {Wire.Compass} shown */
function compass(shown) {
  const keys = shown.bearings.map(({ way, name, keys }) =>
    h("kbd", { title: name, "--column": WAYS[way][0] + 2, "--row": WAYS[way][1] + 2 }, keys.join(" ")),
  );
  return h("div", { class: "compass" }, h("div", {}, keys), h("p", {}, shown.text));
}

/** @param {Wire.CrossSection} section */
function crossSection({ clock, levels }) {
  const storeys = levels.map((level) =>
    h(
      "li",
      { class: classes(level.is_here && "here", level.arrival.length > 0 && "reached") },
      h("span", { class: "storey" }, h("b", { "aria-label": level.name, role: "img" }, String(level.number)), level.figures.map(icon)),
      h("div", {}, paragraphs([level.arrival, ...level.sign, ...level.people].filter((line) => line.length))),
    ),
  );
  return h("div", { class: "section" }, h("p", {}, pieces(clock)), h("ol", {}, storeys));
}
