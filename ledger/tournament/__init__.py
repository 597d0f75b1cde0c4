"""A tournament: its players, its seatings, its cuts and its timer. Its games are games like any other."""
