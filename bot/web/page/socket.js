// The connection to the bot. It heals by itself, and each new one begins with a fresh frame.

/** @import { Frame, Incoming, Outgoing, Reply, Request, Table } from "./protocol.js" */

import { START } from "./lobby/start.js";
import { say } from "./words.js";

/** @typedef {Omit<Reply, "type" | "id">} Answer the bot's reply, or the page's own when offline */
/**
 * A request, without the fields that the socket fills in.
 * @template R
 * @typedef {R extends Request ? Omit<R, "id" | "table"> & {table?: string} : never} Unsent
 */

const SILENCE = 6000; // ms without an answer, after which a socket counts as dead
const QUIET = 5000; // ms without a message, after which a beat asks for an answer
const RETRY = [250, 500, 1000, 2000]; // ms; the last goes on

export class Socket {
  /** @type {WebSocket | null} */
  #socket = null;
  /** @type {Map<number, (reply: Answer) => void>} */
  #waiting = new Map();
  /** @type {Table | null} the last one, to which changes apply */
  #shown = null;
  #lastId = 0;
  #failures = 0;
  #watchdog = 0;
  #heardAt = 0;
  #retry = 0;
  #refused = false;
  #onMessage;
  #onLost;
  /** Signed in, and showing a frame of this connection. */
  live = false;

  /**
   * @param {string} table
   * @param {(message: Incoming) => void} onMessage
   * @param {() => void} onLost
   */
  constructor(table, onMessage, onLost) {
    this.table = table;
    this.#onMessage = onMessage;
    this.#onLost = onLost;
    addEventListener("offline", () => this.#lost());
    addEventListener("online", () => this.wake());
  }

  /** @param {Connection} [connection] */
  connect({ socket, heard } = startup.connect(this.table)) {
    clearTimeout(this.#retry);
    this.#refused = false;
    this.#socket = socket;
    socket.onmessage = ({ data }) => this.#receive(JSON.parse(data));
    socket.onclose = () => this.#lost();
    this.#expectAnswer();
    for (const event of heard.splice(0)) socket.onmessage(event);
    if (socket.readyState === WebSocket.CLOSED) this.#lost();
  }

  /** There is reason to think that the network is back. */
  wake() {
    if (!this.#socket && !this.#refused) this.connect();
  }

  /**
   * A move is never sent again: after a break, the fresh frame shows whether it counted.
   * @param {Unsent<Request>} request
   * @returns {Promise<Answer>}
   */
  request(request) {
    if (!this.live) return Promise.resolve({ refused: true, text: [say("offline")] });
    this.#send({ table: this.table, ...request, id: ++this.#lastId });
    return new Promise((resolve) => this.#waiting.set(this.#lastId, resolve));
  }

  /**
   * @param {Frame | null} frame the one on show; null when the page goes out of view
   * @param {boolean} touched
   */
  beat(frame, touched) {
    const [turn, over] = [frame?.turn ?? null, frame?.phase === "over"];
    const answer = frame !== null && performance.now() - this.#heardAt > QUIET;
    if (!this.live) return;
    this.#send({ type: "beat", table: this.table, turn, over, touched, answer }, answer);
  }

  /** @param {Outgoing} message */
  #send(message, answered = true) {
    this.#socket?.send(JSON.stringify(message));
    if (answered) this.#expectAnswer();
  }

  #expectAnswer() {
    this.#watchdog ||= setTimeout(() => this.#lost(), SILENCE);
  }

  #stopWatching() {
    clearTimeout(this.#watchdog);
    this.#watchdog = 0;
  }

  /**
   * @param {Incoming} message
   * @returns {void}
   */
  #receive(message) {
    this.#heardAt = performance.now();
    this.#stopWatching();
    if (message.type === "reply") {
      this.#waiting.get(message.id)?.(message);
      this.#waiting.delete(message.id);
      return;
    }
    if (message.type === "changes" && this.#shown) {
      const frame = { ...this.#shown.frame, ...message.fields };
      return this.#receive({ ...this.#shown, now: message.now, frame });
    }
    if (message.type === "table") this.#shown = message;
    if (message.type === "table" || message.type === "start") {
      const table = message.type === "table" ? message.frame.table : START;
      [this.live, this.table, this.#failures] = [true, table, 0];
    }
    if (message.type === "refused") this.#refused = true;
    this.#onMessage(message);
  }

  #lost() {
    const socket = this.#socket;
    if (!socket) return;
    socket.onopen = socket.onmessage = socket.onclose = null;
    socket.close();
    this.#stopWatching();
    [this.#socket, this.live] = [null, false];
    for (const resolve of this.#waiting.values()) resolve({ refused: true });
    this.#waiting.clear();
    if (this.#refused) return;
    this.#onLost();
    // At random, so that after a restart the pages do not all come at once.
    const wait = RETRY[Math.min(this.#failures++, RETRY.length - 1)] * (0.5 + Math.random());
    this.#retry = setTimeout(() => this.connect(), wait);
  }
}
