// Pictures of the tiles, 60 wide and 80 high. A tile is written as in `5p`; `0p` is a red five, and `1z` to `7z` are
// the honours. The characters are strokes in a square of 100, so no font is needed.

import { el, set } from "./dom.js";
import { picture } from "./icons.js";
import { _ } from "./words.js";

const NUMERALS = [
  "M6 52H94",
  "M22 28H78M6 76H94",
  "M18 16H82M26 50H74M6 86H94",
  "M12 86V18H88V86M12 80H88M41 18Q41 50 26 60M60 18V50Q60 58 68 58H76",
  "M16 12H84M46 12L34 88M20 48H70L66 88M6 88H94",
  "M48 4L53 22M6 36H94M38 56Q30 78 12 92M62 56Q78 72 88 92",
  "M6 50L94 34M42 6V76Q42 90 56 90H88",
  "M38 18Q36 64 6 90M58 12Q64 64 96 90",
  "M42 4Q44 66 8 94M10 34H66V78Q66 92 78 92H94V74",
];
const MYRIAD = "M8 13H92M33 2V22M67 2V22M24 30H76V56H24ZM24 43H76M50 30V84M12 98V67H88V92Q88 98 78 98M30 87L68 83M63 76L73 90";
/** @type {[string, string, string, string][]} Each one's name, index, colour and strokes. */
const HONOURS = [
  [_("East"), _("E"), "black", "M12 19H88M24 34H76V64H24ZM24 49H76M50 2V98M48 64Q34 83 6 92M52 64Q66 83 94 92"],
  [_("South"), _("S"), "black", "M12 17H88M50 2V34M14 98V34H86V90Q86 98 74 98M37 43L42 55M63 43L58 55M31 58H69M30 74H70M50 58V94"],
  [_("West"), _("W"), "black", "M6 12H94M14 92V38H86V92M14 86H86M40 12V44Q40 62 27 69M60 12V58Q60 65 68 65H75"],
  [_("North"), _("N"), "black", "M36 6V94M8 38H36M4 80L36 64M62 6V80Q62 92 74 92H94V74M92 28Q78 42 62 48"],
  [_("White dragon"), "", "blue", "M8 -8H92V108H8Z"],
  [_("Green dragon"), "", "green", "M12 12H40Q30 36 4 46M14 23L24 31M54 4Q66 34 98 44M77 8L65 19M90 21L78 30M18 49H40V62H19V76H41Q41 98 27 96M61 47Q61 60 51 65M61 47H77V58Q77 63 92 63M54 74H83Q72 93 49 98M58 80Q72 94 96 98"],
  [_("Red dragon"), "", "red", "M12 68V28H88V68M12 62H88M50 -4V106"],
];
/** @type {Record<string, string>} */
const SUITS = { m: _("characters"), p: _("circles"), s: _("bamboo") };
/** @type {Record<string, string>} */
const COLOURS = { b: "blue", g: "green", r: "red" };

// For each rank, a size and then the marks, each as its colour, its middle and any slant.
const CIRCLES = [
  "20 b,30,40",
  "12 g,30,24 b,30,56",
  "9.5 b,16,18 r,30,40 g,44,62",
  "10 b,18,24 g,42,24 g,18,56 b,42,56",
  "9 b,16,18 g,44,18 r,30,40 g,16,62 b,44,62",
  "8.5 g,19,16 g,41,16 r,19,44 r,41,44 r,19,64 r,41,64",
  "7 g,13,13 g,30,20 g,47,27 r,20,48 r,40,48 r,20,66 r,40,66",
  "7.3 b,20,14 b,40,14 b,20,31 b,40,31 b,20,49 b,40,49 b,20,66 b,40,66",
  "7 b,13,18 b,30,18 b,47,18 r,13,40 r,30,40 r,47,40 g,13,62 g,30,62 g,47,62",
];
const BAMBOO = [
  "",
  "26 g,30,23 g,30,57",
  "26 g,30,23 g,18,57 g,42,57",
  "26 g,18,23 g,42,23 g,18,57 g,42,57",
  "26 g,14,23 g,46,23 r,30,40 g,14,57 g,46,57",
  "26 g,14,23 g,30,23 g,46,23 g,14,57 g,30,57 g,46,57",
  "17 r,30,17 g,14,40 g,30,40 g,46,40 g,14,63 g,30,63 g,46,63",
  "26 g,11,23 g,23,23,26 g,37,23,-26 g,49,23 g,11,57 g,23,57,-26 g,37,57,26 g,49,57",
  "17 g,14,17 r,30,17 g,46,17 g,14,40 r,30,40 g,46,40 g,14,63 r,30,63 g,46,63",
];
const BIRD = `<path class="green stroke" stroke-width="3" d="M28 48L12 66M31 50L21 70M35 50L31 72"/>
  <path class="green solid" d="M36 22Q50 34 40 48Q30 56 18 48Q20 30 36 22Z"/><path class="blank stroke" stroke-width="1.6" d="M35 32Q36 44 25 46"/>
  <circle class="green solid" cx="38" cy="19" r="7"/><circle class="blank solid" cx="40" cy="18" r="1.7"/>
  <path class="red solid" d="M44 16L54 20L44 23ZM35 13L29 6L39 11Z"/><path class="red stroke" stroke-width="2" d="M40 50L44 62H50"/>`;

/** @type {Map<string, Element>} */
const originals = new Map();

/** @param {string} tile */
export function tileName([rank, suit]) {
  return suit === "z" ? HONOURS[Number(rank) - 1][0] : _("{rank} of {suit}", { rank: rank === "0" ? _("Red 5") : rank, suit: SUITS[suit] });
}

/** @param {string} tile */
export function face(tile) {
  const original = originals.get(tile) ?? picture("face", "60 84", `<rect class="back" y="4" width="60" height="80" rx="8"/><rect class="front" x=".5" y=".5" width="59" height="79" rx="8"/>${marks(tile)}`);
  originals.set(tile, original);
  const copy = /** @type {Element} */ (original.cloneNode(true));
  copy.setAttribute("data-key", tile);
  return copy;
}

/**
 * A whole hand: what was concealed, the winning tile, the melds, and below them any indicators.
 * @param {Tiles} tiles
 */
export function handPicture({ hand, win, melds, ind, ura }) {
  const shown = (/** @type {string} */ tile) => set(el("span.tile", face(tile)), { role: "img", ariaLabel: tileName(tile) });
  const run = (/** @type {string[]} */ group) => [...group.map(shown), el("i")];
  const indicators = (/** @type {string} */ title, /** @type {string[]} */ group) => group.length > 0 && [el("small", title), run(group)];
  return el(
    "div.hand",
    el("div.rack", run(hand), run([win]), melds.map((meld) => run(meld.tiles))),
    ind.length + ura.length > 0 && el("div.rack.indicators", indicators(_("Dora indicators"), ind), indicators(_("Ura"), ura)),
  );
}

/** @param {string} tile */
function marks([digit, suit]) {
  const [rank, isRed] = [Number(digit) || 5, digit === "0"];
  if (suit === "z") {
    const [, letter, colour, strokes] = HONOURS[rank - 1];
    return character(strokes, colour, "translate(10 21) scale(.4 .44)", 9.5) + index(letter);
  }
  if (suit === "m") {
    return character(NUMERALS[rank - 1], isRed ? "red" : "black", "translate(16 9) scale(.3 .26)", 13) + character(MYRIAD, "red", "translate(13 41) scale(.34 .32)", 8.5) + index(String(rank));
  }
  const [size, ...places] = (suit === "p" ? CIRCLES : BAMBOO)[rank - 1].split(" ");
  if (!size) return BIRD;
  return places.map((place) => {
    const [colour, x, y, slant = 0] = place.split(",");
    return `<g class="${isRed ? "red" : COLOURS[colour]}" transform="translate(${x} ${y}) rotate(${slant})">${(suit === "p" ? circle : stick)(Number(size))}</g>`;
  }).join("");
}

/**
 * @param {string} strokes
 * @param {string} colour
 * @param {string} transform
 * @param {number} width
 */
function character(strokes, colour, transform, width) {
  return `<path class="${colour} stroke" stroke-width="${width}" transform="${transform}" d="${strokes}"/>`;
}

/**
 * For those who do not read the characters.
 * @param {string} text
 */
function index(text) {
  return `<text class="index" x="4" y="17">${text}</text>`;
}

/** @param {number} radius */
function circle(radius) {
  const middle = radius > 15 ? `<circle class="red solid" r="${radius * 0.3}"/>` : "";
  return `<circle class="solid" r="${radius}"/><circle class="blank stroke" stroke-width="${radius * 0.17}" r="${radius * 0.55}"/>${middle}`;
}

/** @param {number} length */
function stick(length) {
  const end = length / 2;
  return `<path class="stroke" stroke-width="5.5" d="M0 ${2 - end}V${end - 2}"/><path class="stroke" stroke-width="3" d="M-3 ${1 - end}h6M-3 0h6M-3 ${end - 1}h6"/>`;
}
