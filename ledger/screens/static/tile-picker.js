// Tapping a hand's tiles in: the rack that fills up, and the keys under it.

import { button, counter, el, folded, set, toggle } from "./dom.js";
import { face, tileName } from "./faces.js";
import { change, toggled } from "./state.js";
import { add, fits, handSize, indicatorsWanted, isCounted, nextPlace, sorted, takeOutMeld, wordsThatHold } from "./tiles.js";
import { _ } from "./words.js";

/** @type {[MeldKind, string][]} */
const MELDS = [["chi", _("Chi")], ["pon", _("Pon")], ["kan", _("Open kan")], ["ankan", _("Closed kan")]];
const MOST_INDICATORS = 5;

/**
 * @param {TilesPicked} picked
 * @param {Picks} picks
 */
export function tilePicker(picked, picks) {
  const ranks = [..."123456789", ...(isCounted(picks, "aka") ? "0" : "")];
  const rows = [...[..."mps"].map((suit) => ranks.map((rank) => rank + suit)), [..."1234567"].map((rank) => `${rank}z`)];
  const key = (/** @type {string} */ tile) => set(tileButton(tile, () => add(picked, picks, tile)), { disabled: !fits(picked, picks, tile) });
  const melds = MELDS.filter(([kind]) => kind !== "chi" || picks.seats === 4).map(([kind, label]) =>
    set(toggle(label, nextPlace(picked, picks) === kind, () => (picked.meld = picked.meld === kind ? "" : kind)), { disabled: picked.melds.length === 4 }),
  );
  return [
    rack(picked, picks),
    set(el("p.prompt", prompt(picked, picks)), { role: "status" }),
    el("div.keyboard", rows.map((row) => el("div", row.map(key)))),
    el("div.actions.row.melds", melds),
    unseen(picked, picks),
  ];
}

/**
 * @param {string} tile
 * @param {() => unknown} edit
 */
function tileButton(tile, edit) {
  const node = set(button(face(tile), () => change(edit), "tile"), { ariaLabel: tileName(tile) });
  node.dataset.tile = tile;
  return node;
}

/**
 * The hand so far, with a gap for each tile that is missing. Tapping a tile takes it out.
 * @param {TilesPicked} picked
 * @param {Picks} picks
 */
function rack(picked, picks) {
  const [next, wanted] = [nextPlace(picked, picks), indicatorsWanted(picked, picks)];
  /**
   * @param {string} place
   * @param {string[]} tiles
   * @param {number} size
   * @param {(tile: string) => unknown} takeOut
   */
  function group(place, tiles, size, takeOut) {
    const gaps = Array.from({ length: size - tiles.length }, (_gap, at) => el(`span.gap.${place === next && at === 0 ? "next" : ""}`));
    const nodes = [...tiles.map((tile) => tileButton(tile, () => takeOut(tile))), ...gaps];
    for (const node of nodes) node.dataset.place = place;
    return [nodes, el("i")];
  }
  const from = (/** @type {string[]} */ tiles) => (/** @type {string} */ tile) => tiles.splice(tiles.indexOf(tile), 1);
  return el(
    "div.chosen",
    el(
      "div.rack",
      group("hand", sorted(picked.hand), handSize(picked), from(picked.hand)),
      group("win", picked.win ? [picked.win] : [], 1, () => (picked.win = "")),
      picked.melds.map(({ kind, tiles }, index) => group(kind, sorted(tiles), 3, () => takeOutMeld(picked, picks, index))),
    ),
    el(
      "div.rack.indicators",
      wanted.ind > 0 && [el("small", _("Dora indicators")), group("ind", picked.ind, wanted.ind, from(picked.ind))],
      wanted.ura > 0 && [el("small", _("Ura")), group("ura", picked.ura, wanted.ura, from(picked.ura))],
    ),
  );
}

/**
 * @param {TilesPicked} picked
 * @param {Picks} picks
 */
function prompt(picked, picks) {
  const missing = handSize(picked) - picked.hand.length;
  switch (nextPlace(picked, picks)) {
    case "hand":
      return picked.win ? _("Tap {count} more for the hand.", { count: missing }) : _("Tap {count} more, then the winning tile.", { count: missing });
    case "too many":
      return _("Take {count} out of the hand by tapping them.", { count: -missing });
    case "win":
      return _("Now tap the winning tile.");
    case "ind":
      return _("Now tap the dora indicator.");
    case "ura":
      return _("Now tap the ura indicator under it.");
    case "chi":
      return _("Tap its three tiles.");
    case "":
      return _("Tap a tile above to take it out.");
    default:
      return _("Tap its tile.");
  }
}

/**
 * @param {TilesPicked} picked
 * @param {Picks} picks
 */
function unseen(picked, picks) {
  const kita = picked.words.find((word) => /^kita\d$/.test(word));
  const pick = (/** @type {Child} */ label, /** @type {string} */ word) => toggle(label, picked.words.includes(word), () => (picked.words = toggled(picked.words, word)));
  const yaku = (/** @type {Yaku} */ { name, label, note }) => pick([el("span", label), el("small", note)], name);
  const typed = wordsThatHold(picked, picks).filter((word) => word !== kita && !picks.yaku.some((one) => one.name === word));
  const [usual, rare] = ["usual", "other"].map((kind) => picks.yaku.filter((one) => one.unseen && (one.group === "usual") === (kind === "usual")));

  /** @param {number} count */
  function setIndicators(count) {
    Object.assign(picked, { indicators: count, ind: picked.ind.slice(0, count), ura: picked.ura.slice(0, count) });
  }
  /** @param {number} count */
  function setKita(count) {
    picked.words = [...picked.words.filter((word) => word !== kita), ...(count ? [`kita${count}`] : [])];
  }
  return [
    counter(_("Dora indicators on the table"), _("Dora indicators"), indicatorsWanted(picked, picks).ind, MOST_INDICATORS, setIndicators),
    isCounted(picks, "kita") && counter(_("kita"), _("kita"), Number(kita?.at(-1) ?? 0), 4, setKita),
    el("div.actions.row", usual.map(yaku), typed.map((word) => pick(word, word))),
    folded(_("What tiles cannot show"), rare.some(({ name }) => picked.words.includes(name)), el("div.actions.yaku", rare.map(yaku))),
  ];
}
