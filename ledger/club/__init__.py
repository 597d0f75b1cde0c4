"""A club across its games: members, seasons, penalties, standings, statistics and ratings."""
