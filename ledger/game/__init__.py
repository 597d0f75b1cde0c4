"""One game: its events, the reducer that replays them, and its settlement."""
