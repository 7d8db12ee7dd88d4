/** The list of tables. */

import { createTable, hasRoom, join } from "../link/requests.js";
import { state } from "../model/state.js";
import { h } from "../parts/dom.js";
import { icon } from "../parts/icons.js";
import { avatar, button, primary, rulesName, topBar } from "../parts/widgets.js";

export function lobby() {
  const { tables, info, name } = state;
  const hasASeat = tables.some(hasRoom);
  const why = tables.length
    ? "No table has a free seat just now."
    : "Nobody has opened a table yet.";
  return h(
    "main.room",
    { key: "lobby" },
    topBar("Pick a table", `${name} on ${info?.name}`),
    h("div.scroll", {}, !hasASeat && h("p.empty", {}, why), tables.map(tableCard)),
    h(
      "footer",
      {},
      h("div.actions", {}, (hasASeat ? button : primary)("Open a new table", createTable)),
    ),
  );
}

/** @param {Table} table */
function tableCard(table) {
  const { name, seats } = table;
  const status =
    table.status === "open" ? `${seats.length} of ${table.max_seats} seats` : "playing";
  return h(
    "section.box",
    { key: table.id },
    h("h2", {}, name, table.locked && [icon("lock"), h("span.unseen", {}, ", needs a code")]),
    h("p.quiet", {}, `${rulesName(table)} · ${status}`),
    h(
      "p.faces",
      {},
      seats.map((seat) => h("span", {}, avatar(seat.name, seat.bot), h("bdi", {}, seat.name))),
    ),
    h(
      "div.actions",
      {},
      hasRoom(table) &&
        primary("Sit down", () => join(table, false), { "aria-label": `Sit down at ${name}` }),
      button("Watch", () => join(table, true), { "aria-label": `Watch ${name}` }),
    ),
  );
}
