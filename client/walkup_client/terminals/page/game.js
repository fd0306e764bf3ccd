// The link to the tower. The game runs there: this page only shows cells and sends keys.

import { listen } from "./input.js";
import { Screen } from "./screen.js";

const [stage, lines, banner, link, typing] = ["stage", "lines", "banner", "link", "typing"].map((id) => document.getElementById(id));
const home = new URL("..", import.meta.url), MOST_LINES = 300, LONGEST_WAIT_MS = 3000;
export const screen = new Screen(document.getElementById("screen"), stage);

// A browser that allows no storage can still play, for one visit.
function shelf(name) {
  try {
    window[name].getItem("walkup");
    return window[name];
  } catch {
    const items = new Map();
    return { getItem: (key) => items.get(key), setItem: (key, value) => items.set(key, value) };
  }
}
const lasting = shelf("localStorage"), thisTab = shelf("sessionStorage"), key = (name) => `walkup ${home.pathname} ${name}`;

if (location.hash) {
  thisTab.setItem(key("secret"), location.hash.slice(1));
  history.replaceState(null, "", location.pathname);
}
let errand = stage.dataset.kind ? [stage.dataset.kind, stage.dataset.subject] : JSON.parse(thisTab.getItem(key("place")) ?? '["", ""]');
let socket, size, over = false, wait = 100;

function send(message) {
  if (socket.readyState === WebSocket.OPEN) socket.send(JSON.stringify(message));
}

function tell(text, final) {
  banner.hidden = false;
  banner.firstChild.textContent = text;
  banner.lastChild.hidden = !final;
}

const handlers = {
  paint(message) {
    wait = 100;
    banner.hidden = lines.hidden = true;
    screen.paint(message);
    link.hidden = !message.link;
    if (message.link && link.firstChild.value !== message.link) link.firstChild.value = message.link;
    const wanted = Boolean(message.typing) && matchMedia("(pointer: coarse)").matches;
    if (typing.hidden === wanted) {
      typing.hidden = !wanted;
      typing[wanted ? "focus" : "blur"]();
    }
  },
  say(message) {
    banner.hidden = true;
    lines.hidden = false;
    for (const textContent of message.lines) lines.append(Object.assign(document.createElement("p"), { textContent }));
    while (lines.childElementCount > MOST_LINES) lines.firstChild.remove();
    lines.scrollTop = lines.scrollHeight;
  },
  keep: (message) => lasting.setItem(key("memory"), message.memory),
  place(message) {
    errand = message.errand;
    const [kind, subject] = errand;
    thisTab.setItem(key("place"), JSON.stringify(kind === "resume" ? errand : ["", ""]));
    history.replaceState(null, "", new URL(kind && kind !== "resume" ? `${kind}/${subject}` : ".", home));
  },
  bye(message) {
    over = !message.retry;
    tell(message.text, over);
  },
};

function connect() {
  socket = new WebSocket(new URL("screen", home).href.replace("http", "ws"));
  socket.onopen = () => {
    size = screen.measure();
    send({ type: "open", size, errand, memory: lasting.getItem(key("memory")) ?? "", secret: thisTab.getItem(key("secret")) ?? "" });
  };
  socket.onmessage = (event) => {
    const message = JSON.parse(event.data);
    handlers[message.type](message);
  };
  socket.onclose = () => {
    if (over) return;
    if (banner.hidden) tell(stage.dataset.lost, false);
    // The jitter keeps a restarted tower from being hit by everyone at once.
    setTimeout(connect, wait * (0.5 + Math.random() / 2));
    wait = Math.min(LONGEST_WAIT_MS, 2 * wait);
  };
}

let settling;
new ResizeObserver(() => {
  clearTimeout(settling);
  settling = setTimeout(() => size && send({ type: "size", size: (size = screen.measure()) }), 60);
}).observe(stage);

link.lastChild.addEventListener("click", () => {
  link.firstChild.select();
  // The clipboard's own interface is missing on a page that is not served over TLS.
  document.execCommand("copy");
  link.lastChild.blur();
});

listen(screen, (keys) => keys.length && send({ type: "keys", keys }), () => !lines.hidden);
connect();
