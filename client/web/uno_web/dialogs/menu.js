/** The menu, and the questions that it asks before what can't be undone. */

import { leaveTable, send } from "../link/requests.js";
import { changeName } from "../link/session.js";
import { isOwner, redraw, state } from "../model/state.js";
import { remember } from "../model/storage.js";
import { hasSound } from "../parts/alerts.js";
import { h } from "../parts/dom.js";
import { button, closeDialog, invitation, opens, primary } from "../parts/widgets.js";

/** @typedef {[title: string, ...body: import("../parts/dom.js").Child[]]} Content */

/** A button that makes a request, and closes the dialog if that is granted.
 * @param {string} label @param {string} type @param {object} [fields] */
export const asks = (label, type, fields) =>
  button(label, async () => (await send(type, fields)) && closeDialog(), { key: label });

/** @returns {Content} */
export function menu() {
  const { push, match } = state;
  const isPlaying = push?.table.status === "playing";
  const isSeated = push && push.seat !== null;
  const toggleSound = () => {
    remember("sound", hasSound() ? "off" : "on");
    redraw();
  };
  return [
    "Menu",
    h(
      "div.choices",
      {},
      match && [button("Scores", opens("scores")), button("The log", opens("log"))],
      push && [button("Rules and cards", opens("rules")), button("People", opens("everyone"))],
      button("Invite", opens("invite")),
      button("Leaderboard", opens("leaderboard")),
      button(`Turn alert: ${hasSound() ? "on" : "off"}`, toggleSound),
      isPlaying && isSeated && asks("Step away", "step_away"),
      isOwner() && button("Table settings", opens("tableSettings")),
      isOwner() &&
        isPlaying && [
          push.table.paused ? asks("Resume", "resume") : asks("Pause", "pause"),
          button("End the match", opens("end")),
        ],
      push
        ? button("Leave the table", isPlaying && isSeated ? opens("leave") : leaveTable)
        : button("Change your name", changeName),
    ),
  ];
}

/** @returns {Content} */
export function invite() {
  const code = state.push?.passcode;
  return ["Invite someone", invitation(), code && h("p.empty", {}, `The table's code is ${code}.`)];
}

/** @returns {Content} */
export const leave = () => [
  "Leave the match?",
  h(
    "p",
    {},
    "A bot takes your seat for good, and it counts as a loss. To come back later, step away instead.",
  ),
  h(
    "div.choices",
    {},
    primary("Stay", closeDialog),
    asks("Step away", "step_away"),
    button("Leave", leaveTable),
  ),
];

/** @returns {Content} */
export const end = () => [
  "End the match?",
  h(
    "div.choices",
    {},
    asks("The leader wins", "end_match", { leader_wins: true }),
    asks("Nobody wins", "end_match"),
    primary("Play on", closeDialog),
  ),
];
