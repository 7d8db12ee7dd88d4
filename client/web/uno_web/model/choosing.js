/** From a hand and its moves to the one move that a player means. */

/** @import { Choice } from "./state.js" */

/**
 * The hand in the order to show it, with a key for each card that tells twins apart.
 * @param {string[]} hand
 * @param {Record<string, CardInfo>} cards
 * @returns {Choice[]}
 */
export function sorted(hand, cards) {
  const order = (/** @type {string} */ card) => cards[card]?.order ?? 0;
  return [...hand]
    .sort((a, b) => order(a) - order(b) || a.localeCompare(b))
    .map((card, index, all) => ({ card, key: `${card} ${index - all.indexOf(card)}` }));
}

/** The moves that are left by what has been chosen. @param {View} view @param {Choice} choice */
export function movesOf(view, { card, color }) {
  return view.moves.filter((move) => move.card === card && (!color || move.color === color));
}

/**
 * The colors still to choose between, if the moves differ in that.
 * @param {Move[]} moves
 */
export function colorsOf(moves) {
  const colors = [...new Set(moves.flatMap((move) => move.color ?? []))];
  return colors.length > 1 ? colors : [];
}

/**
 * What stays lifted when a new view comes: a card just drawn, or the same card if it is still held.
 * @param {Choice | null} choice
 * @param {View} view
 * @param {Record<string, CardInfo>} cards
 */
export function carriedOver(choice, view, cards) {
  const hand = sorted(view.hand, cards);
  const drawn = hand.find(({ card }) => card === view.drawn);
  return drawn ?? hand.find(({ key }) => key === choice?.key) ?? null;
}
