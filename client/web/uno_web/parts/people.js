/** Who is at a table between matches. */

import { isTv, state } from "../model/state.js";
import { h } from "./dom.js";
import { icon } from "./icons.js";
import { avatar, bubble, opens } from "./widgets.js";

/** @param {TablePush} push @param {Seat} seat @param {number} index */
function roles({ table, teams = [] }, seat, index) {
  const team = teams.findIndex((each) => each.includes(index)) + 1;
  const words = [
    seat.name === state.name && "you",
    seat.name === table.owner && "owner",
    seat.bot && `${seat.level} bot`,
    seat.program && "program",
    team > 0 && `team ${team}`,
  ];
  return words.filter(Boolean).join(" · ");
}

/** @param {Seat} seat */
function readiness({ ready, connected }) {
  if (!connected) return h("span.tag", {}, "offline");
  return ready ? h("span.tag.ready", {}, icon("check"), "ready") : h("span.tag", {}, "not ready");
}

/** @param {string} name @param {import("./dom.js").Child[]} children */
const row = (name, ...children) =>
  h(
    "li",
    { key: name },
    h(
      "button.person",
      { type: "button", disabled: isTv, onclick: opens("person", name) },
      ...children,
    ),
  );

/** @param {TablePush} push */
export function people(push) {
  const who = (/** @type {string} */ name, /** @type {string} */ small) =>
    h("span.who", {}, h("b", {}, name), h("small", {}, small));
  return h(
    "ul.people",
    {},
    push.table.seats.map((seat, n) =>
      row(
        seat.name,
        avatar(seat.name, seat.bot),
        who(seat.name, roles(push, seat, n)),
        readiness(seat),
        bubble(seat.name),
      ),
    ),
    push.table.spectators.map((name) =>
      row(name, avatar(name), who(name, ""), h("span.tag", {}, "watching")),
    ),
  );
}

/** The seconds until a match starts without those who have not agreed. @param {TablePush} push */
export function countdown({ starts_in_ms }) {
  if (starts_in_ms === undefined) return null;
  const seconds = Math.max(
    Math.ceil((starts_in_ms + state.pushedAt - performance.now()) / 1000),
    0,
  );
  return `The match starts in ${seconds} s, or when all have agreed.`;
}
