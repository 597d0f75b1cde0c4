// A winning hand's value: from the grid or typed, from its yaku, or from its tiles.

import { blocks, button, counter, el, fault, folded, formOf, input, set, toggle, waiting } from "./dom.js";
import { otherWinners, riichiToggles, valueChosen, winsNow } from "./ending.js";
import { figure } from "./filling.js";
import { push } from "./navigation.js";
import { ask, lookUp } from "./server.js";
import { answersTo, questions } from "./sets.js";
import { change, state } from "./state.js";
import { tilePicker } from "./tile-picker.js";
import { tilesValue } from "./tiles.js";
import { _ } from "./words.js";
import { yakuList, yakuValue } from "./yaku.js";

const MOST_CHIPS = 99;
const USUAL_FU = 50;
/** @type {[Picked["tab"], string][]} */
const TABS = [["grid", _("Han and fu")], ["yaku", _("Yaku")], ["tiles", _("Tiles")]];

/** @param {ValueStep} step */
function winning({ told, winner }) {
  return { game: told.ending.game, within: told.ending.within, winner, tsumo: !told.from, riichi: told.riichi.includes(winner) };
}

/**
 * @param {ValueStep} step
 * @param {string} text
 * @param {object} [answers]
 * @returns {Reply<Worth> | null}
 */
function worthOf(step, text, answers) {
  return lookUp("worth", { ...winning(step), value: text, answers });
}

/**
 * @param {ValueStep} step
 * @returns {Child[]}
 */
export function value(step) {
  const [picked, reply] = [state.picked[step.slot], lookUp("picks", winning(step))];
  const [picker, result] = reply?.answer ? { grid, yaku: step.asking ? sets : yaku, tiles }[picked.tab](step, picked, reply.answer) : [!reply && waiting(_("Loading…"))];
  if (step.asking) return [fault(step.fault || reply?.refused?.error), picker, result];
  const tabs = TABS.map(([tab, label]) => toggle(label, picked.tab === tab, () => showTab(step, picked, tab)));
  return [el("div.actions.tabs", tabs), fault(step.fault || reply?.refused?.error), picker, switches(step), result];
}

/**
 * @param {ValueStep} step
 * @param {Picked} picked
 * @param {Picked["tab"]} tab
 */
function showTab(step, picked, tab) {
  picked.tab = tab;
  step.fault = "";
}

/**
 * What few hands need.
 * @param {ValueStep} step
 */
function switches(step) {
  const { told, winner, paid } = step;
  const payers = new Set([...(told.from ? [told.from] : told.ending.players.filter((name) => name !== winner)), ...Object.keys(paid)]);
  const fields = [...payers].map((payer) => input(_("{player} really paid", { player: payer }), paid[payer] ?? "", (typed) => (paid[payer] = typed), { inputMode: "numeric" }));
  return el(
    "section.switches",
    (told.ending.chips || step.chips > 0) && counter(told.from ? _("Chips") : _("Chips from each"), _("Chips"), step.chips, MOST_CHIPS, (count) => (step.chips = count)),
    riichiToggles(told),
    el(
      "div.actions.row",
      told.riichi.includes(told.from) && toggle(_("On the riichi tile"), told.riichiTile, () => (told.riichiTile = !told.riichiTile)),
      otherWinners(told, winner).length > 0 && toggle(_("Another winner too"), step.another, () => (step.another = !step.another)),
    ),
    told.from && told.ending.most_winners === 1 && el("p.quiet", _("By these rules, only one player wins on a discard.")),
    folded(_("A wrong payment"), Object.values(paid).some(Boolean), el("p.quiet", _("With the honba. Leave out whoever paid what was due.")), fields),
  );
}

/**
 * @param {ValueStep} step
 * @param {string} chosen
 * @param {boolean} liable
 */
function choose(step, chosen, liable) {
  const unreadable = Object.values(step.paid).some((typed) => typed.trim() && !(figure(typed, "whole") >= 0));
  change(() => (step.fault = unreadable ? _("Write what was really paid as a whole number.") : ""));
  if (!unreadable) valueChosen(step, chosen, liable);
}

/**
 * @param {ValueStep} step
 * @param {Picked} picked
 * @param {Picks} picks
 * @returns {Child[]}
 */
function grid(step, picked, { cells }) {
  /** @param {Cell} one */
  function cell({ value, name, limit, call }) {
    if (!call) return el("span");
    const node = button([el("small", name), el("span", call.split(/(\d+)/).map((piece) => [piece, el("wbr")]))], () => choose(step, value, value.endsWith("yakuman")), limit ? "limit" : "");
    node.dataset.value = value;
    return node;
  }
  const isRare = (/** @type {Cell} */ { fu, value }) => fu > USUAL_FU || /^\dyakuman/.test(value);
  const [usual, rare] = [false, true].map((wanted) => {
    const own = cells.filter((one) => isRare(one) === wanted);
    return [el("div.cells", own.filter(({ fu }) => fu).map(cell)), el("div.cells.limits", own.filter(({ fu }) => !fu).map(cell))];
  });
  const now = winsNow(step.told.ending)[step.slot];
  const { yaku, tiles } = step.told.ending.picked[step.slot] ?? {};
  const typed = el("div.beside", input(_("Or type it"), picked.typed, (text) => (picked.typed = text), { placeholder: _("3 han 30 fu, or 3900") }), set(el("button", _("Use")), { type: "submit" }));
  return [
    [
      now && !yaku && !tiles && el("div.actions.list", button(_("Keep {value}", { value: now.value }), () => useTyped(step, picked, now.value), "now")),
      el("div.columns", usual),
      folded(_("60 fu and more"), false, rare),
      formOf(() => useTyped(step, picked, picked.typed.trim()), typed),
    ],
  ];
}

/**
 * Typed yaku that leave something open are taken to the list, which asks for it.
 * @param {ValueStep} step
 * @param {Picked} picked
 * @param {string} text
 */
async function useTyped(step, picked, text) {
  /** @type {Reply<Worth>} */
  const { answer, refused } = await ask("worth", { ...winning(step), value: text });
  if (state.steps.at(-1) !== step) return;
  if (refused) return change(() => (step.fault = refused.error));
  if (!answer.picked) return choose(step, text, Boolean(answer.liable));
  const open = answer.ask?.includes("open") ? null : Boolean(answer.picked.open);
  picked.yaku = { ...answer.picked, open };
  change(() => showTab(step, picked, "yaku"));
  if (open !== null) push({ ...step, asking: true });
}

/**
 * @param {ValueStep} step
 * @param {Picked} picked
 * @param {Picks} picks
 * @returns {Child[]}
 */
function yaku(step, picked, picks) {
  const { riichi } = winning(step);
  const [list, text] = [yakuList(picked.yaku, picks, riichi), yakuValue(picked.yaku, picks, riichi)];
  if (!text) return [list];
  const reply = worthOf(step, text);
  const asked = reply?.answer?.ask;
  if (reply?.refused && !Object.values(picked.yaku.counts).some(Boolean)) return [list, el("footer", el("p.hint", _("Tap the hand's yaku.")))];
  if (!asked) return [list, result(step, reply)];
  return [list, el("footer", button(asked.includes("triplets") ? _("Next: count the fu") : _("Next"), () => push({ ...step, asking: true }), "primary"))];
}

/**
 * One answer may call for more questions.
 * @param {ValueStep} step
 * @param {Picked} picked
 * @param {Picks} picks
 * @returns {Child[]}
 */
function sets(step, picked, picks) {
  const text = yakuValue(picked.yaku, picks, winning(step).riichi);
  let reply = worthOf(step, text);
  /** @type {Question[]} */
  let asked = [];
  while (reply?.answer?.ask && reply.answer.ask.length > asked.length) {
    asked = reply.answer.ask;
    const answers = answersTo(asked, picked.answers);
    if (!answers) return [questions(asked, picked, picks, !step.told.from), el("footer", el("p.hint", _("The answers decide the payment.")))];
    reply = worthOf(step, text, answers);
  }
  return [questions(asked, picked, picks, !step.told.from), result(step, reply)];
}

/**
 * @param {ValueStep} step
 * @param {Picked} picked
 * @param {Picks} picks
 * @returns {Child[]}
 */
function tiles(step, picked, picks) {
  const text = tilesValue(picked.tiles, picks);
  return [tilePicker(picked.tiles, picks), text && result(step, worthOf(step, text))];
}

/**
 * @param {ValueStep} step
 * @param {Reply<Worth> | null} reply
 */
function result(step, reply) {
  if (!reply?.answer) return el("footer", el("p.hint", reply?.refused.error ?? _("Counting…")));
  const { value: found = "", call = "", size = "", liable = false, html = "" } = reply.answer;
  return [blocks(html), el("footer", button([el("span", _("Use {call}", { call })), el("small", size)], () => choose(step, found, liable), "primary"))];
}
