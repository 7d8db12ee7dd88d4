/** Getting in, and getting back in: the greeting, reconnecting, and giving way to another tab. */

import { isAttended, isTv, set, state } from "../model/state.js";
import { recall, remember } from "../model/storage.js";
import { expectCatchUp, receive } from "./incoming.js";
import { hasRoom, join, link, toLobby } from "./requests.js";
import { chooseTvTable } from "./tv-table.js";
import { Refusal, Wire } from "./wire.js";

const RETRY_MS = [0, 250, 500, 1000, 2000];
const thisTab = String(Math.random());

let failures = 0;
let retry = 0;
/** What was typed to sign in, until the server has taken or refused it. */
let typed = /** @type {{name: string, password: string} | null} */ (null);

/** A display's secrets are kept apart from those of a player in the same browser. */
const key = (/** @type {string} */ what) => `${isTv ? "tv " : ""}${what} ${state.info?.server_id}`;

export function connect() {
  clearTimeout(retry);
  link.wire?.close();
  const wire = new Wire({ onOpen: () => greet(wire), onPush, onLost });
  link.wire = wire;
}

/** The page is in view again, or the network is back. */
export function wake() {
  if (state.online) link.wire?.probe(1500);
  else if (state.stage === "in") reconnect();
}

/** @param {string} name @param {string} password */
export function signIn(name, password) {
  typed = { name, password };
  set({ problem: "" });
  connect();
}

function onLost() {
  set({ online: false, problem: state.problem || "The server does not answer. Trying again…" });
  retry = setTimeout(reconnect, RETRY_MS[Math.min(failures++, RETRY_MS.length - 1)]);
}

function reconnect() {
  const isTakenOver = state.stage === "in" && !isTv && recall(key("tab")) !== thisTab;
  if (isTakenOver) stopAt("elsewhere");
  else connect();
}

/** @param {Push} push */
function onPush(push) {
  if (push.type === "error" && push.code === "replaced") stopAt("elsewhere");
  else if (push.type === "error") set({ problem: push.message });
  else receive(push);
}

/** Nothing more happens until the player acts. @param {"asking" | "elsewhere"} stage */
function stopAt(stage, problem = "") {
  link.wire?.close();
  set({ stage, problem, online: false });
}

/** @param {Wire} wire */
async function greet(wire) {
  try {
    state.info = await wire.ask("info");
    const password = typed?.password ?? recall(key("password"));
    const token = isTv ? "" : recall(key("token"));
    const isKnown = isTv || token !== "";
    if (!typed && (!isKnown || (state.info.needs_password && !password))) return stopAt("asking");
    const name = isTv ? `TV ${Math.random().toFixed(6).slice(2)}` : (typed?.name ?? recall("name"));
    const features = ["describe", isTv ? "display" : "sleeps"];
    expectCatchUp();
    const welcome = await wire.ask("hello", { versions: [1], name, password, token, features });
    [typed, failures, wire.isGreeted, state.name] = [null, 0, true, welcome.name];
    remember(key("password"), password);
    if (!isTv) keep(welcome);
    state.description = await wire.ask("describe");
    if (welcome.table === undefined) await findATable();
    set({ stage: "in", online: true, problem: "" });
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    if (error.code === "lost") return;
    typed = null;
    stopAt("asking", error.message);
  }
}

/** @param {Replies["hello"]} welcome */
function keep({ name, token }) {
  remember("name", name);
  remember(key("token"), token);
  remember(key("tab"), thisTab);
}

/** A guest goes straight to the table, if there is just one with anyone at it. */
async function findATable() {
  const choseTheLobby = state.stage === "in" && !state.push;
  await toLobby();
  if (isTv) return chooseTvTable();
  const [table, ...others] = state.tables.filter(isAttended);
  if (!table || others.length || choseTheLobby) return;
  if (hasRoom(table) || table.status === "playing") await join(table, !hasRoom(table));
}

/** Gives up this player, so that a name is asked for again. */
export function changeName() {
  remember(key("token"), "");
  stopAt("asking");
}
