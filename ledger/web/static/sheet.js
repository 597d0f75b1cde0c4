// The sheet over the screen, which shows the last step of the entry being made.

import { confirm, isPosted } from "./confirm.js";
import { button, el } from "./dom.js";
import { abort, anyEnding, chombo, draw, fromWhom, whoElse, whoIsLiable } from "./ending.js";
import { form } from "./form.js";
import { close } from "./navigation.js";
import { state } from "./state.js";
import { value } from "./value.js";

/** @param {Step} step */
export function sheet(step) {
  const [title, content] = titled(step);
  const back = state.steps.length > 1 && !isPosted(step) && button("Back", () => history.back());
  return [el("header", back, el("h1", title), button(isPosted(step) ? "Close" : "Cancel", () => close())), el("div.step", content)];
}

/**
 * @param {Step} step
 * @returns {[string, Child]}
 */
function titled(step) {
  switch (step.kind) {
    case "form":
      return [step.action.label, form(step)];
    case "confirm":
      return [step.entry.label, confirm(step)];
    case "any":
      return ["How did the hand end?", anyEnding(step)];
    case "from":
      return [`${step.winner} won. From whom?`, fromWhom(step)];
    case "value":
      return [`${step.winner}: ${step.told.from ? `ron from ${step.told.from}` : "tsumo"}`, value(step)];
    case "else":
      return ["Who else won?", whoElse(step)];
    case "liable":
      return ["Is someone liable?", whoIsLiable(step)];
    case "draw":
      return ["A draw", draw(step)];
    case "abort":
      return ["Which abortive draw?", abort(step)];
    case "chombo":
      return ["Whose chombo?", chombo(step)];
  }
}
