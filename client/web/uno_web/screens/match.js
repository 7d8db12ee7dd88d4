/** A match: the table above or beside, and your hand and moves under your thumb. */

import { send } from "../link/requests.js";
import { mustMove, set, state } from "../model/state.js";
import { h } from "../parts/dom.js";
import { felt } from "../parts/felt.js";
import { hand } from "../parts/hand.js";
import { actions, prompt } from "../parts/moves.js";
import { deliberate } from "../parts/taps.js";
import { button, opens, primary, rulesName, topBar } from "../parts/widgets.js";

/** @import { Match } from "../model/state.js" */

const MOST_MISSED = 5;

/** @param {Match} match */
export function progress({ push: { table, goal }, update: { view, match_left_ms }, faces, at }) {
  const left = match_left_ms && match_left_ms - (table.paused ? 0 : performance.now() - at);
  return [
    view.last_round ? "Last round" : `Round ${view.round}`,
    faces.side?.name,
    left && left > 0 && `${Math.ceil(left / 60000)} min left`,
    table.paused && "paused",
    goal,
    rulesName(table),
  ]
    .filter(Boolean)
    .join(" · ");
}

/** @param {Match} match */
export function match(match) {
  const { view } = match.update;
  const latest = match.events.slice(-3).reverse();
  return h(
    "main.match",
    { "data-turn": mustMove(view) },
    topBar(match.push.table.name, progress(match)),
    felt(match, ballot(match) || missed()),
    h(
      "section.dock",
      { "aria-label": "You" },
      h(
        "button.ticker",
        { type: "button", onclick: opens("log") },
        h("span.unseen", {}, "The log: "),
        latest.map(({ text }) => h("span.entry", {}, text)),
      ),
      prompt(match),
      actions(match),
      view.seat !== null && hand(match),
    ),
  );
}

/** @param {Match} match */
function ballot({ push }) {
  const vote = state.accusation;
  if (!vote) return null;
  const [accuser, accused] = [vote.accuser, vote.accused].map(
    (seat) => push.table.seats[seat]?.name,
  );
  const isAccused = vote.accused === push.seat;
  const answer = (/** @type {boolean} */ guilty) =>
    deliberate(() => send("vote", { accusation: vote.number, guilty }));
  return h(
    "div.panel.aside",
    { key: "ballot", role: "alert" },
    h(
      "h2",
      {},
      `${accuser} accuses ${isAccused ? "you" : accused} of ${push.offenses?.[vote.reason] ?? vote.reason}`,
    ),
    vote.waiting.includes(push.seat ?? -1)
      ? h(
          "div.actions",
          {},
          button(isAccused ? "Own up" : "Guilty", answer(true)),
          button(isAccused ? "Deny it" : "Not guilty", answer(false)),
        )
      : h("p", {}, `${vote.votes} of the ${vote.needed} votes that it takes.`),
  );
}

function missed() {
  const { missed } = state;
  if (!missed.length) return null;
  const earlier = missed.length - MOST_MISSED;
  return h(
    "div.panel.aside",
    { key: "missed", role: "alert" },
    h("h2", {}, "What you missed"),
    h(
      "ul.summary",
      {},
      missed.slice(-MOST_MISSED).map(({ text }) => h("li", {}, text)),
    ),
    h(
      "div.actions",
      {},
      earlier > 0 && button(`${earlier} more`, opens("log")),
      primary("Got it", () => set({ missed: [] })),
    ),
  );
}
