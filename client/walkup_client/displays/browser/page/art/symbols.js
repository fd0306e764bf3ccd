// The interface's own small pictures, as lines in a square of 24.

const RING = "M5 12a7 7 0 1 0 14 0a7 7 0 1 0 -14 0", BIG_RING = "M3 12a9 9 0 1 0 18 0a9 9 0 1 0 -18 0";
const STAIRS = "M3 20h5v-5h5v-5h5v-5h3", SPEAKER = "M4 9v6h4l5 4V5L8 9z";
/** A small circle. @param {number} x @param {number} y */
const dot = (x, y, r = 1.8) => `M${x - r} ${y}a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0`;

/** By intent, or else by purpose. @type {Record<string, string>} */
const PATHS = {
  fire: "M12 2l2 6l6-3l-3 6l5 2l-6 2l2 6l-6-4l-5 4l1-6l-6-2l6-3l-3-6l6 3z",
  aim: RING + "M12 2v6M12 16v6M2 12h6M16 12h6",
  next: "M3 8V3h5M16 3h5v5M21 16v5h-5M8 21H3v-5" + dot(12, 12, 3),
  reload: "M20 12a8 8 0 1 1 -3-6.2M18 2v5h-5M12 9v6",
  swap: "M4 8h15l-4-4M20 16H5l4 4",
  throw: "M3 20Q6 5 15 6" + dot(19, 7, 2.5) + "M14 20h7",
  crouch: dot(14, 6) + "M12 10l-4 5l6 1l-2 5h-4M12 10l5 3h3",
  sprint: dot(16, 4) + "M14 8l-3 6l4 3l-1 5M11 14l-3 4H4M14 8l-5 1M14 8l3 4h4",
  wait: "M6 3h12M6 21h12M8 3c0 8 8 10 8 18M16 3c0 8-8 10-8 18",
  rest: BIG_RING + "M12 7v5l4 2",
  heal: "M9 3h6v6h6v6h-6v6H9v-6H3V9h6z",
  use: "M9 13V4a1.5 1.5 0 0 1 3 0v6l6 1.5q1 .5 1 2L18 21H10l-5-6q1-2 4 0",
  pick_up: "M12 15V3M8 7l4-4l4 4M4 14v6h16v-6",
  drop: "M12 3v12M8 11l4 4l4-4M4 14v6h16v-6",
  abilities: "M13 2L5 14h6l-1 8l9-13h-6z",
  favours: "M12 20C2 13 2 5 8 5q3 0 4 3q1-3 4-3c6 0 6 8-4 15z",
  explore: BIG_RING + "M16 8l-2 6l-6 2l2-6z",
  finds: "M12 22C6 15 5 12 5 9a7 7 0 0 1 14 0c0 3-1 6-7 13z" + dot(12, 9, 2.3),
  up: STAIRS + "M4 10l6-6M5 4h5v5",
  down: STAIRS + "M10 4l-6 6M4 5v5h5",
  pack: "M4 8h16v12H4zM9 8V4h6v4M4 13h16M12 12v3",
  look: "M2 12q10-13 20 0q-10 13-20 0z" + dot(12, 12, 3),
  map: "M3 6l6-2l6 2l6-2v14l-6 2l-6-2l-6 2zM9 4v14M15 6v14",
  climb: "M6 21V3h12v18M3 21h18M10 7h4M10 11h4M10 15h4",
  messages: "M4 6h16M4 12h16M4 18h10",
  party: dot(9, 8, 3) + "M3 20q0-6 6-6t6 6M16 5a3 3 0 0 1 0 6M18 14q3 1 3 6",
  follow: dot(18, 12, 3) + "M2 12h9M8 8l4 4l-4 4",
  chat: "M4 4h16v12H10l-5 5v-5H4z",
  audience: "M3 6h18v12H3zM8 21h8" + dot(12, 12, 2.5),
  help: BIG_RING + "M9 9.5a3 3 0 1 1 4.5 2.6Q12 13 12 14.5M12 17.5v.1",
  confirm: "M4 13l5 5L20 6",
  back: "M6 6l12 12M18 6L6 18",
  menu: "M4 6h16M4 12h16M4 18h16",
  actions: dot(5, 12, 1) + dot(12, 12, 1) + dot(19, 12, 1),
  move_n: "M12 20V4M6 10l6-6l6 6",
  move_s: "M12 4v16M6 14l6 6l6-6",
  move_w: "M15 5l-7 7l7 7",
  move_e: "M9 5l7 7l-7 7",
  play: "M7 4l13 8l-13 8z",
  pause: "M8 4v16M16 4v16",
  sound: SPEAKER + "M16 9q2 3 0 6M19 6q4 6 0 12",
  mute: SPEAKER + "M17 9l5 6M22 9l-5 6",
  zoom_in: "M12 5v14M5 12h14",
  zoom_out: "M5 12h14",
};

/** It always has a label beside it, so a screen reader skips it. @param {string} name */
export function symbol(name) {
  const svg = document.createElementNS("http://www.w3.org/2000/svg", "svg");
  svg.setAttribute("viewBox", "0 0 24 24");
  svg.setAttribute("aria-hidden", "true");
  svg.appendChild(document.createElementNS(svg.namespaceURI, "path")).setAttribute("d", PATHS[name] ?? RING);
  return svg;
}
