/** The prompt, and a button for each thing that can be done now. */

import { makeMove, send } from "../link/requests.js";
import { colorsOf, movesOf } from "../model/choosing.js";
import { isOwner, mustMove, set, state } from "../model/state.js";
import { infoOf, paint, swatch } from "./card.js";
import { h } from "./dom.js";
import { focusTheMove } from "./hand.js";
import { deliberate } from "./taps.js";
import { button, primary, titled } from "./widgets.js";

/** @import { Choice, Match } from "../model/state.js" */

/**
 * The moves that have a button now. Those without a card make way while a color or a target is
 * being picked.
 * @param {View} view
 */
function onOffer(view) {
  const withCard = state.choice ? movesOf(view, state.choice) : [];
  const isPicking = withCard.length > 1;
  return { withCard, isPicking, plain: isPicking ? [] : view.moves.filter((move) => !move.card) };
}

/** @param {Match} match */
export function prompt({ push, update: { view } }) {
  const { withCard, plain } = onOffer(view);
  const warnings = new Set(
    [...withCard, ...plain]
      .filter((move) => move.warning)
      .map(({ card, label, warning }) => (card ? `${warning}.` : `${label}: ${warning}.`)),
  );
  const card = state.choice && infoOf(push, state.choice.card);
  const reason = state.choice && view.reasons?.[state.choice.card];
  const hint = view.moves.some((move) => move.card) && "Pick a raised card.";
  const help = card ? `${titled(card.name)}: ${card.help}` : hint;
  return h(
    "div.prompt",
    { id: "prompt" },
    h("p.now", {}, push.table.paused ? "The match is paused." : view.prompt),
    card && reason
      ? h("p", {}, `${titled(card.name)} can't be played. ${reason}.`)
      : warnings.size === 0 && h("p", {}, help),
    [...warnings].map((warning) => h("p.warning", {}, warning)),
  );
}

/** @param {Match} match */
export function actions(match) {
  const { view } = match.update;
  const { withCard, isPicking, plain } = onOffer(view);
  const mayCall = withCard.length > 0 || (view.uno_is_near && view.moves.some((move) => move.card));
  const call = () => set({ callsUno: !state.callsUno });
  return h(
    "div.actions",
    { role: "group", "aria-label": "Your moves" },
    mayCall &&
      h(
        "button.button.call",
        {
          type: "button",
          "aria-pressed": state.callsUno,
          "data-due": view.uno_is_near,
          onclick: call,
        },
        "UNO!",
      ),
    state.choice && cardButtons(match, state.choice),
    isPicking && button("Back", () => set({ choice: null }), { key: "back", "data-narrow": true }),
    plain.map((move) => plainButton(match, move)),
    tableButtons(match),
  );
}

/** First its color is asked for, and then its target. @param {Match} match @param {Choice} choice */
function cardButtons({ push, update: { view } }, choice) {
  const moves = movesOf(view, choice);
  const colors = colorsOf(moves);
  if (colors.length) {
    return colors.map((color) => {
      const [move, ...others] = movesOf(view, { ...choice, color });
      return colorButton(push, color, others.length ? undefined : move.label, () => {
        if (!others.length) return makeMove(view, move);
        set({ choice: { ...choice, color } });
        focusTheMove();
      });
    });
  }
  return moves.map((move) => {
    const onclick = deliberate(() => makeMove(view, move));
    const props = { key: move.label, type: "button", onclick, "aria-describedby": "prompt" };
    const target = moves.length > 1 && push.table.seats[move.target ?? -1]?.name;
    return h(
      "button.button.primary.for-card",
      { ...props, "aria-label": move.label, "data-target": Boolean(target) },
      target || move.label,
    );
  });
}

/** @param {TablePush} push @param {string} color @param {string | undefined} label @param {() => void} action */
function colorButton(push, color, label, action) {
  const name = push.colors[color]?.name ?? color;
  const props = {
    key: color,
    type: "button",
    vars: paint(push, color),
    onclick: deliberate(action),
  };
  const spoken = { "aria-label": label ?? name, "aria-describedby": "prompt" };
  return h("button.button.for-card.color", { ...props, ...spoken }, swatch(push, color), name);
}

/** @param {Match} match @param {Move} move */
function plainButton({ push, update: { view } }, move) {
  const action = () => makeMove(view, move);
  if (move.color) return colorButton(push, move.color, move.label, action);
  const isUrgent = move.kind === "uno" || move.kind === "catch";
  const isTheOnlyWay = mustMove(view) && view.moves.length === 1;
  const props = {
    key: move.label,
    "data-urgent": isUrgent,
    "aria-describedby": move.warning && "prompt",
  };
  return (isTheOnlyWay ? primary : button)(move.label, deliberate(action), props);
}

/** Those that are no move of the game. @param {Match} match */
function tableButtons({ push: { table, seat }, update: { view } }) {
  if (view.phase === "match_over")
    return [
      primary(
        "Continue",
        deliberate(() => set({ match: null })),
      ),
    ];
  const ownerIsGone = table.seats.some(({ name, connected }) => name === table.owner && !connected);
  const mayResume = table.paused && (isOwner() || (ownerIsGone && seat !== null));
  const resume = mayResume && primary("Resume", () => send("resume"));
  if (seat === null) return [resume, ...waysIn(table)];
  const { away, skips_break } = table.seats[seat];
  const isBreak = view.phase === "round_over";
  const goOn = deliberate(() => send("skip_break"));
  return [
    resume,
    away && primary("I'm back", () => send("take_back")),
    isBreak &&
      primary(skips_break ? "Waiting for the others" : "Next round", goOn, {
        disabled: skips_break,
      }),
  ];
}

/** For a spectator. @param {Table} table */
function waysIn(table) {
  if (table.next_round?.includes(state.name))
    return [h("p", {}, "You will be dealt in at the next round.")];
  const canTakeOver = table.takeover && table.seats.some(({ bot }) => bot);
  return [
    primary("Deal me in", () => send("join_table", { table: table.id, next_round: true })),
    canTakeOver && button("Take a bot's seat", () => send("join_table", { table: table.id })),
  ];
}
