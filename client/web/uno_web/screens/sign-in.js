/** Before the player is in: connecting, giving a name, or playing in another tab. */

import { connect, signIn } from "../link/session.js";
import { isTv, set, state } from "../model/state.js";
import { recall } from "../model/storage.js";
import { face } from "../parts/card.js";
import { h } from "../parts/dom.js";
import { field, form, primary, submit } from "../parts/widgets.js";

/** The title, as three cards of a deck of its own. */
export function logo() {
  const inks = Object.entries({ U: "#e5383b", N: "#f5c518", O: "#3a86ff" });
  const deck = {
    cards: Object.fromEntries(
      inks.map(([id]) => [id, { name: id, symbol: id, help: "", color: id }]),
    ),
    colors: Object.fromEntries(inks.map(([id, rgb]) => [id, { name: id, letter: "", rgb }])),
  };
  return h(
    "div.logo",
    { role: "img", "aria-label": "UNO" },
    inks.map(([id]) => face(deck, id)),
  );
}

export function signInScreen() {
  const { stage, info, problem } = state;
  const title = {
    elsewhere: "You are playing in another tab",
    asking: info?.host ? `Join ${info.host}'s game` : `Join the game on ${info?.name}`,
  }[String(stage)];
  const playHere = () => {
    set({ stage: "connecting" });
    connect();
  };
  return h(
    "main.sign-in",
    {},
    logo(),
    h(
      "div.box",
      {},
      h("h1", { tabindex: -1 }, title ?? "Finding the table…"),
      stage === "asking" && nameForm(),
      stage === "elsewhere" && primary("Play here instead", playHere),
      h("p.problem", { role: "alert" }, problem),
    ),
  );
}

function nameForm() {
  const name = { name: "name", required: true, maxlength: 20, value: recall("name") };
  const typing = { autocomplete: "nickname", autocapitalize: "words", enterkeyhint: "go" };
  const mounted = (/** @type {HTMLElement} */ input) => input.focus();
  return form(
    (values) => signIn(values.name ?? "", values.password ?? ""),
    !isTv && field("Your name", { ...name, ...typing, mounted }),
    state.info?.needs_password &&
      field("Password", { name: "password", type: "password", required: true }),
    submit("Join"),
  );
}
