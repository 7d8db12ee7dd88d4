/** Telling a tap that is meant from the second half of a double tap. */

const DOUBLE_MS = 450;
const DOUBLE_PIXELS = 30;

/** @type {MouseEvent | undefined} */
let last;

// The document hears of a click after its button has.
document.addEventListener("click", (event) => {
  last = event;
});

/** Whether it came from a key or a screen reader. @param {MouseEvent} event */
export const isPointerless = (event) => event.detail === 0;

/**
 * For a button that makes a move, and may have just appeared under the finger.
 * @param {(event: MouseEvent) => unknown} action
 */
export const deliberate = (action) => (/** @type {MouseEvent} */ event) => {
  const isDouble =
    last &&
    event.timeStamp - last.timeStamp < DOUBLE_MS &&
    Math.hypot(event.clientX - last.clientX, event.clientY - last.clientY) < DOUBLE_PIXELS;
  if (isPointerless(event) || !isDouble) action(event);
};
