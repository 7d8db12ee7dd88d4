/** Chat, at a table or in the lobby, and quick reactions. */

import { send } from "../link/requests.js";
import { state } from "../model/state.js";
import { h } from "../parts/dom.js";
import { button, closeDialog, form, submit } from "../parts/widgets.js";

/** @import { Content } from "./menu.js" */

/** @returns {Content} */
export function chat() {
  const say = async (
    /** @type {Record<string, string>} */ { text },
    /** @type {HTMLFormElement} */ element,
  ) => {
    // It is cleared at once, since the player may type on before the reply comes.
    const input = /** @type {HTMLInputElement} */ (element.querySelector("input"));
    input.value = "";
    const isSent = await send(state.push ? "chat" : "lobby_chat", { text });
    if (!isSent) input.value = `${text} ${input.value}`.trim();
  };
  const mounted = (/** @type {Element} */ line) =>
    queueMicrotask(() => line.closest(".body")?.scrollTo(0, 1e6));
  const props = {
    name: "text",
    required: true,
    maxlength: 300,
    autocomplete: "off",
    enterkeyhint: "send",
  };
  return [
    state.push ? "Table chat" : "Lobby chat",
    state.chat.length === 0 && h("p.empty", {}, "Nobody has said anything yet."),
    h(
      "ol.chat",
      { "aria-live": "polite" },
      state.chat.map(({ number, name, text }) =>
        h(
          "li",
          { key: number, mounted, "data-own": name === state.name },
          h("b", {}, name),
          h("span", { dir: "auto" }, text),
        ),
      ),
    ),
    form(
      say,
      h("div.compose", {}, h("input", { ...props, "aria-label": "Your message" }), submit("Send")),
    ),
  ];
}

/** @returns {Content} */
export function react() {
  const buttons = (state.description.reactions ?? []).map(({ key, symbol, text }) =>
    button([h("span", { "aria-hidden": true }, symbol), text], () => {
      send("react", { reaction: key });
      closeDialog();
    }),
  );
  return ["React", h("div.reactions", {}, buttons)];
}
