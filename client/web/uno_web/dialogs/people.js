/** Everyone at the table, and what can be seen of or done to one of them. */

import { send } from "../link/requests.js";
import { isOwner, state } from "../model/state.js";
import { spread } from "../parts/card.js";
import { h } from "../parts/dom.js";
import { people } from "../parts/people.js";
import { visibleCards } from "../parts/seat.js";
import { button, counted } from "../parts/widgets.js";
import { asks } from "./menu.js";

/** @import { Content } from "./menu.js" */

/** @param {TablePush} push @returns {Content} */
export const everyone = (push) => [
  "People",
  people(push),
  isOwner() &&
    h(
      "div.choices",
      {},
      push.table.status === "open" && button("Shuffle the seats", () => send("order_seats")),
      (push.removed ?? []).map((name) =>
        button(`Let ${name} back`, () => send("let_back", { name })),
      ),
    ),
];

/** @param {TablePush} push @returns {Content} */
export function person(push) {
  const name = state.dialog?.name ?? "";
  const seat = push.table.seats.findIndex((each) => each.name === name);
  const choices = [...asAPlayer(push, seat), ...(isOwner() ? asTheOwner(push, name, seat) : [])];
  const facts =
    seat < 0 ? h("p", {}, "Not in a seat.") : (hand(seat) ?? h("p", {}, `In seat ${seat + 1}.`));
  return [name, facts, h("div.choices", {}, choices)];
}

/** @param {number} seat */
function hand(seat) {
  if (!state.match) return null;
  const { view } = state.match.update;
  const { title, cards, deck } = visibleCards(state.match, seat);
  return [
    h(
      "p",
      {},
      `${counted(view.counts[seat], "card")}, and ${counted(view.scores[seat], "point")}.`,
    ),
    cards.length > 0 && h("h3", {}, title),
    spread(deck, cards),
  ];
}

/** @param {TablePush} push @param {number} target */
function asAPlayer({ table, seat, teams = [], offenses = {} }, target) {
  if (seat === null || target < 0 || target === seat) return [];
  const { name, bot } = table.seats[target];
  if (table.status === "playing") {
    const reasons = bot ? [] : Object.entries(offenses);
    return reasons.map(([reason, words]) =>
      asks(`Accuse of ${words}`, "accuse", { target, reason }),
    );
  }
  if (teams.length === 0) return [];
  const isPartner = table.seats[seat].partner === name;
  return [
    isPartner
      ? asks("Drop as partner", "pick_partner")
      : asks("Pick as partner", "pick_partner", { name }),
  ];
}

/** @param {TablePush} push @param {string} name @param {number} seat */
function asTheOwner({ table, muted = [] }, name, seat) {
  const [isOpen, isOther] = [table.status === "open", name !== state.name];
  const [isBot, isMuted] = [table.seats[seat]?.bot, muted.includes(name)];
  const names = table.seats.map((each) => each.name);
  if (seat > 0) names.splice(seat - 1, 2, name, names[seat - 1]);
  return [
    isOpen && seat > 0 && asks("Move up a seat", "order_seats", { names }),
    isOther && !isBot && asks("Make the owner", "hand_over", { name }),
    isOther &&
      (seat < 0 || isMuted) &&
      asks(isMuted ? "Unmute" : "Mute", "mute", { name, muted: !isMuted }),
    isOther && (isOpen || !isBot) && asks("Remove", "remove", { name }),
  ];
}
