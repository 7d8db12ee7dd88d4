/** Your cards. A tap only lifts one: playing it takes a button elsewhere. */

import { sorted } from "../model/choosing.js";
import { passing, set, state } from "../model/state.js";
import { face, infoOf } from "./card.js";
import { h } from "./dom.js";
import { isPointerless } from "./taps.js";

/** @import { Choice, Match } from "../model/state.js" */

/** In ems, as in hand.css: a card's width, and the least of it that stays uncovered. */
const [CARD, STRIP] = [3.9, 1.9];

/** As few rows as leave each card wide enough for a thumb, and all of one length. */
function perRow(/** @type {number} */ count) {
  const place = document.querySelector(".hand") ?? document.body;
  const ems = place.clientWidth / Number.parseFloat(getComputedStyle(place).fontSize);
  const most = Math.max(Math.floor((ems - 1 - CARD) / STRIP) + 1, 2);
  return Math.ceil(count / Math.ceil(count / most)) || 1;
}

/** Moves on to the button that plays it, once that is drawn. */
export function focusTheMove() {
  queueMicrotask(() =>
    /** @type {HTMLElement | null} */ (document.querySelector(".for-card"))?.focus(),
  );
}

/** @param {Match} match */
export function hand({ push, faces, update: { view } }) {
  const cards = sorted(view.hand, push.cards);
  const fits = (/** @type {Choice} */ { card }) => view.moves.some((move) => move.card === card);
  const chosen = cards.find(({ key }) => key === state.choice?.key);
  const home = chosen ?? cards.find(fits) ?? cards[0];

  const onkeydown = (/** @type {KeyboardEvent} */ event) => {
    const buttons = [.../** @type {Element} */ (event.currentTarget).querySelectorAll("button")];
    const at = buttons.indexOf(/** @type {HTMLButtonElement} */ (event.target));
    const to = { ArrowLeft: at - 1, ArrowRight: (at + 1) % cards.length, Home: 0, End: -1 }[
      event.key
    ];
    if (to === undefined) return;
    event.preventDefault();
    buttons.at(to)?.focus();
    set({ choice: cards.at(to) });
  };

  const card = (/** @type {Choice} */ choice) =>
    h(
      "button",
      {
        key: choice.key,
        type: "button",
        tabindex: choice === home ? 0 : -1,
        "aria-label": infoOf(push, choice.card).name + (fits(choice) ? ", playable" : ""),
        "aria-pressed": choice === chosen,
        "data-fits": fits(choice),
        onclick: (/** @type {MouseEvent} */ event) => {
          passing.events.clear();
          set({ choice, missed: [] });
          if (isPointerless(event)) focusTheMove();
        },
      },
      face(faces, choice.card),
    );

  const columns = perRow(cards.length);
  const vars = { covered: Math.max(columns - 1, 1), rows: Math.ceil(cards.length / columns) || 1 };
  return h(
    "div.hand",
    { role: "toolbar", "aria-label": "Your hand", "data-tight": vars.rows > 1, vars, onkeydown },
    cards.map(card),
  );
}
