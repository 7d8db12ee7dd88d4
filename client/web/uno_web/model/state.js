/** All that the page knows. Whoever changes it calls `redraw`, and screens are functions of it. */

/**
 * @typedef {object} Match A position, with the table as it was then.
 * @property {TablePush} push
 * @property {Update} update
 * @property {Deck} faces The deck as the side in play shows it.
 * @property {Deck} backs The same, for its other side.
 * @property {number} at When the update came, by `performance.now()`.
 * @property {GameEvent[]} events The round so far.
 */
/** @typedef {Pick<TablePush, "cards" | "colors"> & {side?: SideInfo}} Deck */
/** @typedef {{key: string, card: string, color?: string}} Choice The card that is lifted. */
/** @typedef {{number: number, name: string, text: string}} Line A line of chat. */
/** @typedef {{kind: string, name?: string, table?: Table, spectate?: boolean}} Dialog */

export const isTv = location.pathname === "/tv";

export const state = {
  /** @type {"connecting" | "asking" | "elsewhere" | "in"} */
  stage: "connecting",
  online: false,
  /** Why the player could not be signed in. */
  problem: "",
  name: "",
  info: /** @type {Info | null} */ (null),
  description: /** @type {Description} */ ({ options: [], presets: {} }),
  tables: /** @type {Table[]} */ ([]),
  offers: /** @type {Offer[]} */ ([]),
  push: /** @type {TablePush | null} */ (null),
  pushedAt: 0,
  match: /** @type {Match | null} */ (null),
  accusation: /** @type {Accusation | null} */ (null),
  missed: /** @type {GameEvent[]} */ ([]),
  unanimated: /** @type {GameEvent[]} */ ([]),
  chat: /** @type {Line[]} */ ([]),
  unread: 0,
  choice: /** @type {Choice | null} */ (null),
  callsUno: false,
  dialog: /** @type {Dialog | null} */ (null),
};

/** What shows for a moment. */
export const passing = {
  /** @type {Map<"toast", {text: string}>} */
  words: new Map(),
  /** @type {Map<"banner", GameEvent[]>} */
  events: new Map(),
  /** By name. @type {Map<string, {text: string, symbol?: string}>} */
  bubbles: new Map(),
};

let draw = () => {};
let isDue = false;

/** @param {() => void} listener */
export function onChange(listener) {
  draw = listener;
}

export function redraw() {
  if (isDue) return;
  isDue = true;
  queueMicrotask(() => {
    isDue = false;
    draw();
  });
}

/** @param {Partial<typeof state>} changes */
export function set(changes) {
  Object.assign(state, changes);
  redraw();
}

/**
 * The value is an object, so that the timer of an earlier one can tell that it has been replaced.
 * @template K
 * @template {object} V
 * @param {Map<K, V>} place
 * @param {K} key
 * @param {V} value
 * @param {number} ms
 */
export function showFor(place, key, value, ms) {
  place.set(key, value);
  redraw();
  setTimeout(() => {
    if (place.get(key) === value) place.delete(key);
    redraw();
  }, ms);
}

/** @param {string} text */
export const tell = (text) => showFor(passing.words, "toast", { text }, 3000 + 40 * text.length);

export const isOwner = () => state.push?.table.owner === state.name;

/** @param {View} view */
export const mustMove = (view) =>
  view.seat !== null && view.waiting.includes(view.seat) && view.moves.length > 0;

/** Whether anyone is there to play with. @param {Table} table */
export const isAttended = (table) =>
  table.spectators.length > 0 || table.seats.some((seat) => !seat.bot && seat.connected);
