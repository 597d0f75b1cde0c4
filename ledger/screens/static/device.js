// This phone's own settings, and the way in for one that has no secret.

import { button, el, fault, folded, formOf, input, set } from "./dom.js";
import { ownLink, takeSecrets } from "./secret.js";
import { change, changeShared, state } from "./state.js";
import { _, language, languages, switchTo } from "./words.js";

/** Each language goes by its own name, so that it is found from any other. */
export function settings() {
  const buttons = Object.entries(languages).map(([code, name]) => set(button(name, () => switchTo(code)), { lang: code, ariaPressed: String(code === language) }));
  const rename = (/** @type {string} */ name) => changeShared("device", () => (state.device.name = name));
  const selectAll = (/** @type {Event} */ { target }) => /** @type {HTMLInputElement} */ (target).setSelectionRange(0, ownLink().length);
  return el(
    "section",
    el("div.actions.tabs", buttons),
    state.keeper && input(_("Your name, for the history"), state.device.name, rename, { maxLength: 40, autocapitalize: "words" }),
    folded(_("This phone's link"), false, input(_("Whoever has it can do what this phone can."), ownLink(), () => {}, { readOnly: true, onclick: selectAll })),
  );
}

export function wayIn() {
  function open() {
    if (!takeSecrets(state.pasted.text)) change(() => (state.pasted.fault = _("That is not the whole link. It ends in # and a secret.")));
  }
  return el(
    "div.page",
    el("header", el("h1", "Tenbou")),
    el("p", _("Scan the code that the computer shows, or paste its link here. A phone that is in already has the link under The club.")),
    formOf(
      open,
      input(_("Link"), state.pasted.text, (text) => (state.pasted = { text, fault: "" }), { inputMode: "url" }),
      fault(state.pasted.fault),
      el("div.actions.list", set(el("button.primary", _("Open the ledger")), { type: "submit" })),
    ),
  );
}
