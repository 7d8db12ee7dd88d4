/** Things to read: the rules, the log, the scores and the leaderboard. */

import { send } from "../link/requests.js";
import { redraw, state } from "../model/state.js";
import { face } from "../parts/card.js";
import { h } from "../parts/dom.js";
import { scoreboard, standingsTable } from "../parts/scores.js";
import { button, rulesName, summary, titled } from "../parts/widgets.js";

/** @import { Content } from "./menu.js" */

const PERIODS = { today: "Today", week: "This week", all: "All time" };

/** @type {{period: string, standings?: Standing[]}} */
let shown = { period: "today" };

/** One card stands for all that do the same. @param {TablePush} push @returns {Content} */
export function rules(push) {
  const cards = Object.entries(push.cards).sort(([, a], [, b]) => (a.order ?? 0) - (b.order ?? 0));
  const kinds = cards.filter(
    ([, { help }], n) => cards.findIndex(([, each]) => each.help === help) === n,
  );
  return [
    `Rules: ${rulesName(push.table)}`,
    summary(push.table),
    h(
      "ul.legend",
      {},
      kinds.map(([card, { name, help }]) =>
        h("li", {}, face(push, card), h("p", {}, h("b", {}, titled(name)), help)),
      ),
    ),
  ];
}

/** @returns {Content} */
export function log() {
  const newestFirst = [...(state.match?.events ?? [])].reverse();
  return [
    "This round, newest first",
    h(
      "ol.log",
      {},
      newestFirst.map(({ text }, n) => h("li", { key: newestFirst.length - n }, text)),
    ),
  ];
}

/** @returns {Content} */
export const scores = () => ["Scores", state.match && scoreboard(state.match)];

/** @param {string} period */
async function load(period) {
  shown = { period, standings: (await send("get_leaderboard", { period }))?.standings };
  redraw();
}

/** @returns {Content} */
export function leaderboard() {
  const { standings } = shown;
  return [
    "Leaderboard",
    h(
      "div.actions",
      { mounted: () => load(shown.period) },
      Object.entries(PERIODS).map(([period, label]) =>
        button(label, () => load(period), { "aria-pressed": period === shown.period }),
      ),
    ),
    standings &&
      (standings.length ? standingsTable(standings) : h("p.empty", {}, "No match has ended yet.")),
  ];
}
