/** Inputs that show a value, and report each change to it. */

import { h } from "../parts/dom.js";

/** @import { Props } from "../parts/dom.js" */

const MINUTE = 60000;

/** @param {(text: string) => void} put */
export const withValue = (put) => (/** @type {Event} */ event) =>
  put(/** @type {HTMLInputElement} */ (event.target).value);

/**
 * @param {Props} props
 * @param {string[][]} choices Each a value and its label.
 * @param {string} value
 * @param {(value: string) => void} put
 */
export const select = (props, choices, value, put) =>
  h(
    "select",
    { ...props, live: { value }, onchange: withValue(put) },
    choices.map(([value, label]) => h("option", { value }, label)),
  );

/**
 * @param {Props} props
 * @param {Pick<Setting, "title" | "min" | "max" | "step" | "min_on" | "unit">} limits
 * @param {number} value
 * @param {(value: number) => void} put
 */
export function numberInput(props, limits, value, put) {
  const { title, min = 0, max = Infinity, step = 1, min_on = 0, unit } = limits;
  const [scale, suffix] = unit !== "ms" ? [1, ""] : step % MINUTE ? [1000, "s"] : [MINUTE, "min"];
  const putAllowed = (/** @type {number} */ wanted) => {
    const isInTheGap = wanted > 0 && wanted < min_on;
    const allowed = isInTheGap ? (wanted < value ? 0 : min_on) : wanted;
    put(Math.min(Math.max(Math.round(allowed), min), max));
  };
  const nudge = (
    /** @type {string} */ sign,
    /** @type {string} */ word,
    /** @type {number} */ by,
  ) =>
    h(
      "button.round",
      { type: "button", "aria-label": `${word}: ${title}`, onclick: () => putAllowed(value + by) },
      sign,
    );
  const onchange = withValue((text) => {
    const typed = Number(text.replace(",", "."));
    putAllowed(Number.isFinite(typed) ? typed * scale : value);
  });
  return h(
    "span.number",
    {},
    nudge("−", "Less", -step),
    h("input", { ...props, inputmode: "decimal", live: { value: value / scale }, onchange }),
    suffix,
    nudge("+", "More", step),
  );
}
