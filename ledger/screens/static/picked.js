// What a winner has picked towards their hand's value, on each of the three tabs.

/**
 * The picks that a stored value gives, or empty ones.
 * @param {StoredPicks} [stored]
 * @returns {Picked}
 */
export function startingFrom(stored) {
  const { yaku, tiles } = structuredClone(stored) ?? {};
  return {
    tab: tiles ? "tiles" : yaku ? "yaku" : "grid",
    typed: "",
    yaku: yaku ?? { open: null, counts: {}, fu: 0 },
    answers: { wait: "", pair: "", triplets: {} },
    tiles: { ...(tiles ?? { hand: [], win: "", melds: [], ind: [], ura: [], words: [] }), meld: "", indicators: tiles?.ind.length ?? null },
  };
}
