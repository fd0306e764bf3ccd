// A short bot that uses only the JSON protocol.
//
//   node examples/bot.js ws://127.0.0.1:8730/ws
//
// Node 22 has WebSocket built in. Node 20 needs --experimental-websocket, and older ones `ws`.

let Socket;
try {
  Socket = globalThis.WebSocket ?? require("ws");
} catch {
  finish("This Node has no WebSocket. Use Node 22, or `node --experimental-websocket`.", 1);
}
const url = process.argv[2] ?? "ws://127.0.0.1:8730/ws";
const socket = new Socket(url, "walkup.v1.json");
const send = (message) => socket.send(JSON.stringify(message));

const MOST_TURNS = 3000;
const view = {};
const entities = new Map();
let kinds, id = 0, refusals = 0;

// A field that is absent has not changed, and a new place replaces every entity.
function apply(changes) {
  for (const name of ["seq", "place", "turn", "order", "summary"]) {
    if (name in changes) view[name] = changes[name];
  }
  if (changes.place) entities.clear();
  for (const gone of changes.gone ?? []) entities.delete(gone);
  for (const entity of changes.entities ?? []) entities.set(entity.id, entity);
}

// What to do, best first. The tower refuses what cannot be done, at no cost.
function wishes() {
  const enemies = [...entities.values()].filter((entity) => kinds[entity.kind].role === "enemy");
  return [
    ...enemies.map((enemy) => ({ type: "fire", target: enemy.id })),
    { type: "reload" },
    { type: "explore" },
    { type: "stairs", way: "up" },
    { type: "wait" },
  ];
}

function finish(text, status) {
  console.log(text);
  process.exit(status);
}

socket.onopen = () => {
  // A bot that keeps its name and token drops `throwaway`, and ranks with the other bots.
  const name = `bot-${Math.random().toString(16).slice(2, 8)}`;
  send({ type: "hello", version: 1, name, bot: true, throwaway: true });
  send({ type: "start" });
};

socket.onerror = socket.onclose = () => finish(`No link to ${url}. Is \`walkup serve\` running?`, 1);

socket.onmessage = ({ data }) => {
  const message = JSON.parse(data);
  switch (message.type) {
    case "catalogue":
      kinds = message.kinds;
      return;
    case "snapshot":
    case "frame":
      apply(message);
      refusals = 0;
      break;
    case "refused":
      refusals += 1;
      break;
    case "error":
      return finish(`${message.code}: ${message.detail}`, 1);
    default:
      return;
  }
  if (view.summary || view.turn > MOST_TURNS) {
    finish(`${view.summary?.outcome ?? "gave up"} on floor ${view.place.floor} at turn ${view.turn}`, 0);
  } else if (!view.order) {
    send({ type: "command", id: ++id, seen: view.seq, action: wishes()[refusals] });
  }
};
