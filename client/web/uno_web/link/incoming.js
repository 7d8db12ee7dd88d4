/** What each push does to the state. */

import { carriedOver } from "../model/choosing.js";
import { isHeadline } from "../model/events.js";
import { isTv, passing, redraw, set, showFor, state, tell } from "../model/state.js";
import { recall, remember } from "../model/storage.js";
import { speak } from "../parts/alerts.js";
import { send, toLobby } from "./requests.js";
import { chooseTvTable } from "./tv-table.js";

const FINALE_MS = 2500; // the last card of a match stays in view for this long
const CHAT_LINES = 200;
/** @type {Record<string, string>} */
const VERDICTS = { guilty: "is found guilty", owned_up: "owns up", dismissed: "is let off" };

/** Whether the next update may come after some that this page did not get. */
let isBehind = true;
let linesHeard = 0;

export function expectCatchUp() {
  isBehind = true;
  set({ accusation: null, offers: [] });
}

/** @param {Push} push */
export function receive(push) {
  switch (push.type) {
    case "tables":
      state.tables = push.tables;
      if (isTv) chooseTvTable();
      break;
    case "offers":
      state.offers = push.offers;
      break;
    case "table":
      onTable(push);
      if (isTv) chooseTvTable();
      break;
    case "update":
      if (state.push) onUpdate(state.push, push);
      break;
    case "chat":
    case "lobby_chat":
      state.chat = [...state.chat, { ...push, number: ++linesHeard }].slice(-CHAT_LINES);
      state.unread += Number(state.dialog?.kind !== "chat" && push.name !== state.name);
      onWords(push);
      break;
    case "reaction":
      onWords(push);
      break;
    case "accusation":
      state.accusation = push.verdict ? null : push;
      if (push.verdict) {
        const { name } = state.push?.table.seats[push.accused] ?? {};
        tell(`${name} ${VERDICTS[push.verdict] ?? "has been voted on"}.`);
      }
      break;
    case "removed":
      tell(push.message);
      toLobby().then(isTv ? chooseTvTable : null);
      break;
    case "notice":
      tell(push.message);
  }
  redraw();
}

/** @param {{name: string, text: string, symbol?: string}} said */
function onWords(said) {
  speak(`${said.name}: ${said.text}`);
  const isSeated = state.push?.table.seats.some(({ name }) => name === said.name);
  if (isSeated) showFor(passing.bubbles, said.name, said, said.symbol ? 3000 : 5000);
  else if (state.push && !state.dialog) tell(`${said.name}: ${said.symbol ?? said.text}`);
}

/** @param {TablePush} push */
function onTable(push) {
  const [before, { table }] = [state.push?.table, push];
  if (before?.id !== table.id) {
    set({ chat: [], unread: 0, dialog: null, match: null });
    isBehind = true;
  } else if (table.status === "open") {
    const changes = table.summary.filter((line) => !before.summary.includes(line));
    const hasChanged = String(table.summary) !== String(before.summary);
    if (hasChanged && table.owner !== state.name) tell(`The rules changed. ${changes.join(" ")}`);
  } else if (before.status === "open") {
    state.dialog = state.dialog?.kind === "chat" ? state.dialog : null;
    passing.words.clear();
  }
  set({ push, pushedAt: performance.now() });
  const { match } = state;
  // A match that is over stays in view as it ended, until its finale has passed.
  if (!match || match.update.view.phase === "match_over") return;
  // A latecomer's seat comes before the update that has their cards, and waits for that.
  const hasSameSeats = table.seats.length === match.update.view.counts.length;
  if (table.status === "open") state.match = null;
  else if (hasSameSeats) match.push = push;
}

/** @param {TablePush} push @param {Update} update */
function onUpdate(push, update) {
  const { view } = update;
  const isSameRound = state.match && roundOf(state.match) === roundOf({ push, update });
  const events = [...((isSameRound && state.match?.events) || []), ...update.events];
  const side = push.sides?.[view.side ?? ""];
  const [faces, backs] = [
    { ...push, side },
    { ...push, side: push.sides?.[side?.back ?? ""] },
  ];
  const match = { push, update, faces, backs, events, at: performance.now() };
  set({ match, choice: carriedOver(isSameRound ? state.choice : null, view, push.cards) });
  state.callsUno &&= view.moves.some((move) => move.card);
  if (!isSameRound) state.missed = [];
  state.unanimated.push(...update.events);
  speak(update.events.map(({ text }) => text).join(". "));
  const headlines = update.events.filter((event) => isHeadline(event, view.seat));
  if (headlines.length) {
    const ms = headlines.some((event) => event.cards || event.rule) ? 4500 : 2500;
    showFor(passing.events, "banner", headlines, ms);
  }
  if (view.phase === "match_over") {
    setTimeout(() => state.match === match && set({ match: null }), FINALE_MS);
  } else if (isBehind && !update.events.length) catchUp(roundOf(match));
  else noteWhatWasSeen();
  isBehind = false;
}

/** Names a round, among all tables and matches. @param {{push: TablePush, update: Update}} match */
const roundOf = ({ push: { table }, update }) =>
  `${table.id}.${table.revision}.${update.view.round}`;

function noteWhatWasSeen() {
  if (state.match && !isTv)
    remember("seen", `${roundOf(state.match)} ${state.match.events.length}`);
}

/** Fetches the round so far, and shows the part that is new to this browser. @param {string} round */
async function catchUp(round) {
  const [seenRound, seen] = recall("seen").split(" ");
  const reply = await send("get_round");
  if (!reply || !state.match || roundOf(state.match) !== round) return;
  state.match.events = reply.events;
  set({ missed: isTv ? [] : reply.events.slice(seenRound === round ? Number(seen) : 0) });
  noteWhatWasSeen();
}
