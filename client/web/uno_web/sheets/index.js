/** Sheets slide over a screen, one at a time. Each is a function that gives a title and a body. */

import { mustMove, state } from "../model/state.js";
import { h } from "../parts/dom.js";
import { closeSheet, iconButton, toast } from "../parts/widgets.js";
import { leaderboard, log, rules, scores } from "./looking-up.js";
import { end, invite, leave, menu } from "./menu.js";
import { bot, passcode, tableSettings } from "./owning.js";
import { everyone, person } from "./person.js";
import { discardDraft, settings } from "./settings.js";
import { chat, react } from "./talk.js";

/** @import { Content } from "./menu.js" */

/** @type {Record<string, () => Content>} */
const ANYWHERE = { menu, invite, chat, leaderboard, passcode };
/** @type {Record<string, (push: TablePush) => Content>} */
const AT_A_TABLE = {
  bot,
  end,
  everyone,
  leave,
  log,
  person,
  react,
  rules,
  scores,
  settings,
  tableSettings,
};

export function openSheet() {
  const kind = state.sheet?.kind ?? "";
  if (kind !== "settings") discardDraft();
  const content = ANYWHERE[kind]?.() ?? (state.push && AT_A_TABLE[kind]?.(state.push));
  if (!content) return null;
  const isMyTurn = state.match && mustMove(state.match.update.view);
  const [title, ...body] = content;
  return h(
    "dialog.sheet",
    {
      key: kind,
      "aria-labelledby": "sheet-title",
      mounted: (/** @type {HTMLDialogElement} */ dialog) => dialog.showModal(),
      onclose: closeSheet,
      onclick: (/** @type {MouseEvent} */ event) => {
        if (event.target === event.currentTarget) closeSheet(); // that is the backdrop
      },
    },
    h(
      "header",
      {},
      h("h2", { id: "sheet-title", tabindex: -1 }, title),
      h("p.nudge", { role: "status" }, isMyTurn && "Your turn"),
      iconButton("close", "Close", closeSheet),
    ),
    h("div.body", { tabindex: 0, role: "group", "aria-label": title }, ...body),
    toast(),
  );
}
