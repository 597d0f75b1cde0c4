"""Tenbou, a score ledger for riichi mahjong."""
