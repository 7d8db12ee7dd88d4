/** The rules and the clock, as a form that is made from the server's description of them. */

import { send } from "../link/requests.js";
import { redraw, state } from "../model/state.js";
import { h } from "../parts/dom.js";
import { closeDialog, form, submit, titled } from "../parts/widgets.js";
import { cardsEditor } from "./custom-cards.js";
import { numberInput, select } from "./inputs.js";

/** @typedef {{rules: Settings, clock: Settings}} Draft */

/** Nobody hears of a change until all are saved. @type {Draft | null} */
let draft = null;

export function discardDraft() {
  draft = null;
}

/** @param {TablePush} push @returns {import("./menu.js").Content} */
export function settings({ table }) {
  draft ??= { rules: { ...table.rules }, clock: { ...table.clock } };
  const [values, { options }] = [draft, state.description];
  const sections = [...new Set(options.map(({ section }) => section))].map((title, n) =>
    h(
      "details",
      { open: n === 0 },
      h("summary", {}, title || "More"),
      options.filter(({ section }) => section === title).map((option) => line(values, option)),
    ),
  );
  const save = async () => (await send("configure", values)) && closeDialog();
  return ["Change the rules", form(save, sections, h("div.compose", {}, submit("Save the rules")))];
}

/** @param {Draft} values @param {Setting} option @param {unknown} value */
function change(values, option, value) {
  const { options, presets } = state.description;
  if (option.key === "preset") {
    const defaults = options
      .filter(({ group }) => group === "rules")
      .map((each) => [each.key, each.default]);
    values.rules = { ...Object.fromEntries(defaults), ...presets[String(value)] };
  }
  values[option.group][option.key] = value;
  if (option.needs && value !== option.default) values[option.group][option.needs] = true;
  redraw();
}

/** @param {Draft} values @param {Setting} option */
function line(values, option) {
  const { key, title, choices = [] } = option;
  const value = values[option.group][key];
  const put = (/** @type {unknown} */ changed) => change(values, option, changed);
  const props = { id: `option-${key}`, "aria-describedby": `help-${key}` };
  const inputs = {
    bool: () =>
      h("input", {
        ...props,
        type: "checkbox",
        live: { checked: value },
        onchange: () => put(!value),
      }),
    choice: () =>
      select(
        props,
        choices.map((choice) => [choice, titled(choice)]),
        String(value),
        put,
      ),
    int: () => numberInput(props, option, Number(value), put),
    cards: () => cardsEditor(/** @type {CustomCard[]} */ (value), option, put),
  };
  if (!Object.hasOwn(inputs, option.type)) return null;
  const help = option.choice_help?.[choices.indexOf(String(value))] ?? option.help;
  return h(
    "div.setting",
    { key },
    option.type === "cards" ? h("b", {}, title) : h("label", { for: props.id }, title),
    h("small", { id: `help-${key}` }, help),
    inputs[/** @type {keyof typeof inputs} */ (option.type)](),
  );
}
