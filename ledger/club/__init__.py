"""A club across its games: members, standings, statistics, ratings, and who pays whom."""
