"""Fixed and Swiss seating. Repeats and winds are counted here, apart from the code that avoids them."""

from collections import Counter
from itertools import combinations
from statistics import mean

import pytest

from ledger.tournament.seating.fixed import fixed_plan
from ledger.tournament.seating.starters import STARTERS, starter_rounds
from ledger.tournament.seating.swiss import ranked_round, swiss_round
from ledger.tournament.seating.tables import repeats, team_meetings
from scripts.benchmark import seating as benchmark


def pairs(rounds):
    return [frozenset(pair) for tables in rounds for table in tables for pair in combinations(table, 2)]


def repeated(rounds):
    return len(pairs(rounds)) - len(set(pairs(rounds)))


def mates_met(rounds, teams):
    mates = set(pairs([teams]))
    return sum(pair in mates for pair in pairs(rounds))


def wind_gap(rounds):
    had = Counter((player, wind) for tables in rounds for table in tables for wind, player in enumerate(table))
    return max(count - had[player, other] for (player, _wind), count in had.items() for other in range(4))


def teams_of(*sizes):
    return [range(sum(sizes[:number]), sum(sizes[: number + 1])) for number in range(len(sizes))]


def company(tables):
    return sorted(sorted(table) for table in tables)


def check_everyone_sits_once(plan, players, rounds):
    assert len(plan) == rounds
    for tables in plan:
        assert {len(table) for table in tables} == {4}
        assert sorted(player for table in tables for player in table) == list(range(players))


def test_counting():
    rounds = [((0, 1, 2, 3), (4, 5, 6, 7)), ((1, 0, 4, 5), (2, 3, 6, 7)), ((0, 1, 6, 9),)]
    assert repeats(rounds) == 5
    assert team_meetings(rounds, [{1, 0}, [7, 2, 4]]) == 5
    assert repeats([]) == team_meetings(rounds, []) == 0


@pytest.mark.parametrize("players", STARTERS)
def test_every_starter_gives_a_design(players):
    design = starter_rounds(players)
    check_everyone_sits_once(design, players, STARTERS[players][0])
    assert repeated(design) == 0


SMALL = [(16, 5), (20, 5), (24, 6), (24, 7), (28, 7), (28, 9), (32, 8), (32, 9), (36, 8), (36, 11), (40, 8), (64, 10)]


@pytest.mark.parametrize(("players", "rounds"), [*SMALL, *((players, 12) for players in range(40, 401, 4)), (400, 40)])
def test_a_fixed_plan_has_no_repeats_and_even_winds(players, rounds):
    plan = fixed_plan(players, rounds, seed=players)
    check_everyone_sits_once(plan, players, rounds)
    assert repeated(plan) == 0
    assert wind_gap(plan) <= 1


@pytest.mark.parametrize(("players", "rounds"), [(4, 9), (24, 7), (120, 10)])
def test_winds_are_even_after_every_round(players, rounds):
    plan = fixed_plan(players, rounds)
    assert max(wind_gap(plan[:done]) for done in range(1, rounds + 1)) == 1


def test_a_shorter_plan_is_the_start_of_a_longer():
    assert list(map(company, fixed_plan(32, 3))) == list(map(company, fixed_plan(32, 8)[:3]))


def test_the_seed_decides_the_draw():
    assert fixed_plan(24, 6, seed=1) == fixed_plan(24, 6, seed=1)
    assert len({frozenset(pairs(fixed_plan(24, 1, seed=seed))) for seed in range(5)}) == 5


def test_nobody_stays_at_the_first_table():
    visits = Counter(player for tables in fixed_plan(32, 8) for player in tables[0])
    assert max(visits.values()) <= 2


# 16 players have 120 pairs and 24 meetings a round. Any two rounds of 12 players share at least 3 pairs.
@pytest.mark.parametrize(("players", "rounds", "fewest"), [(12, 3, 9), (16, 6, 24), (16, 10, 120)])
def test_repeats_that_must_be_are_few_and_spread(players, rounds, fewest):
    plan = fixed_plan(players, rounds)
    check_everyone_sits_once(plan, players, rounds)
    assert repeated(plan) == fewest
    assert max(Counter(pairs(plan)).values()) == 2
    assert wind_gap(plan) <= 1


@pytest.mark.parametrize(
    ("players", "rounds", "sizes"),
    [
        (16, 4, [4] * 4),
        (20, 5, [5] * 4),
        (24, 6, [4] * 6),
        (24, 6, [3] * 8),
        (24, 6, [2] * 12),
        (28, 7, [4] * 7),
        (32, 8, [4] * 8),
        (32, 8, [8] * 4),
        (40, 8, [5] * 8),
        (40, 8, [6, 5, 4, 4, 4, 3, 3, 2, 1]),
        (64, 10, [4] * 16),
        (120, 10, [4] * 29 + [3]),
    ],
)
def test_teams_are_kept_apart_with_no_repeats(players, rounds, sizes):
    teams = teams_of(*sizes)
    plan = fixed_plan(players, rounds, teams)
    check_everyone_sits_once(plan, players, rounds)
    assert (mates_met(plan, teams), repeated(plan)) == (0, 0)
    assert wind_gap(plan) <= 1


@pytest.mark.parametrize(("players", "most_repeats"), [(16, 24), (20, 6)])
def test_keeping_teams_apart_comes_before_repeats(players, most_repeats):
    teams = teams_of(*[4] * (players // 4))
    plan = fixed_plan(players, 5, teams)
    assert mates_met(plan, teams) == 0
    assert repeated(plan) <= most_repeats


def test_a_team_of_more_than_there_are_tables_meets_as_little_as_it_can():
    teams = teams_of(5)
    assert mates_met(fixed_plan(16, 3, teams), teams) == 3


def test_planning_again_for_the_same_field_carries_on_with_the_design():
    played = fixed_plan(32, 8, seed=7)[:3]
    whole = played + fixed_plan(32, 5, seed=7, played=played)
    assert (repeated(whole), wind_gap(whole)) == (0, 0)


@pytest.mark.parametrize(("before", "after"), [(64, 60), (40, 44)])
def test_the_rest_is_planned_after_players_leave_or_join(before, after):
    teams = teams_of(*[4] * (before // 4))
    played = fixed_plan(before, 8, teams)[:3]
    rest = fixed_plan(after, 4, teams, played=played)
    check_everyone_sits_once(rest, after, 4)
    assert (repeated(played + rest), mates_met(rest, teams), wind_gap(played + rest)) == (0, 0, 1)


@pytest.mark.parametrize(("players", "rounds", "most_repeats", "widest"), [(32, 8, 11, 12.6), (64, 10, 16, 10.5)])
def test_swiss_has_two_thirds_of_pantheons_repeats_at_tables_as_close(
    players, rounds, most_repeats, widest, monkeypatch
):
    spreads, counts = [], []

    def watched(players, played, seed):
        tables = swiss_round(players, played, seed=seed)
        check_everyone_sits_once([tables], players, 1)
        assert company(tables) == sorted(company(tables))
        spreads.extend(max(table) - min(table) for table in tables)
        if len(played) == rounds - 1:
            counts.append(repeated([*played, tables]))
        return tables

    monkeypatch.setattr(benchmark, "swiss_round", watched)
    for seed in range(2):
        benchmark.play_swiss(players, rounds, seed)
    assert mean(counts) <= most_repeats
    assert mean(spreads) <= widest


@pytest.mark.parametrize("sizes", [[4] * 6, [6] * 4])
def test_swiss_parts_team_mates_who_are_next_in_rank(sizes):
    teams = teams_of(*sizes)
    played = fixed_plan(28, 2)
    tables = swiss_round(24, played, teams, seed=3)
    check_everyone_sits_once([tables], 24, 1)
    assert mates_met([tables], teams) == 0
    assert tables == swiss_round(24, played, teams, seed=3)


def test_swiss_seats_by_rank_when_nobody_has_met():
    assert company(swiss_round(8, [])) == [[0, 1, 2, 3], [4, 5, 6, 7]]


def test_one_table_plays_each_wind_in_turn():
    played = []
    for _round in range(4):
        played.append(swiss_round(4, played))
    assert wind_gap(played) == 0


def test_a_ranked_round_ignores_repeats_and_gives_the_missing_winds():
    played = [((0, 1, 2, 3), (8, 9, 4, 5)), ((1, 2, 3, 0),), ((2, 3, 0, 1),)]
    first, second = ranked_round(8, played)
    assert first == (3, 0, 1, 2)
    assert sorted(second) == [4, 5, 6, 7]
    assert second[2] != 4
    assert second[3] != 5
