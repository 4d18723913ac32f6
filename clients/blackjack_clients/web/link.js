// The connection. It notices when it has died, opens another, and sends what was unanswered again under the same id.

/** @import { ServerMessage, Welcome } from "protocol" */
import { randomHex } from "./dom.js";
import { player, root } from "./player.js";
import { toast } from "./toast.js";
import { tr } from "./words.js";

const PING_MS = 5000;
const SILENCE_MS = 3000;
const RETRY_MS = 1000;

const spare = /** @type {{ spareSocket?: WebSocket | null }} */ (window);

/** A socket that has not said hello. Opening one before it is needed saves two round trips. */
export function spareSocket() {
  if (!spare.spareSocket || spare.spareSocket.readyState > WebSocket.OPEN)
    spare.spareSocket = new WebSocket(root.href.replace("http", "ws"));
  return spare.spareSocket;
}

/** The server's no. Its `message` is written for a person, and is shown to them unless someone catches it. */
export class Refusal extends Error {
  /** @param {{ code: string, message: string, lasting?: boolean }} error */
  constructor({ code, message, lasting }) {
    super(message);
    this.code = code;
    this.passing = passing({ code, lasting });
  }
}

/** Whether the same request may well be taken in a moment. @param {{ code: string, lasting?: boolean }} error */
const passing = ({ code, lasting }) => (code === "unavailable" || code === "rate_limited") && !lasting;

/** @typedef {{ frame: string, once: boolean, resolve: (reply: any) => void, reject: (why: Refusal) => void }} Asked */

export class Link {
  /** @type {Welcome | null} */
  welcome = null;
  online = false;
  /** Called as each socket opens, to ask again for whatever lasts only as long as a socket. */
  onopen = () => {};
  /** Called with every message, in order. @type {(message: ServerMessage) => void} */
  onmessage = () => {};
  /** Called when `online` changes, or an attempt to connect fails. */
  onstatus = () => {};

  /** @type {WebSocket | undefined} */
  #socket;
  /** @type {Map<string, Asked>} */
  #asked = new Map();
  #greeted = false;
  #refused = false;
  #failures = 0;
  #skew = 0;
  #timer = 0;
  #hello;

  /** @param {() => object} hello Who to be, where that is not this browser's player. */
  constructor(hello = ownHello) {
    this.#hello = hello;
    this.reopen();
    const wake = () => {
      if (document.hidden || this.#refused) return;
      this.#failures = 0;
      if (this.#socket?.readyState === WebSocket.OPEN) this.#probe();
      else this.reopen();
    };
    document.addEventListener("visibilitychange", wake);
    addEventListener("online", wake);
    addEventListener("pageshow", (event) => event.persisted && wake());
    setInterval(() => document.hidden || this.#probe(), PING_MS);
  }

  /** The time by the server's clock. */
  now = () => Date.now() + this.#skew;

  /**
   * Resolves to the reply, or rejects with a `Refusal`. It waits out any loss of the connection, unless it may be sent
   * only `once`, as suits whatever would be wrong late or twice.
   * @param {string} type
   * @returns {Promise<any>}
   */
  request(type, fields = {}, { once = false } = {}) {
    return new Promise((resolve, reject) => {
      const id = randomHex(12);
      const frame = JSON.stringify({ ...fields, type, id });
      this.#asked.set(id, { frame, once, resolve, reject });
      this.#send(frame);
      setTimeout(() => this.#asked.has(id) && this.#probe(), RETRY_MS);
    });
  }

  /** Starts again on a new socket, as after a change of name. */
  reopen() {
    this.#drop();
    this.#refused = false;
    const socket = spareSocket();
    spare.spareSocket = null;
    this.#socket = socket;
    this.#expect(SILENCE_MS + RETRY_MS * Math.min(this.#failures + 1, 8));
    socket.onclose = () => this.#lost();
    socket.onmessage = ({ data }) => this.#receive(JSON.parse(data));
    socket.onopen = () => {
      this.#greeted = true;
      const [waiting, { lang }] = [[...this.#asked.values()], document.documentElement];
      this.#send(JSON.stringify({ type: "hello", id: "hello", protocol: 1, lang, ...this.#hello() }));
      this.onopen();
      for (const { frame } of waiting) this.#send(frame);
    };
    if (socket.readyState === WebSocket.OPEN) queueMicrotask(() => socket.onopen?.(new Event("open")));
  }

  /** @param {string} frame */
  #send(frame) {
    if (this.#greeted && this.#socket?.readyState === WebSocket.OPEN) this.#socket.send(frame);
  }

  #probe() {
    if (this.#timer || this.#socket?.readyState !== WebSocket.OPEN) return;
    this.#send('{"type":"ping","id":"ping"}');
    this.#expect(SILENCE_MS);
  }

  /** @param {number} ms */
  #expect(ms) {
    this.#timer = setTimeout(() => this.#lost(), ms);
  }

  #drop() {
    clearTimeout(this.#timer);
    this.#timer = 0;
    if (this.#socket) Object.assign(this.#socket, { onopen: null, onmessage: null, onclose: null }).close();
    [this.#socket, this.#greeted] = [undefined, false];
    for (const [id, { once, reject }] of this.#asked) {
      if (once && this.#asked.delete(id))
        reject(new Refusal({ code: "lost", message: tr("The connection dropped. Try again.") }));
    }
  }

  #lost() {
    this.#drop();
    this.#status(false);
    // The jitter keeps a restarted server from meeting every page at once.
    const wait = Math.min(100 * 2 ** this.#failures++, 2000) * (0.5 + Math.random() / 2);
    this.#timer = setTimeout(() => this.reopen(), wait);
  }

  /** @param {boolean} online */
  #status(online) {
    this.online = online;
    this.onstatus();
  }

  /** @param {ServerMessage} message */
  #receive(message) {
    clearTimeout(this.#timer);
    this.#timer = 0;
    if (message.type === "welcome" || message.type === "pong") this.#skew = message.at - Date.now();
    if (message.type === "welcome") {
      this.welcome = message;
      this.#failures = 0;
      this.#status(true);
    }
    const id = ("id" in message && message.id) || "";
    const asked = this.#asked.get(id);
    if (message.type === "error" && id === "hello") {
      this.#drop();
      this.#refused = true;
      import("./admission.js").then(({ refused }) => refused(message, this.#hello())).then(() => this.reopen());
    } else if (message.type === "error" && passing(message) && !asked?.once) {
      if (message.code === "unavailable") this.#status(false);
      setTimeout(() => asked && this.#asked.has(id) && this.#send(asked.frame), RETRY_MS);
    } else {
      if (!this.online && message.type !== "pong") this.#status(true);
      this.#asked.delete(id);
      this.onmessage(message);
      if (message.type === "error") asked?.reject(new Refusal(message));
      else asked?.resolve(message);
    }
  }
}

function ownHello() {
  const { name, token, password, telegram } = player();
  return telegram === undefined ? { name: name || tr("Guest"), token, password } : { name: "Telegram", telegram };
}

addEventListener("unhandledrejection", (event) => {
  if (event.reason instanceof Refusal) {
    event.preventDefault();
    toast(event.reason.message);
  } else toast(tr("That did not work. Check your connection, and reload the page."));
});
