/** A table's own settings, its bots, and the code that gets someone in. */

import { send } from "../link/requests.js";
import { state } from "../model/state.js";
import { h } from "../parts/dom.js";
import { closeDialog, field, form, submit, titled } from "../parts/widgets.js";
import { asks } from "./menu.js";

/** @import { Content } from "./menu.js" */

const LEVELS = ["easy", "normal", "hard"];

/** @returns {Content} */
export const bot = () => [
  "Add a bot",
  h(
    "div.actions",
    {},
    LEVELS.map((level) => asks(titled(level), "add_bot", { level })),
  ),
  state.offers.map(({ name, help }) => [
    asks(`Invite ${name}`, "invite", { name }),
    h("small", {}, help),
  ]),
];

/** @param {TablePush} push @returns {Content} */
export function tableSettings({ table, passcode }) {
  const save = async (/** @type {Record<string, string>} */ values) => {
    const { name, passcode, seats, latecomers, takeover } = values;
    const max_seats = Number(seats) === table.max_seats ? null : Number(seats);
    const edited = await send("edit_table", {
      name,
      passcode,
      max_seats,
      latecomers: Boolean(latecomers),
    });
    if (edited && (await send("allow_takeover", { allow: Boolean(takeover) }))) closeDialog();
  };
  return [
    "Table settings",
    form(
      save,
      field("Name", { name: "name", value: table.name, required: true, maxlength: 40 }),
      field("Seats", {
        name: "seats",
        value: table.max_seats,
        type: "number",
        min: 2,
        max: 10,
        required: true,
      }),
      field("Code to get in (none if empty)", { name: "passcode", value: passcode, maxlength: 20 }),
      field("Deal latecomers in", {
        name: "latecomers",
        type: "checkbox",
        checked: table.latecomers,
      }),
      field("Newcomers may take a bot's seat", {
        name: "takeover",
        type: "checkbox",
        checked: table.takeover,
      }),
      submit("Save"),
    ),
  ];
}

/** @returns {Content} */
export function passcode() {
  const { table, spectate } = state.dialog ?? {};
  return [
    `${table?.name} has a code`,
    form(
      ({ passcode }) => send("join_table", { table: table?.id, spectate, passcode }),
      field(`Ask ${table?.owner} for the code`, {
        name: "passcode",
        required: true,
        maxlength: 20,
        autofocus: true,
      }),
      submit("Join"),
    ),
  ];
}
