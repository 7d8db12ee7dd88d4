/** The waiting room: the last result, who is here, the rules, and agreeing to them. */

import { hasRoom, send } from "../link/requests.js";
import { isOwner } from "../model/state.js";
import { h } from "../parts/dom.js";
import { countdown, people } from "../parts/people.js";
import { resultCard, standingsTable } from "../parts/scores.js";
import { deliberate } from "../parts/taps.js";
import { button, opens, primary, rulesName, summary, topBar } from "../parts/widgets.js";

/** @param {TablePush} push */
export function waitingRoom(push) {
  const { table, result, tally = [], passcode } = push;
  const seats = `${table.seats.length} of ${table.max_seats} seats`;
  return h(
    "main.room",
    { key: "waiting" },
    topBar(table.name, passcode ? `${seats} · code ${passcode}` : seats),
    h(
      "div.scroll",
      {},
      result && resultCard(result),
      h(
        "section.box",
        { key: "people" },
        h("h2", {}, "At the table"),
        people(push),
        h(
          "div.actions",
          {},
          isOwner() && hasRoom(table) && button("Add a bot", opens("bot")),
          button("Invite", opens("invite")),
        ),
      ),
      h(
        "section.box",
        { key: "rules" },
        h("h2", {}, `Rules: ${rulesName(table)}`),
        summary(table),
        h(
          "div.actions",
          {},
          isOwner() && button("Change the rules", opens("settings")),
          button("The cards", opens("rules")),
        ),
      ),
      tally.some(({ matches }) => matches > 1) &&
        h("section.box", { key: "tally" }, h("h2", {}, "This evening"), standingsTable(tally)),
    ),
    footer(push),
  );
}

/** @param {TablePush} push */
function footer(push) {
  const [words, action] = nextStep(push);
  return h("footer", {}, h("p", {}, countdown(push) ?? words), h("div.actions", {}, action));
}

/** @param {TablePush} push @returns {[string, import("../parts/dom.js").Child]} */
function nextStep({ table, seat, result, starts_in_ms }) {
  const { revision } = table;
  const start = deliberate(() => send("start", { revision, wait: true }));
  const mayStart = starts_in_ms === undefined;
  if (seat === null) {
    const sit =
      hasRoom(table) && primary("Take a seat", () => send("join_table", { table: table.id }));
    return ["You are watching.", [sit, isOwner() && mayStart && button("Start", start)]];
  }
  if (table.seats.length < 2) return ["A match takes two. Invite someone, or add a bot.", null];
  if (isOwner() && mayStart)
    return ["Start when everyone is here.", primary(result ? "Play again" : "Start", start)];
  if (table.seats[seat].ready)
    return [
      `You're in. ${table.owner} starts, or you can.`,
      mayStart && button("Start now", start),
    ];
  const agree = deliberate(() => send("ready", { revision }));
  return result
    ? ["Another match?", primary("Play again", agree)]
    : ["Happy with the rules?", primary("Agree and play", agree)];
}
