// A form, from the fields that the server lists for it.

import { draft, previewed } from "./actions.js";
import { button, el, fault, input, set, toggle } from "./dom.js";
import { filled, read } from "./filling.js";
import { go, push } from "./navigation.js";
import { refusal } from "./parts.js";
import { send } from "./server.js";
import { change, keep, state } from "./state.js";
import { _ } from "./words.js";

/**
 * @param {FormStep} step
 * @returns {Child[]}
 */
export function form(step) {
  const fields = step.action.fields ?? [];
  const refusedAt = fields.findLastIndex(({ path }) => path.split(".").includes(step.refused?.field ?? ""));
  const rows = fields.map((field, index) =>
    el(
      field.joins === "cell" ? "div.half" : "div",
      control(step, field, index),
      fault(step.faults[index]),
    ),
  );
  const nodes = [...rows];
  if (step.refused) nodes.splice(refusedAt < 0 ? rows.length : refusedAt + 1, 0, refusal(step.refused));
  const next = set(el("button.primary", step.busy ? _("Checking…") : _("Next")), { type: "submit" });
  const node = el("form", step.action.note && el("p.quiet", step.action.note), names(step, fields), el("div.fields", nodes), el("footer", next));
  node.onsubmit = (event) => {
    event.preventDefault();
    submit(step, fields);
  };
  return [node];
}

/**
 * @param {FormStep} step
 * @param {Field} field
 * @param {number} index
 */
function control(step, field, index) {
  const edit = (/** @type {any} */ typed) => (step.typed[index] = typed);
  const typed = step.typed[index];
  if (field.kind === "check") return toggle(field.label, typed, () => edit(!typed));
  if (field.kind === "lines") {
    const area = set(document.createElement("textarea"), { value: typed, rows: 6, autocapitalize: "words", spellcheck: false });
    area.oninput = () => {
      edit(area.value);
      keep();
    };
    return el("label.field", el("span", field.label), area);
  }
  if (field.kind === "choice") {
    const select = document.createElement("select");
    select.append(...field.options.map(({ label }, at) => new Option(label, String(at), false, at === typed)));
    select.onchange = () => {
      edit(Number(select.value));
      keep();
    };
    return el("label.field", el("span", field.label), select);
  }
  const properties = {
    text: { maxLength: 200, autocapitalize: "sentences" },
    name: { maxLength: 40, autocapitalize: "words", placeholder: field.optional && field.joins !== "set" && field.path !== "fill_ins" ? _("none if three play") : "" },
    whole: { inputMode: "numeric" },
    amount: { inputMode: "decimal" },
    date: { type: "date" },
  };
  const node = input(field.label, typed, edit, properties[field.kind]);
  if (!field.signed) return node;
  // A phone's number pad has no minus sign.
  const negate = () => change(() => edit(step.typed[index].startsWith("-") ? step.typed[index].slice(1) : `-${step.typed[index]}`));
  return el("div.row", node, set(button("±", negate), { ariaLabel: _("Change the sign") }));
}

/**
 * Members to tap into the empty name fields, and for a new game, ways to change its seats.
 * @param {FormStep} step
 * @param {Field[]} fields
 */
function names(step, fields) {
  const slots = fields.flatMap((field, index) => (field.kind === "name" ? [index] : []));
  if (slots.length === 0) return null;
  const taken = () => slots.filter((index) => step.typed[index].trim());

  /** @param {string} name */
  function tap(name) {
    const own = slots.find((index) => step.typed[index] === name);
    const at = own ?? slots.find((index) => !step.typed[index].trim());
    if (at !== undefined) step.typed[at] = own === undefined ? name : "";
  }

  /** @param {(names: string[]) => string[]} arrange */
  function reseat(arrange) {
    const seated = arrange(taken().map((index) => step.typed[index]));
    change(() => slots.forEach((index, seat) => (step.typed[index] = seated[seat] ?? "")));
  }

  const members = fields[slots[0]].options.map(({ label }) => toggle(label, slots.some((index) => step.typed[index] === label), () => tap(label)));
  return [
    members.length > 0 && [el("p.quiet", _("Tap members in order, or type a name.")), el("div.members", members)],
    fields[slots[0]].path === "players" &&
      el(
        "div.actions.tabs",
        button(_("Rotate the seats"), () => reseat(([first, ...rest]) => [...rest, first])),
        button(_("Draw the seats"), () => reseat(shuffled)),
      ),
  ];
}

/** @param {string[]} names */
function shuffled(names) {
  const lots = names.map((name) => ({ name, lot: Math.random() }));
  return lots.sort((one, other) => one.lot - other.lot).map(({ name }) => name);
}

/**
 * It is previewed from here, so that a refusal stands beside its field.
 * @param {FormStep} step
 * @param {Field[]} fields
 */
async function submit(step, fields) {
  const { values, faults } = read(fields, step.typed);
  const { label, route, commands = [] } = step.action;
  change(() => Object.assign(step, { faults, refused: undefined }));
  if (Object.keys(faults).length > 0) return;
  if (typeof route === "string") {
    const query = fields.flatMap(({ path }, index) => (values[index] === undefined ? [] : [[path, values[index]]]));
    return go(`${route}?${new URLSearchParams(query)}`);
  }
  const entry = draft(label, filled(commands, fields, values, step.typed));
  change(() => (step.busy = true));
  const { answer, refused } = await send(entry, true);
  change(() => (step.busy = false));
  if (state.steps.at(-1) !== step) return;
  if (answer) push({ kind: "confirm", entry: previewed(entry, answer), parts: answer.parts });
  else if (refused.since) push({ kind: "confirm", entry, parts: null, refused });
  else if (refused.status === 0) push({ kind: "confirm", entry, parts: null });
  else change(() => (step.refused = refused));
}
