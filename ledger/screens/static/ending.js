// Asking how a hand ended. These steps only gather a command; the server knows the rules.

import { act, beginDraw, propose } from "./actions.js";
import { button, el, folded, toggles } from "./dom.js";
import { figure } from "./filling.js";
import { push } from "./navigation.js";
import { startingFrom, wonBy } from "./picked.js";
import { state } from "./state.js";
import { _ } from "./words.js";

/** @type {Field} */
const REASON = { path: "reason", label: _("Why"), kind: "text", value: "", options: [_("entered wrongly"), _("agreed at the table")].map((label) => ({ value: label, label })), optional: false, signed: false, joins: "set", of: "", stays: false, rare: false, note: "" };

/**
 * @param {[Child, () => unknown, boolean?][]} choices Each with whether the hand has it now.
 */
function oneOf(choices) {
  const buttons = choices.map(([label, then, now]) => button([el("span", label), now && el("small", _("as it is now"))], then, now ? "now" : ""));
  return el("div.actions.grid.tall", buttons);
}

/** @param {Told} told */
export function riichiToggles(told) {
  return toggles(_("In riichi"), told.ending.players, told.riichi, (riichi) => (told.riichi = riichi));
}

/**
 * @param {Ending} ending
 * @returns {{ player: string, value: string }[]}
 */
export function winsNow({ base }) {
  return base?.wins ?? (base?.win ? [base.win] : []);
}

/** @param {ChoosingStep} step */
export function anyEnding({ told }) {
  const { players, aborts, base } = told.ending;
  const winner = winsNow(told.ending)[0]?.player;
  /** @type {[Child, () => unknown, boolean?][]} */
  const choices = players.map((name) => [_("{player} won", { player: name }), () => push({ kind: "from", told: { ...told }, winner: name }), name === winner]);
  choices.push([_("Draw"), () => beginDraw({ ...told }), base?.command === "draw"]);
  if (aborts.length > 0) choices.push([_("Abortive draw"), () => push({ kind: "abort", told: { ...told } }), base?.command === "abort"]);
  choices.push([_("Chombo"), () => push({ kind: "chombo", told: { ...told } }), base?.command === "chombo"]);
  return [oneOf(choices)];
}

/** @param {FromStep} step */
export function fromWhom({ told, winner }) {
  const { players, base } = told.ending;
  const then = (/** @type {string} */ from) => () => askValue({ ...told, from, riichiTile: base?.discarder === from && Boolean(base.riichi_tile) }, winner);
  /** @type {[Child, () => unknown, boolean?][]} */
  const choices = players.filter((name) => name !== winner).map((name) => [name, then(name), base?.discarder === name]);
  return [oneOf([...choices, [_("Self-draw (tsumo)"), then(""), base?.command === "tsumo"]])];
}

/**
 * @param {Told} told
 * @param {string} winner
 */
export function otherWinners(told, winner) {
  const taken = [winner, told.from, ...told.wins.map((win) => win.player)];
  if (!told.from || told.wins.length + 1 >= told.ending.most_winners) return [];
  return told.ending.players.filter((name) => !taken.includes(name));
}

/**
 * A correction starts from what the hand has. A wrong payment stays only between the same players.
 * @param {Told} told
 * @param {string} winner
 */
function askValue(told, winner) {
  const { base } = told.ending;
  const winners = winsNow(told.ending);
  const now = (base?.discarder ?? "") === told.from ? winners : [];
  /** @type {Record<string, string>} */
  const paid = {};
  for (const one of now.some((win) => win.player === winner) ? (base?.paid ?? []) : []) {
    if ((one.winner || winner) === winner) paid[one.payer || told.from] = String(one.points);
  }
  push({
    kind: "value",
    told,
    winner,
    asking: false,
    slot: slotFor(told, winner),
    another: winners.length > 1 && winners.some((win) => otherWinners(told, winner).includes(win.player)),
    paid,
    chips: base?.chips?.[Math.max(winners.findIndex((win) => win.player === winner), 0)] ?? 0,
    fault: "",
  });
}

/**
 * Where a winner's picks are kept. They outlast the steps, so that another discarder or winner does not lose them.
 * @param {Told} told
 * @param {string} winner
 */
function slotFor({ ending, wins, from }, winner) {
  const own = winsNow(ending).findIndex((win) => win.player === winner);
  const slot = own >= 0 ? own : ending.picked.length + wins.length;
  const stored = own >= 0 || wins.length === 0 ? ending.picked[Math.max(own, 0)] : undefined;
  state.picked[slot] = wonBy(!from, state.picked[slot] ?? startingFrom(stored, ending.base?.command === "tsumo"));
  return slot;
}

/**
 * @param {ValueStep} step
 * @param {string} value
 * @param {boolean} liable Whether someone can be liable for such a hand.
 */
export function valueChosen(step, value, liable) {
  const told = { ...step.told, wins: [...step.told.wins, { player: step.winner, value, liable, paid: { ...step.paid }, chips: step.chips, slot: step.slot }] };
  if (step.another) push({ kind: "else", told });
  else if (told.ending.pao && told.wins.some((win) => win.liable)) push({ kind: "liable", told });
  else finishWin(told, "");
}

/** @param {ChoosingStep} step */
export function whoElse({ told }) {
  const winners = winsNow(told.ending).map((win) => win.player);
  const rest = told.ending.players.filter((name) => name !== told.from && told.wins.every((win) => win.player !== name));
  return [oneOf(rest.map((name) => [name, () => askValue({ ...told }, name), winners.includes(name)]))];
}

/** @param {ChoosingStep} step */
export function whoIsLiable({ told }) {
  const { players, base } = told.ending;
  const others = players.filter((name) => told.wins.some((win) => win.liable && win.player !== name));
  return [
    el("p.quiet", _("A player is liable (pao) who fed the last set of the dragons, the winds or, under some rules, the kans.")),
    oneOf(["", ...others].map((name) => [name || _("Nobody"), () => finishWin(told, name), Boolean(base) && (base?.pao ?? "") === name])),
  ];
}

/**
 * @param {Told} told
 * @param {string} pao
 */
function finishWin(told, pao) {
  const wins = told.wins.map(({ player, value }) => ({ player, value }));
  const paid = told.wins.flatMap((win) =>
    Object.entries(win.paid)
      .filter(([, typed]) => typed.trim())
      .map(([payer, typed]) => ({ type: "points", points: figure(typed, "whole"), payer, winner: wins.length > 1 ? win.player : "" })),
  );
  const chips = told.wins.map((win) => win.chips);
  const riichiTile = told.riichiTile && told.riichi.includes(told.from);
  if (told.from) finish(told, { command: "ron", wins, discarder: told.from, riichi_tile: riichiTile, pao, paid, chips });
  else finish(told, { command: "tsumo", win: wins[0], pao, paid, chips });
}

/** @param {DrawStep} step */
export function exhaustiveDraw(step) {
  const { told } = step;
  const { players, nagashi } = told.ending;
  function next() {
    const tenpai = players.filter((name) => step.tenpai.includes(name));
    finish(told, { command: "draw", tenpai, nagashi: step.nagashi, dead: told.riichi.filter((name) => !tenpai.includes(name)) });
  }
  /** @param {string[]} riichi */
  function declare(riichi) {
    step.tenpai = [...new Set([...step.tenpai, ...riichi.filter((name) => !told.riichi.includes(name))])];
    told.riichi = riichi;
  }
  return [
    toggles(_("Tenpai"), players, step.tenpai, (chosen) => (step.tenpai = chosen)),
    toggles(_("In riichi"), players, told.riichi, declare),
    told.riichi.length > 0 && el("p.quiet", _("A player in riichi is not tenpai only if their hand was dead.")),
    nagashi && folded(_("Nagashi mangan"), step.nagashi.length > 0, toggles(_("Who had it"), players, step.nagashi, (chosen) => (step.nagashi = chosen))),
    el("footer", button(_("Next"), next, "primary")),
  ];
}

/** @param {ChoosingStep} step */
export function abort({ told }) {
  const { aborts, base } = told.ending;
  return [riichiToggles(told), oneOf(aborts.map(({ value, label }) => [label, () => finish(told, { command: "abort", kind: value }), base?.kind === value]))];
}

/** @param {ChoosingStep} step */
export function chombo({ told }) {
  const { players, base } = told.ending;
  return [oneOf(players.map((player) => [player, () => finish(told, { command: "chombo", player }), base?.player === player]))];
}

/**
 * @param {Told} told
 * @param {Command} outcome
 */
function finish({ ending, riichi }, outcome) {
  const { game, within } = ending;
  if (within) {
    const command = { ...within, game, entry: { ...outcome, riichi } };
    act({ label: within.command === "amend" ? _("Correct the hand") : _("Insert the hand"), commands: [command], fields: [REASON] });
    return;
  }
  const undoing = ending.riichi.filter((name) => !riichi.includes(name)).map((name) => ending.take_back[name][0]);
  const undone = new Map(undoing.map((undo) => [undo.target, undo]));
  const stillIn = ending.riichi.filter((name) => !undone.has(ending.take_back[name][0].target));
  const declared = riichi.filter((name) => !stillIn.includes(name));
  propose(_("Check the payments"), [...undone.values(), { ...outcome, game, riichi: declared }]);
}
