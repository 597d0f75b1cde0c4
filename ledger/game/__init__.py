"""One game: its commands and events, the reducer that replays them, and its corrections."""
