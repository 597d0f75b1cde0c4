// Picking members in a form: a few to tap at once, and a search among all of them for what is typed.

import { button, el, input, toggle } from "./dom.js";
import { lookUp } from "./server.js";
import { change, toggled } from "./state.js";
import { _ } from "./words.js";

/** @type {Choice[]} What the last search found, which stays while the next is on its way. */
let lastFound = [];

/** @param {string} typed */
function found(typed) {
  const reply = lookUp("members", { typed });
  if (reply) lastFound = reply.answer ?? [];
  return lastFound;
}

/**
 * Those who played lately, to tap into the empty name fields. A new game also has ways to change its seats.
 * @param {FormStep} step
 * @param {Field[]} fields
 */
export function recentNames(step, fields) {
  const slots = fields.flatMap((field, index) => (field.kind === "name" ? [index] : []));
  if (slots.length === 0) return null;

  /** @param {string} name */
  function tap(name) {
    const own = slots.find((index) => step.typed[index] === name);
    const at = own ?? slots.find((index) => !step.typed[index].trim());
    if (at !== undefined) step.typed[at] = own === undefined ? name : "";
    step.active = undefined;
  }

  /** @param {(names: string[]) => string[]} arrange */
  function reseat(arrange) {
    const seated = arrange(slots.map((index) => step.typed[index]).filter((name) => name.trim()));
    change(() => slots.forEach((index, seat) => (step.typed[index] = seated[seat] ?? "")));
  }

  const members = fields[slots[0]].options.map(({ value, label }) => toggle(label, slots.some((index) => step.typed[index] === value), () => tap(value)));
  return [
    members.length > 0 && [el("p.quiet", _("Tap members in order, or type a name.")), el("div.chips", members)],
    step.action.commands?.[0]?.command === "new" &&
      el(
        "div.actions.row",
        button(_("Rotate the seats"), () => reseat((names) => [...names.slice(1), ...names.slice(0, 1)]), "bare"),
        button(_("Draw the seats"), () => reseat(shuffled), "bare"),
      ),
  ];
}

/**
 * The members whom a half-typed name may mean, but for those in the form already.
 * @param {FormStep} step
 * @param {number} index
 */
export function suggestions(step, index) {
  const typed = step.typed[index].trim();
  const offered = typed ? found(typed).filter(({ value }) => !step.typed.includes(value)) : [];
  const take = (/** @type {string} */ name) => change(() => Object.assign(step, { typed: step.typed.map((old, at) => (at === index ? name : old)), active: undefined }));
  return offered.length > 0 && el("div.chips.suggested", offered.map(({ value, label }) => button(label, () => take(value))));
}

/**
 * Any number of members. Those who are chosen stay in sight, whatever is searched for.
 * @param {FormStep} step
 * @param {Field} field
 * @param {number} index
 */
export function severalNames(step, field, index) {
  const chosen = /** @type {string[]} */ (step.typed[index]);
  const offered = found(step.search ?? "").map(({ value }) => value);
  const chip = (/** @type {string} */ name) => toggle(name, chosen.includes(name), () => (step.typed[index] = toggled(chosen, name)));
  return [
    input(field.label, step.search ?? "", (typed) => (step.search = typed), { type: "search", placeholder: _("Find a name"), maxLength: 40 }),
    el("div.chips", [...new Set([...offered, ...chosen])].map(chip)),
  ];
}

/** @param {string[]} names */
function shuffled(names) {
  const lots = names.map((name) => ({ name, lot: Math.random() }));
  return lots.sort((one, other) => one.lot - other.lot).map(({ name }) => name);
}
