// Lines and blocks are drawn, not taken from a font, so that they join at any size.

// The weight of the arm to the north, east, south and west: 1 light, 2 heavy, 3 double, 4 dashed.
const ARMS = {
  "─": "0101", "│": "1010", "┌": "0110", "┐": "0011", "└": "1100", "┘": "1001",
  "├": "1110", "┤": "1011", "┬": "0111", "┴": "1101", "┼": "1111", "╌": "0404", "╎": "4040",
  "━": "0202", "┃": "2020", "┏": "0220", "┓": "0022", "┗": "2200", "┛": "2002",
  "┣": "2220", "┫": "2022", "┳": "0222", "┻": "2202", "╋": "2222",
  "═": "0303", "║": "3030", "╔": "0330", "╗": "0033", "╚": "3300", "╝": "3003",
  "╠": "3330", "╣": "3033", "╦": "0333", "╩": "3303", "╬": "3333",
  "╧": "1303", "╤": "0313", "╟": "3130", "╢": "3031", "╨": "3101", "╥": "0131",
};
// Top, bottom and opacity.
const BLOCKS = {
  "█": [0, 1, 1], "▀": [0, 0.5, 1], "▄": [0.5, 1, 1],
  "░": [0, 1, 0.25], "▒": [0, 1, 0.5], "▓": [0, 1, 0.75],
};

// Draws within (0, 0) to (width, height). False if the text is for the font.
export function drawShape(pen, text, width, height, ink, paper) {
  if (Object.hasOwn(BLOCKS, text)) {
    const [top, bottom, opacity] = BLOCKS[text], y = Math.round(top * height);
    // Furniture keeps a seam, so that it can be counted and told from a cone's tint.
    const seam = opacity < 1 ? Math.max(1, Math.round(width / 12)) : 0;
    pen.globalAlpha = opacity;
    pen.fillRect(seam, y + seam, width - seam, Math.round(bottom * height) - y - seam);
    return true;
  }
  if (!Object.hasOwn(ARMS, text)) return false;
  const weights = [...ARMS[text]].map(Number), thin = Math.max(1, Math.round(width / 9));
  const arms = (wanted, thickness, colour) => {
    const x = Math.floor((width - thickness) / 2), y = Math.floor((height - thickness) / 2);
    const boxes = [
      [x, 0, thickness, y + thickness], [x, y, width - x, thickness],
      [x, y, thickness, height - y], [0, y, x + thickness, thickness],
    ];
    pen.fillStyle = colour;
    boxes.forEach((box, side) => weights[side] === wanted && pen.fillRect(...box));
  };
  arms(1, thin, ink);
  arms(2, 2 * thin + 1, ink);
  arms(3, 3 * thin, ink);
  arms(3, thin, paper);
  arms(4, thin, ink);
  if (weights.includes(4)) {
    pen.fillStyle = paper;
    pen.fillRect(...(weights[0] ? [0, height * 0.4, width, height / 5] : [width * 0.35, 0, width * 0.3, height]).map(Math.round));
  }
  return true;
}
