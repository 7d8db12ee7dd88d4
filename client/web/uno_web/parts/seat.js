/** A player's plate on the table: their cards, their score, their clock and their last move. */

import { lastDeed } from "../model/events.js";
import { isTv } from "../model/state.js";
import { chip, namesOf } from "./card.js";
import { h } from "./dom.js";
import { avatar, bubble, counted, opens } from "./widgets.js";

/** @import { Match } from "../model/state.js" */

const MOST_SHOWN = 12;

/** The cards of a seat that can be seen: their faces, or else their backs, if those tell anything.
 * @param {Match} match @param {number} seat */
export function visibleCards({ update: { view }, faces, backs }, seat) {
  const open = view.open_hands?.[seat];
  if (open && seat !== view.seat) return { title: "Cards", cards: open, deck: faces };
  return { title: "Backs", cards: view.backs?.[seat] ?? [], deck: backs };
}

/** The turn time and then the bank, as seconds and as a share. @param {Match} match */
function timeLeft({ push, update, at }, /** @type {number} */ seat) {
  if (update.remaining_ms === null || !update.view.waiting.includes(seat)) return null;
  const turn = update.remaining_ms - (push.table.paused ? 0 : performance.now() - at);
  const isBank = turn <= 0;
  const ms = Math.max(isBank ? update.banks_ms[seat] + turn : turn, 0);
  const whole = Number(push.table.clock[isBank ? "bank_ms" : "turn_ms"]);
  return { seconds: Math.ceil(ms / 1000), share: whole ? ms / whole : 0, isBank };
}

/** @param {Match} match @param {number} seat */
function status({ push, update: { view } }, seat) {
  const { connected, away } = push.table.seats[seat];
  if (view.counts[seat] === 1) return view.uncalled?.includes(seat) ? "no call!" : "UNO!";
  return away ? "bot plays" : connected ? view.notes?.[seat] : "offline";
}

/** @param {Match} match @param {number} seat */
function deed({ faces, events }, seat) {
  const event = lastDeed(events, seat);
  if (!event) return null;
  const words = event.kind === "drew" ? `+${event.count}` : "skipped";
  return h(
    "span.deed",
    { key: events.indexOf(event) },
    event.card ? chip(faces, event.card) : words,
  );
}

/** All that the plate shows, for a screen reader. @param {Match} match @param {number} seat */
function inWords(match, seat) {
  const { view } = match.update;
  const { title, cards, deck } = visibleCards(match, seat);
  const limit = view.hand_limit ? ` of the ${view.hand_limit} that knock out` : "";
  const facts = [
    match.push.table.seats[seat].name,
    counted(view.counts[seat], "card") + limit,
    counted(view.scores[seat], "point"),
    status(match, seat),
    view.waiting.includes(seat) && "to play",
    cards.length && `${title}: ${namesOf(deck, cards)}`,
  ];
  return facts.filter(Boolean).join(", ");
}

/** How many cards it has: as a fan, or against the number that knocks it out.
 * @param {View} view @param {number} seat */
function held({ counts, hand_limit }, seat) {
  const count = h("b", {}, counts[seat]);
  const fan = Array.from({ length: Math.min(counts[seat], MOST_SHOWN) }, () => h("i"));
  if (!hand_limit) return h("span.held", {}, count, h("span.fan", {}, fan));
  return [
    h("span.held", {}, count, h("small", {}, `/${hand_limit}`)),
    h("span.peril", { vars: { share: counts[seat] / hand_limit } }),
  ];
}

/** @param {Match} match @param {number} seat */
export function plate(match, seat) {
  const { view } = match.update;
  const { name, bot } = match.push.table.seats[seat];
  const [note, time] = [status(match, seat), timeLeft(match, seat)];
  const [isMine, isAwaited] = [seat === view.seat, view.waiting.includes(seat)];
  const { cards, deck } = visibleCards(match, seat);
  const chips = cards.slice(0, MOST_SHOWN).map((card) => h("span", {}, chip(deck, card)));
  return h(
    "button.plate",
    {
      key: seat,
      type: "button",
      disabled: isTv,
      onclick: opens("person", name),
      "data-seat": seat,
      "data-awaited": isAwaited,
      "data-out": view.knocked_out?.includes(seat),
    },
    h("span.unseen", {}, inWords(match, seat)),
    h(
      "span.picture",
      { "aria-hidden": true },
      avatar(name, bot),
      h("span.name", {}, isMine ? "You" : name),
      held(view, seat),
      h("span.score", {}, time && isMine ? `${time.seconds} s` : `${view.scores[seat]} pt`),
      chips.length > 0 && !isMine && h("span.shown", {}, chips),
      note && h("span.note", { key: note, "data-loud": view.counts[seat] === 1 }, note),
      time && h("span.clock", { vars: { share: time.share }, "data-bank": time.isBank }),
      !isAwaited && deed(match, seat),
      bubble(name),
    ),
  );
}
