// Which side of the phone each player sits on. It is remembered by name, so that in their next game each card faces its
// owner, whoever deals first.

import { changeShared, state } from "./state.js";

const SIDES = [0, 1, 2, 3];
const MOST_REMEMBERED = 24; // players

/**
 * Each seat's side, from 0 at the bottom and on to the right. Of the ways to sit in turn, it is the one that moves fewest.
 * @param {Table} table
 */
export function sidesOf({ seats }) {
  const known = new Map(state.device.sides);
  const occupied = seats.length === SIDES.length ? [SIDES] : [3, 0, 1, 2].map((empty) => SIDES.filter((side) => side !== empty));
  const ways = occupied.flatMap((sides) => sides.map((_side, first) => [...sides.slice(first), ...sides.slice(0, first)]));
  const unmoved = (/** @type {number[]} */ way) => seats.filter(({ name }, seat) => known.get(name) === way[seat]).length;
  return ways.reduce((best, way) => (unmoved(way) > unmoved(best) ? way : best));
}

/**
 * @param {Table} table
 * @param {number[]} [sides]
 */
export function rememberSides(table, sides = sidesOf(table)) {
  const known = new Map(state.device.sides);
  if (table.seats.every(({ name }, seat) => known.get(name) === sides[seat])) return;
  table.seats.forEach(({ name }, seat) => {
    known.delete(name);
    known.set(name, sides[seat]);
  });
  changeShared("device", () => (state.device.sides = [...known].slice(-MOST_REMEMBERED)));
}
