/** Small things that every screen uses. */

import { passing, set, state } from "../model/state.js";
import { h } from "./dom.js";
import { icon } from "./icons.js";

/** @import { Child, Props } from "./dom.js" */

/** @param {number} n @param {string} noun */
export const counted = (n, noun, plural = `${noun}s`) => `${n} ${n === 1 ? noun : plural}`;

/** A key or a value of the protocol, for people. @param {string} word */
export const titled = (word) => word.charAt(0).toUpperCase() + word.slice(1).replaceAll("_", " ");

/** @param {Child} label @param {(event: MouseEvent) => unknown} onclick @param {Props} [props] */
export const button = (label, onclick, props) =>
  h("button.button", { type: "button", onclick, ...props }, label);

/** @param {Child} label @param {(event: MouseEvent) => unknown} onclick @param {Props} [props] */
export const primary = (label, onclick, props) =>
  h("button.button.primary", { type: "button", onclick, ...props }, label);

/** @param {string} kind @param {string} [name] Whom it is about. */
export const opens = (kind, name) => () => set({ dialog: { kind, name } });

export const closeDialog = () => set({ dialog: null });

/** @param {string} name @param {string} label @param {() => void} onclick @param {Child} [badge] */
export const iconButton = (name, label, onclick, badge) =>
  h("button.round", { key: name, type: "button", "aria-label": label, onclick }, icon(name), badge);

/** @param {string} title @param {string} subtitle */
export function topBar(title, subtitle) {
  const { unread, push } = state;
  const openChat = () => set({ dialog: { kind: "chat" }, unread: 0 });
  return h(
    "header.bar",
    {},
    h("div", {}, h("h1", { tabindex: -1 }, title), h("p", {}, subtitle)),
    push && iconButton("smile", "React", opens("react")),
    iconButton(
      "chat",
      unread ? `Chat, ${unread} unread` : "Chat",
      openChat,
      unread > 0 && h("b", {}, unread),
    ),
    iconButton("menu", "Menu", opens("menu")),
  );
}

/**
 * @param {(values: Record<string, string>, form: HTMLFormElement) => unknown} onSubmit
 * @param {Child[]} children
 */
export function form(onSubmit, ...children) {
  const onsubmit = (/** @type {SubmitEvent} */ event) => {
    event.preventDefault();
    const element = /** @type {HTMLFormElement} */ (event.target);
    const entries = [...new FormData(element)].map(([name, value]) => [name, String(value)]);
    onSubmit(Object.fromEntries(entries), element);
  };
  return h("form", { onsubmit }, ...children);
}

/** @param {string} label @param {Props} props */
export const field = (label, props) =>
  h(
    "label.field",
    { key: label },
    h("span", {}, label),
    h("input", { autocomplete: "off", ...props }),
  );

/** @param {string} label */
export const submit = (label) => h("button.button.primary", {}, label);

/** A name's initial, on a color that the name keeps. @param {string} name */
export function avatar(name, isBot = false) {
  const hue = [...name].reduce((sum, letter) => (sum * 47 + letter.charCodeAt(0) * 13) % 360, 0);
  const props = { vars: { hue }, "aria-hidden": true, "data-text": isBot ? "" : [...name][0] };
  return h("span.avatar", props, isBot && icon("bot"));
}

/** What someone has just said. It has been spoken already. @param {string} name */
export function bubble(name) {
  const said = passing.bubbles.get(name);
  const props = { key: said?.text, "aria-hidden": true, "data-large": Boolean(said?.symbol) };
  return said && h("span.bubble", props, said.symbol ?? said.text);
}

/** @param {Table} table */
export const rulesName = (table) => titled(table.rules_name ?? "");

/** @param {Table} table */
export const summary = (table) =>
  h(
    "ul.summary",
    {},
    table.summary.map((line) => h("li", {}, line)),
  );

export function toast() {
  const words = passing.words.get("toast")?.text;
  return h("div.toasts", { role: "status" }, words && h("p", { key: words }, words));
}

/** The address at which others find this page. */
export function invitation() {
  const [address] = state.info?.addresses ?? [];
  const isPrivate = /^(localhost|127\.|\[::1\])/.test(location.hostname);
  const url = isPrivate && address ? `http://${address}` : location.origin;
  return h(
    "figure.invitation",
    {},
    h("img", { src: `qr.svg?${url}`, alt: `A QR code of ${url}` }),
    h("figcaption", {}, "Scan to join, or open ", h("b", {}, url.replace("http://", ""))),
  );
}
