/** The WebSocket: requests and their replies, pushes, and noticing that it has gone quiet. */

const QUIET_MS = 3000;
const ANSWER_MS = 4000;

export class Refusal extends Error {
  /** @param {string} code The protocol's, or `lost`. @param {string} message */
  constructor(code, message) {
    super(message);
    this.code = code;
  }
}

const lost = () => new Refusal("lost", "There is no connection just now.");

export class Wire {
  /** @type {Map<number, {resolve: (reply: never) => void, reject: (why: Refusal) => void}>} */
  #asked = new Map();
  #lastId = 0;
  #timer = 0;
  #socket;
  #onLost;
  isGreeted = false;

  /** @param {{onOpen: () => void, onPush: (push: Push) => void, onLost: () => void}} listeners */
  constructor({ onOpen, onPush, onLost }) {
    const url = new URL("ws", location.href);
    url.protocol = url.protocol.replace("http", "ws");
    this.#socket = new WebSocket(url);
    this.#onLost = onLost;
    this.#socket.onopen = onOpen;
    this.#socket.onclose = () => this.#lose();
    this.#socket.onmessage = ({ data }) => {
      this.#after(QUIET_MS, () => this.probe(ANSWER_MS));
      const message = JSON.parse(data);
      const asker = this.#asked.get(message.re);
      this.#asked.delete(message.re);
      if (!asker) onPush(message);
      else if (message.type === "error") asker.reject(new Refusal(message.code, message.message));
      else asker.resolve(/** @type {never} */ (message));
    };
    this.#after(ANSWER_MS, () => this.#lose());
  }

  /**
   * @template {string} T
   * @param {T} type
   * @param {object} [fields]
   * @returns {Promise<T extends keyof Replies ? Replies[T] : object>} Rejects with a Refusal.
   */
  ask(type, fields = {}) {
    return new Promise((resolve, reject) => {
      if (this.#socket.readyState !== WebSocket.OPEN) return reject(lost());
      this.#asked.set(++this.#lastId, { resolve, reject });
      this.#socket.send(JSON.stringify({ ...fields, type, id: this.#lastId }));
    });
  }

  /** A phone that has slept may hold a socket that is dead, and looks open. @param {number} ms */
  probe(ms) {
    this.#after(ms, () => this.#lose());
    this.ask(this.isGreeted ? "ping" : "info").catch(() => {});
  }

  /** No listener is called after this, and the open requests are refused as `lost`. */
  close() {
    clearTimeout(this.#timer);
    this.#socket.onopen = this.#socket.onclose = this.#socket.onmessage = null;
    this.#socket.close();
    for (const { reject } of this.#asked.values()) reject(lost());
    this.#asked.clear();
  }

  #lose() {
    this.close();
    this.#onLost();
  }

  /** @param {number} ms @param {() => void} action */
  #after(ms, action) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(action, ms);
  }
}
