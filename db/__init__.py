"""An append-only, hash-chained log of events in one SQLite file. It knows no mahjong."""
