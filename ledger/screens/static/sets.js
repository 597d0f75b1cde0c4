// The questions about a hand's sets, in plain words. Their answers give its fu, and any yaku that they prove.

import { counter, el, folded, group, toggle } from "./dom.js";
import { _ } from "./words.js";

const TRIPLETS = [
  ["open", _("Called triplets of 2 to 8")],
  ["open terminal", _("Called triplets of 1, 9 or honours")],
  ["closed", _("Concealed triplets of 2 to 8")],
  ["closed terminal", _("Concealed triplets of 1, 9 or honours")],
];
const KANS = [
  ["open kan", _("Open kans of 2 to 8")],
  ["open terminal kan", _("Open kans of 1, 9 or honours")],
  ["closed kan", _("Closed kans of 2 to 8")],
  ["closed terminal kan", _("Closed kans of 1, 9 or honours")],
];
const WAITS_IN_A_RUN = [
  ["two-sided", _("At either end of a run")],
  ["closed", _("In the middle of a run")],
  ["edge", _("As the 3 of 123, or the 7 of 789")],
];
const OTHER_WAITS = [
  ["pair", _("In the pair")],
  ["triplet", _("In a triplet")],
];

/**
 * @param {Question[]} asked
 * @param {Picked} picked
 * @param {Picks} picks
 * @param {boolean} tsumo
 */
export function questions(asked, { answers, yaku }, picks, tsumo) {
  const room = 4 - Object.values(answers.triplets).reduce((sum, count) => sum + count, 0);
  const counters = (/** @type {string[][]} */ kinds) =>
    kinds.map(([kind, label]) => counter(label, label, answers.triplets[kind] ?? 0, (answers.triplets[kind] ?? 0) + room, (count) => (answers.triplets[kind] = count)));
  const oneOf = (/** @type {"wait" | "pair"} */ key, /** @type {string[][]} */ replies) =>
    el("div.chips.replies", replies.map(([reply, label]) => toggle(label, answers[key] === reply, () => (answers[key] = reply))));
  const wind = picks.both_winds ? ["double-wind", _("Your wind, which is also the round's")] : ["value", _("Your wind, or the round's")];
  return [
    asked.includes("wait") && group(_("Where did the winning tile go?"), oneOf("wait", yaku.counts.toitoi ? OTHER_WAITS : [...WAITS_IN_A_RUN, ...OTHER_WAITS])),
    asked.includes("pair") && group(_("What is the pair?"), oneOf("pair", [["dragon", _("Dragons")], wind, ["plain", _("Anything else")]])),
    asked.includes("triplets") &&
      group(
        _("How many triplets are there?"),
        !tsumo && answers.wait === "triplet" && el("p.quiet", _("The triplet that the ron completed counts as called.")),
        counters(TRIPLETS),
        folded(_("Kans"), KANS.some(([kind]) => answers.triplets[kind]), counters(KANS)),
      ),
  ];
}

/**
 * The answers as the server reads them, once there is one to each question.
 * @param {Question[]} asked
 * @param {Answers} answers
 */
export function answersTo(asked, { wait, pair, triplets }) {
  const each = Object.entries(triplets).flatMap(([kind, count]) =>
    Array(count).fill({ closed: kind.includes("closed"), terminal: kind.includes("terminal"), kan: kind.includes("kan") }),
  );
  const given = Object.entries({ wait, pair, triplets: each }).filter(([question]) => asked.some((one) => one === question));
  return given.every(([, answer]) => answer) ? Object.fromEntries(given) : null;
}
