// A hand by its yaku, with fu asked for in plain words.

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
const WAITS = [
  ["two-sided", _("At either end of a run")],
  ["closed", _("In the middle of a run")],
  ["edge", _("As the 3 of 123, or the 7 of 789")],
  ["pair", _("In the pair")],
  ["triplet", _("In a triplet")],
];
const PAIRS = [
  ["dragon", _("Dragons")],
  ["value", _("Your wind, or the round's")],
  ["double-wind", _("Your wind, which is also the round's")],
  ["plain", _("Anything else")],
];

/**
 * The list as the server reads it, or nothing while it is not known whether the hand is open.
 * @param {YakuPicked} picked
 * @param {Picks} picks
 * @param {boolean} riichi
 */
export function yakuValue(picked, picks, riichi) {
  if (picked.open === null && !riichi) return "";
  const open = Boolean(picked.open) && !riichi;
  const known = [...picks.yaku.filter((one) => one.open || !open).map((one) => one.name), "yakuhai"];
  const dora = picks.dora.map((one) => one.value);
  const words = Object.entries(picked.counts).flatMap(([name, count]) => {
    if (dora.includes(name)) return count ? [`${name}${count}`] : [];
    return known.includes(name) ? Array(count).fill(name) : [];
  });
  return [open ? "open" : "closed", ...words, ...(picked.fu ? [`${picked.fu}fu`] : [])].join(",");
}

/**
 * @param {YakuPicked} picked
 * @param {Picks} picks
 * @param {boolean} riichi
 */
export function yakuList(picked, picks, riichi) {
  const openness = group(
    _("Is the hand open?"),
    el(
      "div.actions.tabs",
      toggle([_("Closed"), el("small", _("no chi, pon or open kan"))], picked.open === false, () => (picked.open = false)),
      toggle([_("Open"), el("small", _("a tile was called"))], picked.open === true, () => (picked.open = true)),
    ),
  );
  if (picked.open === null && !riichi) return openness;
  const offered = picks.yaku.filter((one) => one.open || !picked.open || riichi);
  const chosen = offered.filter((one) => picked.counts[one.name]);

  /** @param {Yaku} one */
  function pick(one) {
    const node = toggle([one.label, el("small", one.note)], chosen.includes(one), () => (picked.counts[one.name] = picked.counts[one.name] ? 0 : 1));
    node.toggleAttribute("disabled", !chosen.includes(one) && chosen.some((other) => other.clashes.includes(one.name)));
    node.dataset.yaku = one.name;
    return node;
  }

  const list = (/** @type {(one: Yaku) => boolean} */ wanted) => el("div.actions.grid.yaku", offered.filter(wanted).map(pick));
  return [
    !riichi && openness,
    el("p.quiet", _("Riichi and a closed self-draw are counted for you.")),
    picks.dora.map(({ value, label }) => counter(label, label, picked.counts[value] ?? 0, 20, (count) => (picked.counts[value] = count))),
    typedOnly(picked),
    list((one) => !one.yakuman),
    folded(_("Yakuman"), chosen.some((one) => one.yakuman), list((one) => one.yakuman)),
  ];
}

/**
 * What can be typed but has no place in the list. It counts, so it is shown and can be taken out.
 * @param {YakuPicked} picked
 */
function typedOnly(picked) {
  return [
    "yakuhai" in picked.counts && counter(_("yakuhai"), _("yakuhai"), picked.counts.yakuhai, 4, (count) => (picked.counts.yakuhai = count)),
    picked.fu > 0 && el("div.actions.list", toggle(_("{fu} fu, as typed", { fu: picked.fu }), true, () => (picked.fu = 0))),
  ];
}

/**
 * @param {YakuPicked} picked
 * @param {boolean} tsumo
 */
export function fuQuestions(picked, tsumo) {
  const room = 4 - Object.values(picked.triplets).reduce((sum, count) => sum + count, 0);
  const counters = (/** @type {string[][]} */ kinds) =>
    kinds.map(([kind, label]) => counter(label, label, picked.triplets[kind] ?? 0, (picked.triplets[kind] ?? 0) + room, (count) => (picked.triplets[kind] = count)));
  const oneOf = (/** @type {"wait" | "pair"} */ key, /** @type {string[][]} */ answers) =>
    el("div.actions.grid", answers.map(([answer, label]) => toggle(label, picked[key] === answer, () => (picked[key] = answer))));
  return [
    group(_("Where did the winning tile go?"), oneOf("wait", WAITS)),
    group(_("What is the pair?"), oneOf("pair", PAIRS)),
    group(
      _("How many triplets are there?"),
      !tsumo && picked.wait === "triplet" && el("p.quiet", _("The triplet that the ron completed counts as called.")),
      counters(TRIPLETS),
      folded(_("Kans"), KANS.some(([kind]) => picked.triplets[kind]), counters(KANS)),
    ),
  ];
}

/**
 * The answers about fu, once there are enough of them.
 * @param {YakuPicked} picked
 */
export function sets({ triplets, pair, wait }) {
  const each = Object.entries(triplets).flatMap(([kind, count]) =>
    Array(count).fill({ closed: kind.includes("closed"), terminal: kind.includes("terminal"), kan: kind.includes("kan") }),
  );
  return pair && wait ? { triplets: each, pair, wait } : null;
}
