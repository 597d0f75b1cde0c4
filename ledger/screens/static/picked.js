// What a winner has picked towards their hand's value, on each of the three tabs.

/**
 * The picks that a stored value gives, or empty ones.
 * @param {StoredPicks | undefined} stored
 * @param {boolean} tsumo
 * @returns {Picked}
 */
export function startingFrom(stored, tsumo) {
  const { yaku, tiles } = structuredClone(stored) ?? {};
  return {
    tab: tiles ? "tiles" : yaku ? "yaku" : "grid",
    tsumo,
    otherFu: 0,
    typed: "",
    yaku: yaku ?? { open: null, counts: {}, fu: 0 },
    answers: { wait: "", pair: "", triplets: {} },
    tiles: { ...(tiles ?? { hand: [], win: "", melds: [], ind: [], ura: [], words: [] }), meld: "", indicators: tiles?.ind.length ?? null },
  };
}

/**
 * A ron's fu is not a tsumo's, so each is counted by itself.
 * @param {boolean} tsumo
 * @param {Picked} picked
 */
export function wonBy(tsumo, picked) {
  return tsumo === picked.tsumo ? picked : { ...picked, tsumo, otherFu: picked.yaku.fu, yaku: { ...picked.yaku, fu: picked.otherFu } };
}
