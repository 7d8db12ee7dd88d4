/** Which events matter to whom. One of an unknown kind is judged by its fields. */

const ROUTINE = ["drew_for_dealer", "round_started", "turned_up", "reshuffled", "reversed"];
const ENDINGS = ["round_ended", "match_ended"];
const BLOWS = ["skipped", "penalized", "timed_out", "knocked_out", "eliminated"];

/**
 * Whether to say it large: it is done to this seat or to all, or it shows cards to look at.
 * @param {GameEvent} event
 * @param {number | null} seat
 */
export function isHeadline(event, seat) {
  if (event.seat === undefined) return ![...ROUTINE, ...ENDINGS].includes(event.kind);
  if (event.rule || event.target === seat) return true;
  if (event.kind === "drew") return event.seat === seat && Boolean(event.forced);
  return Boolean(event.cards) || (event.seat === seat && BLOWS.includes(event.kind));
}

/**
 * The last thing that a seat did or suffered, of those that fit on its plate.
 * @param {GameEvent[]} events
 * @param {number} seat
 */
export function lastDeed(events, seat) {
  const shown = ["played", "drew", "skipped"];
  return events.filter((event) => event.seat === seat && shown.includes(event.kind)).at(-1);
}
