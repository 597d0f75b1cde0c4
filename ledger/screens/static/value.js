// A winning hand's value: from the grid or typed, from its yaku, or from its tiles.

import { blocks, button, counter, el, fault, folded, input, set, toggle } from "./dom.js";
import { otherWinners, riichiToggles, valueChosen, winsNow } from "./ending.js";
import { figure } from "./filling.js";
import { ask, lookUp } from "./server.js";
import { change, state } from "./state.js";
import { tilePicker, tilesValue } from "./tiles.js";
import { _ } from "./words.js";
import { fuQuestions, sets, yakuList, yakuValue } from "./yaku.js";

const MOST_CHIPS = 99;

/** @param {ValueStep} step */
function winning({ told, winner }) {
  return { game: told.ending.game, within: told.ending.within, winner, tsumo: !told.from, riichi: told.riichi.includes(winner) };
}

/**
 * @param {ValueStep} step
 * @returns {Child[]}
 */
export function value(step) {
  const { told, winner } = step;
  const picks = lookUp("picks", winning(step));
  /** @type {[ValueStep["tab"], string][]} */
  const tabs = [["grid", _("Han and fu")], ["yaku", _("Yaku")], ["tiles", _("Tiles")]];
  const switches = [
    told.riichi.includes(told.from) && toggle(_("On the riichi tile"), told.riichiTile, () => (told.riichiTile = !told.riichiTile)),
    otherWinners(told, winner).length > 0 && toggle(_("Another winner too"), step.another, () => (step.another = !step.another)),
  ];
  return [
    riichiToggles(told),
    el("div.actions.tabs", switches),
    (told.ending.chips || step.chips > 0) && counter(told.from ? _("Chips") : _("Chips from each"), _("Chips"), step.chips, MOST_CHIPS, (count) => (step.chips = count)),
    wrongPayment(step),
    el("div.actions.tabs.switch", tabs.map(([tab, label]) => toggle(label, step.tab === tab, () => Object.assign(step, { tab, fault: "" })))),
    fault(step.fault || picks?.refused?.error),
    picks?.answer && { grid, yaku, tiles }[step.tab](step, picks.answer),
  ];
}

/** @param {ValueStep} step */
function wrongPayment(step) {
  const { told, winner, paid } = step;
  const payers = new Set([...(told.from ? [told.from] : told.ending.players.filter((name) => name !== winner)), ...Object.keys(paid)]);
  const fields = [...payers].map((payer) => input(_("{player} really paid", { player: payer }), paid[payer] ?? "", (typed) => (paid[payer] = typed), { inputMode: "numeric" }));
  return folded(_("A wrong payment"), Object.values(paid).some(Boolean), el("p.quiet", _("With the honba. Leave out whoever paid what was due.")), fields);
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
 * @param {Picks} picks
 */
function grid(step, { cells }) {
  /** @param {Cell} one */
  function cell({ value, name, limit, call }) {
    if (!call) return el("span");
    const node = button([el("small", name), call], () => choose(step, value, value.endsWith("yakuman")), limit ? "limit" : "");
    node.dataset.value = value;
    return node;
  }
  const part = (/** @type {(cell: Cell) => unknown} */ wanted, classes = "") => el(`div.cells.${classes}`, cells.filter(wanted).map(cell));
  const now = winsNow(step.told.ending).find((win) => win.player === step.winner);
  const typed = el("form.row", input(_("Or type it"), step.typed, (text) => (step.typed = text), { placeholder: _("3 han 30 fu, or 3900") }), set(el("button", _("Use")), { type: "submit" }));
  typed.onsubmit = (event) => {
    event.preventDefault();
    useTyped(step, step.typed.trim());
  };
  return [
    now && button(_("Keep {value}", { value: now.value }), () => useTyped(step, now.value, true), "now.keep"),
    el("div.columns", part(({ fu }) => fu && fu <= 50), el("div", part(({ fu }) => !fu, "limits"), part(({ fu }) => fu > 50 && fu <= 70))),
    folded(_("80 fu and more"), false, part(({ fu }) => fu > 70)),
    typed,
  ];
}

/**
 * Typed yaku that leave something open are taken to the list, which asks for it.
 * @param {ValueStep} step
 * @param {string} text
 * @param {boolean} [asEntered] The hand has this value already, so it is not asked about again.
 */
async function useTyped(step, text, asEntered = false) {
  /** @type {Reply<Worth>} */
  const { answer, refused } = await ask("worth", { ...winning(step), value: text });
  if (state.steps.at(-1) !== step) return;
  if (refused) return change(() => (step.fault = refused.error));
  if (!answer.ask || asEntered) return choose(step, text, answer.liable ?? Boolean(step.told.ending.base?.pao));
  const { open, closed, ...counts } = answer.counts ?? {};
  const said = answer.ask === "open" ? null : Boolean(open) && !closed;
  change(() => Object.assign(step, { tab: "yaku", fault: "", yaku: { ...step.yaku, counts, fu: answer.fu ?? 0, open: said } }));
}

/**
 * @param {ValueStep} step
 * @param {Picks} picks
 */
function yaku(step, picks) {
  const riichi = step.told.riichi.includes(step.winner);
  const text = yakuValue(step.yaku, picks, riichi);
  const alone = text ? lookUp("worth", { ...winning(step), value: text }) : null;
  const asking = alone?.answer?.ask === "fu";
  const answered = asking && sets(step.yaku);
  return [
    yakuList(step.yaku, picks, riichi),
    asking && fuQuestions(step.yaku, !step.told.from),
    working(step, answered ? lookUp("worth", { ...winning(step), value: text, sets: answered }) : alone),
  ];
}

/**
 * @param {ValueStep} step
 * @param {Picks} picks
 */
function tiles(step, picks) {
  const text = tilesValue(step.tiles, picks);
  return [tilePicker(step.tiles, picks), working(step, text ? lookUp("worth", { ...winning(step), value: text }) : null)];
}

/**
 * @param {ValueStep} step
 * @param {Reply<Worth> | null} reply
 */
function working(step, reply) {
  const { ask: asked, value: found, call = "", liable = false, html = "" } = reply?.answer ?? {};
  if (reply?.refused) return el("footer", el("p.hint", reply.refused.error));
  if (asked) return el("footer", el("p.hint", _("The fu decides the payment. Answer the questions below the yaku.")));
  if (!found) return null;
  return [blocks(html), el("footer", button(_("Use {call}", { call }), () => choose(step, found, liable), "primary"))];
}
