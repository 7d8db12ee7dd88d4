/** Which table a big screen shows: the one in its address (`/tv?3`), or else one with people. */

import { isAttended, state } from "../model/state.js";
import { join, leaveTable } from "./requests.js";

let isMoving = false;

export async function chooseTvTable() {
  if (isMoving) return;
  isMoving = true;
  const wanted = Number(location.search.slice(1));
  const suits = (/** @type {Table} */ table) => (wanted ? table.id === wanted : isAttended(table));
  if (state.push && !state.push.table.locked && !suits(state.push.table)) await leaveTable();
  const tables = state.tables.filter(suits);
  const table = tables.find((each) => !each.locked) ?? tables[0];
  if (table && !state.push) await join(table, true);
  isMoving = false;
}
