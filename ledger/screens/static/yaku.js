// A hand by its yaku.

import { counter, el, folded, group, toggle } from "./dom.js";
import { _ } from "./words.js";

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
      "div.actions.row",
      toggle([_("Closed"), el("small", _("no chi, pon or open kan"))], picked.open === false, () => Object.assign(picked, { open: false, fu: picked.open ? 0 : picked.fu })),
      toggle([_("Open"), el("small", _("a tile was called"))], picked.open === true, () => Object.assign(picked, { open: true, fu: picked.open === false ? 0 : picked.fu })),
    ),
  );
  if (picked.open === null && !riichi) return openness;
  const offered = picks.yaku.filter((one) => one.open || !picked.open || riichi);
  const chosen = offered.filter((one) => picked.counts[one.name]);

  /** @param {Yaku} one */
  function pick(one) {
    // The fu that came with other yaku may not be this hand's.
    const edit = () => Object.assign(picked, { fu: 0, counts: { ...picked.counts, [one.name]: chosen.includes(one) ? 0 : 1 } });
    const node = toggle([el("span", one.label), el("small", one.note)], chosen.includes(one), edit);
    node.toggleAttribute("disabled", !chosen.includes(one) && chosen.some((other) => other.clashes.includes(one.name)));
    node.dataset.yaku = one.name;
    return node;
  }

  const list = (/** @type {Yaku["group"]} */ kind) => el("div.actions.yaku", offered.filter((one) => one.group === kind).map(pick));
  const more = (/** @type {Yaku["group"]} */ kind, /** @type {string} */ title) => folded(title, chosen.some((one) => one.group === kind), list(kind));
  return [
    !riichi && openness,
    el("div.counters", picks.dora.map(({ value, label }) => counter(label, label, picked.counts[value] ?? 0, 20, (count) => (picked.counts[value] = count)))),
    typedOnly(picked),
    list("usual"),
    el("p.quiet", _("Riichi and a closed self-draw are counted for you.")),
    more("rare", _("Rarer yaku")),
    more("yakuman", _("Yakuman")),
  ];
}

/**
 * What can be typed but has no place in the list. It counts, so it is shown and can be taken out.
 * @param {YakuPicked} picked
 */
function typedOnly(picked) {
  return [
    "yakuhai" in picked.counts && counter(_("yakuhai"), _("yakuhai"), picked.counts.yakuhai, 4, (count) => (picked.counts.yakuhai = count)),
    picked.fu > 0 && el("div.actions.list", toggle(_("{fu} fu, as entered", { fu: picked.fu }), true, () => (picked.fu = 0))),
  ];
}
