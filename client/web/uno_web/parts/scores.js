/** Tables of scores: during a match, after one, and over an evening. */

import { chip, spread } from "./card.js";
import { h } from "./dom.js";
import { icon } from "./icons.js";
import { counted } from "./widgets.js";

/** @import { Child } from "./dom.js" */

/** @param {string[]} headings @param {Child[][]} rows The first cell of each names it. */
const grid = (headings, rows) =>
  h(
    "table.scores",
    {},
    h(
      "thead",
      {},
      h(
        "tr",
        {},
        headings.map((heading) => h("th", { scope: "col" }, heading)),
      ),
    ),
    h(
      "tbody",
      {},
      rows.map(([name, ...cells]) =>
        h(
          "tr",
          {},
          h("th", { scope: "row" }, name),
          cells.map((cell) => h("td", {}, cell)),
        ),
      ),
    ),
  );

/** With the hands that were left, once a round is over. @param {import("../model/state.js").Match} match */
export function scoreboard({ push, faces, update: { view } }) {
  const rows = (view.ranking ?? []).map((seat) => {
    const left = view.points && spread(faces, view.open_hands?.[seat] ?? [], chip);
    const gained = view.points?.[seat] ? `+${view.points[seat]}` : "";
    const who = [h("bdi", {}, push.table.seats[seat].name), left];
    return view.points ? [who, gained, view.scores[seat]] : [who, view.scores[seat]];
  });
  return grid(view.points ? ["Player", "Round", "Total"] : ["Player", "Total"], rows);
}

/** @param {Standing[]} standings */
export function standingsTable(standings) {
  const isRated = standings.some(({ rating }) => rating !== undefined);
  const columns = isRated ? 4 : 3;
  return grid(
    ["Player", "Wins", "Played", "Rating"].slice(0, columns),
    standings.map(({ name, wins, matches, rating }) =>
      [name, wins, matches, rating].slice(0, columns),
    ),
  );
}

/** @param {Result} result */
export function resultCard({ names, scores, winners, round_points = [], highlights = [] }) {
  const who = winners.map((seat) => names[seat]).join(" and ");
  const rounds = round_points.length > 1 ? round_points : [];
  const hasWon = (/** @type {number} */ seat) => Number(winners.includes(seat));
  const seats = [...names.keys()].sort((a, b) => hasWon(b) - hasWon(a));
  return h(
    "section.box.result",
    {},
    h("div.trophy", {}, icon("crown")),
    h("h2", {}, who ? `${who} ${winners.length > 1 ? "win" : "wins"} the match` : "Nobody won"),
    highlights.map((line) => h("p", {}, line)),
    h(
      "div.wide",
      {
        tabindex: 0,
        role: "group",
        "aria-label": `Scores after ${counted(round_points.length, "round")}`,
      },
      grid(
        ["Player", ...rounds.map((_, n) => `R${n + 1}`), "Total"],
        seats.map((seat) => [
          names[seat],
          ...rounds.map((points) => points[seat] ?? "–"),
          scores[seat],
        ]),
      ),
    ),
  );
}
