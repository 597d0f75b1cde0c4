// A hand by its tiles. A tile is written as in `5p`; `0p` is a red five, and `1z` to `7z` are the honours.

import { button, counter, el, folded, group, set, toggle } from "./dom.js";
import { change, toggled } from "./state.js";
import { _ } from "./words.js";

/** @type {Record<string, [string, string]>} */
const SUITS = { m: ["萬", _("characters")], p: ["筒", _("circles")], s: ["索", _("bamboo")] };
const HONOURS = [["東", _("E"), _("East")], ["南", _("S"), _("South")], ["西", _("W"), _("West")], ["北", _("N"), _("North")], ["白", _("Wh"), _("White dragon")], ["發", _("G"), _("Green dragon")], ["中", _("Rd"), _("Red dragon")]];
/** @type {Record<Group, string>} */
const GROUPS = { hand: _("In hand"), chi: _("Chi"), pon: _("Pon"), kan: _("Open kan"), ankan: _("Closed kan"), ind: _("Dora indicator"), ura: _("Ura indicator") };
const MOST_INDICATORS = 5;

/** @param {string} tile */
const plain = (tile) => tile.replace("0", "5");

/** @param {string[]} tiles */
const written = (tiles) => tiles.join("").replace(/([mpsz])(?=\d\1)/g, "");

/** @param {TilesPicked} picked */
const handSize = (picked) => 14 - 3 * picked.melds.length;

/** @param {TilesPicked} picked */
const openChi = (picked) => picked.melds.find((meld) => meld.tiles.length < 3);

/** @param {string[]} tiles */
const sorted = (tiles) => tiles.toSorted((one, other) => (one[1] + plain(one)).localeCompare(other[1] + plain(other)));

/**
 * The hand as the server reads it, or nothing until it is whole. The last tile of the hand is the winning one.
 * @param {TilesPicked} picked
 * @param {Picks} picks
 */
export function tilesValue(picked, picks) {
  if (picked.hand.length !== handSize(picked) || openChi(picked)) return "";
  const counted = (/** @type {string} */ name) => picks.dora.some((one) => one.value === name);
  return [
    `${written(sorted(picked.hand.slice(0, -1)))}+${picked.hand.at(-1)}`,
    ...picked.melds.map(({ kind, tiles }) => `${kind}:${written(sorted(tiles))}`),
    picked.ind.length > 0 && `ind:${written(picked.ind)}`,
    picked.ura.length > 0 && counted("ura") && `ura:${written(picked.ura)}`,
    picked.kita > 0 && `kita${picked.kita}`,
    ...picked.extras.filter((name) => picks.yaku.some((one) => one.name === name)),
  ].filter(Boolean).join(",");
}

/**
 * @param {string} tile
 * @param {() => unknown} edit
 */
function face(tile, edit) {
  const [rank, suit] = tile;
  const [top, bottom, name] = suit === "z" ? HONOURS[Number(rank) - 1] : [plain(rank), SUITS[suit][0], _("{rank} of {suit}", { rank: rank === "0" ? _("Red 5") : rank, suit: SUITS[suit][1] })];
  const node = set(button([el("b", top), bottom !== top && el("small", bottom)], () => change(edit), `tile.suit-${suit}.rank-${rank}`), { ariaLabel: name });
  node.dataset.tile = tile;
  return node;
}

/**
 * @param {TilesPicked} picked
 * @param {string} tile
 */
function add(picked, tile) {
  const { into } = picked;
  const chi = openChi(picked);
  if (into === "hand" || into === "ind" || into === "ura") return picked[into].push(tile);
  if (into === "chi" && chi) chi.tiles.push(tile);
  else picked.melds.push({ kind: into, tiles: [tile, ...Array({ chi: 0, pon: 2, kan: 3, ankan: 3 }[into]).fill(plain(tile))] });
  if (!openChi(picked)) picked.into = "hand";
}

/**
 * @param {TilesPicked} picked
 * @param {string} tile
 */
function fits(picked, tile) {
  const { into } = picked;
  const all = [...picked.hand, ...picked.melds.flatMap((meld) => meld.tiles), ...picked.ind, ...picked.ura];
  const needed = { hand: 1, chi: 1, pon: 3, kan: 4, ankan: 4, ind: 1, ura: 1 }[into];
  if (all.filter((one) => plain(one) === plain(tile)).length + needed > 4) return false;
  if (into === "hand") return picked.hand.length < handSize(picked);
  if (into === "ind" || into === "ura") return picked[into].length < MOST_INDICATORS;
  if (into === "chi" && tile[1] === "z") return false;
  return (into === "chi" && Boolean(openChi(picked))) || picked.melds.length < 4;
}

/**
 * @param {TilesPicked} picked
 * @param {Picks} picks
 */
export function tilePicker(picked, picks) {
  const counted = (/** @type {string} */ name) => picks.dora.some((one) => one.value === name);
  const groups = /** @type {Group[]} */ (Object.keys(GROUPS)).filter((one) => (one !== "ura" || counted("ura")) && (one !== "chi" || picks.seats === 4));
  const ranks = [..."123456789", ...(counted("aka") ? "0" : "")];
  const rows = [...Object.keys(SUITS).map((suit) => ranks.map((rank) => rank + suit)), [..."1234567"].map((rank) => `${rank}z`)];
  const inPlay = (/** @type {string} */ tile) => picks.seats === 4 || !/[2-80]m/.test(tile);
  const key = (/** @type {string} */ tile) => set(face(tile, () => add(picked, tile)), { disabled: !fits(picked, tile) || !inPlay(tile) });
  const extras = picks.yaku.filter((one) => one.unseen);
  return [
    el("div.actions.groups", groups.map((one) => toggle(GROUPS[one], picked.into === one, () => (picked.into = one)))),
    el("div.keyboard", rows.map((row) => el("div", row.map(key)))),
    el("p.quiet", prompt(picked)),
    chosenTiles(picked),
    counted("kita") && counter(_("kita"), _("kita"), picked.kita, 4, (count) => (picked.kita = count)),
    folded(
      _("What tiles cannot show"),
      picked.extras.length > 0,
      el("div.actions.grid.yaku", extras.map(({ name, label, note }) => toggle([label, el("small", note)], picked.extras.includes(name), () => (picked.extras = toggled(picked.extras, name))))),
    ),
  ];
}

/** @param {TilesPicked} picked */
function prompt(picked) {
  const left = handSize(picked) - picked.hand.length;
  if (picked.into === "chi") return _("Tap its three tiles.");
  if (picked.into !== "hand") return _("Tap its tile.");
  if (left > 1) return _("Tap {count} more, and then the winning tile. Enter any melds first.", { count: left - 1 });
  if (left < 0) return _("Take {count} out of the hand by tapping them.", { count: -left });
  return left ? _("Now tap the winning tile.") : _("Tap a tile below to take it out.");
}

/** @param {TilesPicked} picked */
function chosenTiles(picked) {
  const row = (/** @type {string} */ title, /** @type {HTMLElement[]} */ faces) => faces.length > 0 && group(title, el("div.held", faces));
  const faces = (/** @type {string[]} */ tiles) => tiles.map((tile, index) => face(tile, () => tiles.splice(index, 1)));
  const hand = faces(picked.hand);
  const winning = picked.hand.length === handSize(picked) ? hand.splice(-1) : [];
  return el(
    "div.chosen",
    row(GROUPS.hand, hand),
    row(_("Winning tile"), winning),
    picked.melds.map(({ kind, tiles }, index) => row(GROUPS[kind], tiles.map((tile) => face(tile, () => picked.melds.splice(index, 1))))),
    row(GROUPS.ind, faces(picked.ind)),
    row(GROUPS.ura, faces(picked.ura)),
  );
}
