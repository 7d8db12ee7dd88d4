/** The big screen: a table as a spectator sees it, and the way to join. */

import { state } from "../model/state.js";
import { h } from "../parts/dom.js";
import { felt } from "../parts/felt.js";
import { countdown, people } from "../parts/people.js";
import { resultCard } from "../parts/scores.js";
import { invitation, rulesName, summary } from "../parts/widgets.js";
import { progress } from "./match.js";
import { logo } from "./sign-in.js";

export function tv() {
  const { match, push } = state;
  return h(
    "main.tv",
    { "data-playing": Boolean(match) },
    match ? felt(match) : h("div.scroll", {}, push ? betweenMatches(push) : logo()),
    h(
      "div.margin",
      {},
      h("h1", {}, push?.table.name ?? "Waiting for a table"),
      h("p.quiet", {}, match ? progress(match) : push && countdown(push)),
      match &&
        h(
          "ol.log",
          {},
          match.events.slice(-5).map(({ text }) => h("li", {}, text)),
        ),
      invitation(),
    ),
  );
}

/** @param {TablePush} push */
const betweenMatches = (push) => [
  h("section.box", {}, h("h2", {}, "At the table"), people(push)),
  push.result
    ? resultCard(push.result)
    : h("section.box", {}, h("h2", {}, `Rules: ${rulesName(push.table)}`), summary(push.table)),
];
