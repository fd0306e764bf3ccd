// The link to the tower. The game runs there: this page only shows cells and sends keys.

import { listen } from "./input.js";
import { Screen } from "./screen.js";

const [stage, lines, banner, link, typing] = ["stage", "lines", "banner", "link", "typing"].map((id) => document.getElementById(id));
const home = new URL("..", import.meta.url), MOST_LINES = 300, LONGEST_WAIT_MS = 3000, STALL_MS = 2000, MOST_KEYS = 300;
export const screen = new Screen(document.getElementById("screen"), stage);

// A browser that allows no storage can still play, for one visit.
function storage(name) {
  try {
    window[name].getItem("walkup");
    return window[name];
  } catch {
    const items = new Map();
    return { getItem: (key) => items.get(key), setItem: (key, value) => items.set(key, value) };
  }
}
const lasting = storage("localStorage"), thisTab = storage("sessionStorage"), key = (name) => `walkup ${home.pathname} ${name}`;

if (location.hash) {
  thisTab.setItem(key("secret"), location.hash.slice(1));
  history.replaceState(null, "", location.pathname);
}

// Tabs share this, so each changes only the parts that it has reason to.
function remember(changes) {
  let memory = {};
  try {
    memory = JSON.parse(lasting.getItem(key("memory")) ?? "{}");
  } catch {
    // What cannot be read is written anew.
  }
  const text = JSON.stringify({ token: crypto.getRandomValues(new Uint32Array(5)).join("-").padEnd(20), ...memory, ...changes });
  lasting.setItem(key("memory"), text);
  return text;
}

// Any site can link here, so the tower asks before it follows a stranger's link under the player's name.
const ownLink = document.referrer.startsWith(home.href) || performance.getEntriesByType("navigation")[0]?.type === "reload";
let entryLink = stage.dataset.kind ? [stage.dataset.kind, stage.dataset.subject, !ownLink] : JSON.parse(thisTab.getItem(key("place")) ?? '["", ""]');
let socket, size, over = false, wait = 100, isTyping = false;
let unanswered = null, stalled = false, queued = [];

function send(message) {
  if (socket.readyState === WebSocket.OPEN) socket.send(JSON.stringify(message));
}

function tell(text, final) {
  banner.hidden = false;
  banner.firstChild.textContent = text;
  banner.lastChild.hidden = !final;
}

function offerKeyboard(needed) {
  isTyping = Boolean(needed);
  const wanted = isTyping && matchMedia("(pointer: coarse)").matches;
  if (typing.hidden === wanted) {
    typing.hidden = !wanted;
    typing[wanted ? "focus" : "blur"]();
  }
}

// Keys wait here until the tower has heard the last. So a held key stops when it is let go,
// and those pressed while the tower hangs are dropped, not played blind once it is back.
function press(keys, held = false) {
  if (stalled || (held && unanswered) || socket.readyState !== WebSocket.OPEN) return;
  queued.push(...(held ? keys.map((name) => "held:" + name) : keys));
  if (!unanswered) sendQueued();
}

function sendQueued() {
  if (!queued.length) return;
  send({ type: "keys", keys: queued.splice(0, MOST_KEYS) });
  unanswered = setTimeout(() => {
    [stalled, queued] = [true, []];
    tell(stage.dataset.slow, false);
  }, STALL_MS);
}

const game = { claimed: [], typing: false };
const handlers = {
  heard() {
    clearTimeout(unanswered);
    if (stalled) banner.hidden = true;
    [unanswered, stalled] = [null, false];
    sendQueued();
  },
  paint(message) {
    wait = 100;
    banner.hidden = lines.hidden = true;
    game.typing = message.typing;
    screen.paint(message);
    link.hidden = !message.link;
    if (message.link && link.firstChild.value !== message.link) link.firstChild.value = message.link;
    offerKeyboard(message.typing);
  },
  say(message) {
    banner.hidden = true;
    lines.hidden = false;
    game.typing = message.typing;
    for (const textContent of message.lines) lines.append(Object.assign(document.createElement("p"), { textContent }));
    while (lines.childElementCount > MOST_LINES) lines.firstChild.remove();
    lines.scrollTop = lines.scrollHeight;
    offerKeyboard(message.typing);
  },
  claim(message) { game.claimed = message.keys; },
  keep: (message) => remember(message.changes),
  place(message) {
    entryLink = message.entry_link;
    const [kind, subject] = entryLink, linkable = kind && kind !== "resume" && document.querySelector("nav");
    thisTab.setItem(key("place"), JSON.stringify(linkable ? ["", ""] : entryLink));
    history.replaceState(null, "", new URL(linkable ? `${kind}/${subject}` : ".", home));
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
    clearTimeout(unanswered);
    [unanswered, stalled, queued] = [null, false, []];
    send({ type: "open", size, entry_link: entryLink, typing: isTyping, memory: remember({}), secret: thisTab.getItem(key("secret")) ?? "" });
  };
  socket.onmessage = (event) => {
    const message = JSON.parse(event.data);
    handlers[message.type](message);
  };
  socket.onclose = () => {
    clearTimeout(unanswered);
    if (over) return;
    if (entryLink[0] === "live") entryLink = ["live", entryLink[1], Boolean(entryLink[2]), !entryLink[2]];
    if (banner.hidden || stalled) tell(stage.dataset.lost, false);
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

listen(screen, press, () => !lines.hidden, game);
connect();
