/** Asking the server for things, and telling the player when it refuses. */

import { set, state, tell } from "../model/state.js";
import { Refusal } from "./wire.js";

const GRACE_MS = 10000;

export const link = { wire: /** @type {import("./wire.js").Wire | null} */ (null) };

/**
 * @template {string} T
 * @param {T} type
 * @param {object} [fields]
 * @returns {Promise<(T extends keyof Replies ? Replies[T] : object) | undefined>} Unless refused.
 */
export async function send(type, fields) {
  try {
    return await link.wire?.ask(type, fields);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    const lostARace = type === "move" && ["stale", "illegal_move"].includes(error.code);
    if (!lostARace && error.code !== "lost") tell(error.message);
    return undefined;
  }
}

/** @param {View} view @param {Move} move */
export function makeMove(view, move) {
  send("move", { turn: view.turn, move: { ...move, uno: state.callsUno } });
  set({ choice: null, callsUno: false, missed: [] });
}

/** @param {Table} table */
export const hasRoom = (table) => table.status === "open" && table.seats.length < table.max_seats;

/** It asks for the table's code, if it has one. @param {Table} table @param {boolean} spectate */
export async function join(table, spectate) {
  if (table.locked) set({ dialog: { kind: "passcode", table, spectate } });
  else await send("join_table", { table: table.id, spectate });
}

/** With a grace time if the server sets none, so that a phone that sleeps holds nobody up. */
export async function createTable() {
  if (!(await send("create_table"))) return;
  const clock = state.push?.table.clock;
  if (clock?.grace_ms === 0) send("configure", { clock: { ...clock, grace_ms: GRACE_MS } });
}

/** After leaving a table, or on finding oneself at none. */
export async function toLobby() {
  const tables = (await send("list_tables", { watch: true }))?.tables ?? [];
  set({ tables, push: null, match: null, accusation: null, dialog: null, chat: [], unread: 0 });
}

export async function leaveTable() {
  if (await send("leave_table")) await toLobby();
}
