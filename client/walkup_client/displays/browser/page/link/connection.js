// The socket to the tower, and the keys that wait to go down it.

import { byId } from "../dom.js";
import { isTouch, shown, word } from "../shown.js";
import { entryLink, moveTo, noteLostLink } from "./address.js";
import { home, remember, thisTab } from "./storage.js";

const FIRST_WAIT_MS = 100, LONGEST_WAIT_MS = 3000, STALL_MS = 2000, MOST_KEYS = 300;
const { lost = "", version = "" } = byId("game").dataset;

/** @param {string} key */
const isText = (key) => key.startsWith("text:");
/** Only the latest of a field's texts counts, and of the tiles pointed at. @param {string} key @param {string} last */
const replaces = (key, last) => ["text:", "point:"].some((sort) => key.startsWith(sort) && last.startsWith(sort));
/** What is typed after one of these may be for a field that is not there yet. @param {string} key */
const endsBatch = (key) => key === "enter" || key.startsWith("pick:");

/** Keys wait until the tower has heard the last. So a held key stops when it is let go, and those
 * pressed while the tower hangs are dropped, not played blind once it is back. */
export class Connection {
  /** How many sockets have opened. With each, the tower numbers its screens and messages afresh. */
  openings = 0;
  /** @type {WebSocket | undefined} */
  #socket;
  /** @type {string[]} */
  #queued = [];
  /** @type {string[]} */
  #unanswered = [];
  #stallTimer = 0;
  #isStalled = false;
  #isOver = false;
  #hasReason = false;
  #wait = FIRST_WAIT_MS;
  #page;
  /** @type {Array<() => void>} */
  #waiters = [];

  /**
   * `absorb` may turn keys that were typed ahead into others, now that there is a new screen.
   * @param {{
   *   update: (update: Wire.Update) => void,
   *   trouble: (text: string, offersAgain?: boolean) => void,
   *   absorb: (keys: string[]) => string[],
   * }} page
   */
  constructor(page) {
    this.#page = page;
  }

  /** Whether a key is on its way that may change the screen. */
  get isBusy() {
    return ![...this.#unanswered, ...this.#queued].every(isText);
  }

  /** @param {() => void} react */
  whenHeard(react) {
    this.#waiters.push(react);
  }

  /** @param {string[]} keys */
  press(keys, isHeld = false) {
    if (this.#isStalled || (isHeld && this.#unanswered.length) || this.#socket?.readyState !== WebSocket.OPEN) return;
    if (replaces(keys[0], this.#queued.at(-1) ?? "")) this.#queued.pop();
    this.#queued.push(...(isHeld ? keys.map((key) => "held:" + key) : keys));
    if (!this.#unanswered.length) this.#sendQueued();
  }

  /** @param {Wire.FromPage} message */
  send(message) {
    if (this.#socket?.readyState === WebSocket.OPEN) this.#socket.send(JSON.stringify(message));
  }

  open() {
    const socket = (this.#socket = new WebSocket(new URL("screen", home).href.replace("http", "ws")));
    socket.onopen = () => {
      this.openings++;
      [this.#unanswered, this.#queued, this.#isStalled] = [[], [], false];
      const [memory, secret, typing] = [remember({}), thisTab.get("secret"), shown.screen?.typing ?? false];
      this.send({ type: "open", entry_link: entryLink, memory, secret, typing, touch: isTouch, locale: navigator.language, version });
    };
    socket.onmessage = (event) => this.#receive(JSON.parse(event.data));
    socket.onclose = () => {
      clearTimeout(this.#stallTimer);
      if (this.#isOver) return;
      noteLostLink();
      if (!this.#hasReason) this.#page.trouble(word("page.lost") || lost);
      // The jitter keeps a restarted tower from being hit by everyone at once.
      setTimeout(() => this.open(), this.#wait * (0.5 + Math.random() / 2));
      this.#wait = Math.min(LONGEST_WAIT_MS, 2 * this.#wait);
    };
  }

  /** @param {Wire.ToPage} message */
  #receive(message) {
    if (message.type === "keep") remember(message.changes);
    else if (message.type === "place") moveTo(message);
    else if (message.type === "bye" && message.then === "reload") location.reload();
    else if (message.type === "bye") {
      [this.#isOver, this.#hasReason] = [message.then !== "retry", true];
      this.#page.trouble(message.text, message.then === "again");
    } else {
      [this.#wait, this.#hasReason] = [FIRST_WAIT_MS, false];
      this.#isStalled &&= !message.heard;
      this.#page.update(message);
      if (!this.#isStalled) this.#page.trouble(shown.screen?.banner ?? "");
      if (message.heard) this.#sendNext();
    }
  }

  #sendNext() {
    clearTimeout(this.#stallTimer);
    this.#unanswered = [];
    this.#queued = this.#page.absorb(this.#queued);
    this.#sendQueued();
    for (const react of this.#waiters) react();
  }

  #sendQueued() {
    if (!this.#queued.length) return;
    this.#unanswered = this.#queued.splice(0, Math.min(MOST_KEYS, this.#queued.findIndex(endsBatch) + 1 || MOST_KEYS));
    this.send({ type: "keys", keys: this.#unanswered });
    this.#stallTimer = setTimeout(() => {
      [this.#isStalled, this.#queued] = [true, []];
      this.#page.trouble(word("page.slow"));
    }, STALL_MS);
  }
}
