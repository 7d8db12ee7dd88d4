/** Dialogs open over a screen, one at a time. Each is a function that gives a title and a body. */

import { mustMove, state } from "../model/state.js";
import { h } from "../parts/dom.js";
import { closeDialog, iconButton, toast } from "../parts/widgets.js";
import { chat, react } from "./chat.js";
import { end, invite, leave, menu } from "./menu.js";
import { everyone, person } from "./people.js";
import { leaderboard, log, rules, scores } from "./reading.js";
import { discardDraft, settings } from "./rules-form.js";
import { bot, passcode, tableSettings } from "./table.js";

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

export function currentDialog() {
  const kind = state.dialog?.kind ?? "";
  if (kind !== "settings") discardDraft();
  const content = ANYWHERE[kind]?.() ?? (state.push && AT_A_TABLE[kind]?.(state.push));
  if (!content) return null;
  const isMyTurn = state.match && mustMove(state.match.update.view);
  const [title, ...body] = content;
  return h(
    "dialog",
    {
      key: kind,
      "aria-labelledby": "dialog-title",
      mounted: (/** @type {HTMLDialogElement} */ dialog) => dialog.showModal(),
      onclose: closeDialog,
      onclick: (/** @type {MouseEvent} */ event) => {
        if (event.target === event.currentTarget) closeDialog(); // that is the backdrop
      },
    },
    h(
      "header",
      {},
      h("h2", { id: "dialog-title", tabindex: -1 }, title),
      h("p.nudge", { role: "status" }, isMyTurn && "Your turn"),
      iconButton("close", "Close", closeDialog),
    ),
    h("div.body", { tabindex: 0, role: "group", "aria-label": title }, ...body),
    toast(),
  );
}
