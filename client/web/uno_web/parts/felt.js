/** The table itself: the seats in playing order, the piles, and what is said large. */

import { makeMove } from "../link/requests.js";
import { passing } from "../model/state.js";
import { back, chip, face, infoOf, isLight, paint, spread, swatch } from "./card.js";
import { h } from "./dom.js";
import { scoreboard } from "./scores.js";
import { plate } from "./seat.js";
import { deliberate } from "./taps.js";
import { counted } from "./widgets.js";

/** @import { Match } from "../model/state.js" */

/** By the number of others: how many of them sit on each side. The rest sit opposite. */
const AT_EACH_SIDE = [0, 0, 0, 1, 1, 1, 2, 2, 3, 3];
const ARROWS =
  "M12 30A43 43 0 0 1 30 12M23 11l7 1-2 7M70 12A43 43 0 0 1 88 30M89 23l-1 7-7-2" +
  "M88 70A43 43 0 0 1 70 88M77 89l-7-1 2-7M30 88A43 43 0 0 1 12 70M11 77l1-7 7 2";

/** @param {Match} match @param {import("./dom.js").Child} [panel] It lies over the table. */
export function felt(match, panel) {
  const { view } = match.update;
  const [seats, nearest] = [view.counts.length, view.seat ?? 0];
  const plates = view.counts.map((_, n) => plate(match, (nearest + n) % seats));
  const side = AT_EACH_SIDE[seats - 1] ?? 3;
  const sideInPlay = match.push.sides?.[view.side ?? ""];
  const isOver = view.waiting.length === 0;
  return h(
    "section.felt",
    {
      "aria-label": "The table",
      "data-dark": sideInPlay && !isLight(sideInPlay.rgb),
      "data-sides": side,
      vars: { glow: paint(match.push, view.color).rgb },
    },
    h("div.near", {}, plates[0]),
    h("div.left", {}, plates.slice(1, 1 + side)),
    h("div.far", {}, plates.slice(1 + side, seats - side)),
    h("div.right", {}, plates.slice(seats - side)),
    piles(match),
    panel || (isOver ? ending(match) : banner(match)),
  );
}

/** @param {Match} match */
function piles({ push, faces, backs, update: { view }, events }) {
  const draw = view.moves.find((move) => move.kind === "draw" && !move.warning);
  const played = events.flatMap((event) => event.card ?? []);
  const under = played.at(-1) === view.top ? played.slice(-3, -1) : [];
  const owed = view.draws_to_color ? "?" : view.pending_draw;
  const way = view.direction > 0 ? "clockwise" : "counterclockwise";
  return h(
    "div.piles",
    {},
    h(
      "svg.direction",
      { viewBox: "0 0 100 100", role: "img", "aria-label": `Play goes ${way}`, "data-way": way },
      h("path", { d: ARROWS }),
    ),
    h(
      "button.stock",
      {
        type: "button",
        disabled: !draw,
        onclick: deliberate(() => draw && makeMove(view, draw)),
        "aria-label":
          `Draw pile, ${counted(view.draw_pile, "card")}` +
          (view.draw_back ? `, showing ${infoOf(push, view.draw_back).name}` : ""),
      },
      view.draw_back ? face(backs, view.draw_back) : back(),
    ),
    h(
      "div.discards",
      { role: "img", "aria-label": `Top card: ${infoOf(push, view.top).name}` },
      [...under, view.top].map((card, n) =>
        h("div", { key: played.length - under.length + n }, face(faces, card)),
      ),
    ),
    view.color && h("p.in-force", {}, swatch(push, view.color), push.colors[view.color]?.name),
    owed &&
      h(
        "p.pending",
        { key: owed, vars: { size: view.pending_draw ?? 0 } },
        `+${owed}`,
        h("span.unseen", {}, " to draw"),
      ),
  );
}

/** @param {Match} match */
function banner({ faces }) {
  const events = passing.events.get("banner");
  if (!events) return null;
  const cards = events.flatMap((event) => event.cards ?? []);
  // The cards are shown, so the list of their names, which ends a sentence in brackets, is not.
  const lines = events.map(({ text = "", cards }) =>
    cards ? text.replace(/ \([^()]*\)$/, "") : text,
  );
  return h(
    "div.banner",
    {
      key: String(lines),
      "aria-hidden": true,
      "data-long": String(lines).length > 32,
      "data-turning": events.some((event) => event.face_up),
    },
    lines.slice(-3).map((line) => h("p", {}, line)),
    spread(faces, cards.slice(-24), cards.length > 6 ? chip : face),
  );
}

/** @param {Match} match */
const ending = (match) =>
  h(
    "div.panel",
    { key: "ending", tabindex: 0, role: "group", "aria-label": "Scores" },
    h("h2", {}, match.update.view.prompt),
    scoreboard(match),
  );
