"""A tournament from the command line, with an organiser who changes their mind."""

from collections import Counter
from itertools import combinations

import pytest
from freezegun import freeze_time

from tests.support.club import flat, offered
from tests.support.organiser import (
    BY_HAND,
    EIGHT,
    FIRST,
    SEATING,
    SECOND,
    entry,
    follow,
    found,
    play,
    points,
    prepared,
    refused,
    result,
    search_briefly,
    seat,
    shown,
)
from tests.support.taps import Screen

SIXTEEN = f"{EIGHT} Ida Jun Kai Lea Max Noa Oto Pia"
AFTER_ONE = {"Eve": 35, "Aki": 30, "Ben": 10, "Fay": 7, "Gen": -7, "Cho": -10, "Dee": -30, "Hal": -35}


@pytest.fixture(autouse=True)
def sound(club, monkeypatch):
    """Each story happens on one day, and leaves a ledger that verifies."""
    search_briefly(monkeypatch)
    with freeze_time("2025-03-08 12:00:00", ignore=["_pytest"]):
        yield
        if club.path.exists():
            club.ok("verify")


@pytest.fixture
def seated(club):
    return prepared(club, *SEATING)


@pytest.fixture
def played(club):
    return prepared(club, *SEATING, f"result {FIRST} --tournament cup", f"result {SECOND} --tournament cup")


def repeats(rounds):
    pairs = Counter(frozenset(pair) for tables in rounds for table in tables for pair in combinations(table, 2))
    return sum(pairs.values()) - len(pairs)


def everyone(tables):
    return sorted(player for table in tables for player in table)


def states(club):
    return [game["state"] for game in shown(club)["games"]]


def due(club):
    return {row["player"]: row["due"] for row in club.json("accounts")["balances"]}


# Seating by numbers


def test_seating_needs_no_ledger(club):
    rounds = club.json("seating 16 5")["rounds"]
    assert [everyone(tables) for tables in rounds] == [list(range(1, 17))] * 5
    assert repeats(rounds) == 0
    assert not club.path.exists()


def test_seating_tells_its_repeats_and_fill_ins(club):
    plan = club.json("seating 7 2")
    assert (plan["fill_ins"], plan["repeats"], repeats(plan["rounds"])) == ([8], 4, 4)
    assert "4 meetings of two players are repeats" in flat(club.ok("seating 7 2"))


@pytest.mark.parametrize("words", ["2 1", "401 1", "16 0", "16 41", "many 2"])
def test_seating_refuses_other_sizes(club, words):
    club.refused(f"seating {words}")


# Entering


def test_players_come_from_a_list_that_may_grow(club):
    rows = "name,team,id\nAki,Kobe,101\nBen,Kobe,102\nCho,Nara,\n"
    refused(club, f"tournament new cup {club.file('players.csv', rows)} --rounds 2", "looks like a file")
    found(club, players="--players players.csv")
    refused(club, "tournament join cup --players players.csv", "Aki plays in cup already")
    club.file("players.csv", rows + "Dee,Nara,104\n")
    club.ok("tournament join cup --players players.csv", "tournament join cup Cho --id 103")
    club.ok("tournament join cup Ben --team none")
    assert [(row["player"], row["team"], row["id"]) for row in shown(club)["players"]] == [
        ("Aki", "Kobe", "101"),
        ("Ben", None, "102"),
        ("Cho", "Nara", "103"),
        ("Dee", "Nara", "104"),
    ]
    refused(club, "tournament join cup Eve --id 101", "Aki and Eve have the same id")


def test_bad_commands_are_refused_with_the_cause(seated):
    for line, cause in {
        "tournament new CUP --rounds 2": "There is a tournament cup already",
        "tournament new open Aki aki --rounds 2": "named twice",
        "tournament new open --rounds 0": "out of range",
        "tournament new open --rounds 2 --rules tenhou-3p": "tables seat four",
        "tournament new open --rounds 2 --seating random": "not one of the choices",
        "tournament new none --rounds 2": "is not a name",
        "tournament seat cap": "There is no tournament 'cap'",
        "tournament set cup --rounds 3": "changes nothing",
        "tournament set cup --hide-last 4": "out of range",
        "tournament withdraw cup Zed": "is not playing in cup",
        "tournament swap cup aki Aki": "Aki is named twice",
        "tournament swap cup Aki Zed": "does not play in this round",
        "tournament seat cup --again --by-rank": "Nobody has a rank",
        "tournament seat cup --again --fill-in Zed": "need 0 fill-ins",
        "tournament seat cup --again --table Aki,Ben,Cho,Dee": "no seat for Eve, Fay, Gen and Hal",
        "tournament seat cup --again --table Aki,Ben,Cho": "A table seats four",
        "tournament seat cup --again --table Aki,Ben,Cho,Dee --table Eve,Fay,Gen,Aki": "Aki is seated twice",
        "tournament show cup --round 2": "Round 2 of cup has not been seated",
        f"result {FIRST} --tournament cup --round 2": "Round 2 of cup has not been seated",
        f"result {FIRST} --tournament cup --round 0": "0 is out of range for the round",
        f"result {FIRST} --tournament cup --table 3": "Round 1 has no table 3",
        f"result {FIRST} --tournament cup --table 2": "are not a table of round 1",
        f"result {FIRST} --round 1": "Say which tournament",
        result(["Aki", "Ben", "Eve", "Fay"]): "Aki, Ben, Eve and Fay are not a table of round 1 in cup",
        result(["Aki", "Ben", "Cho", "aki"]): "Aki is in two seats",
        "penalty Aki 5 --reason late --tournament cup --round 2": "Round 2 of cup has not been seated",
        "penalty Aki 5 --reason late --tournament cup --round 0": "0 is out of range for the round",
        "standings --tournament cup --round 2": "Round 2 of cup has not been seated",
        "undo": "The last entry is the club's own",
    }.items():
        refused(seated, line, cause)


def test_a_dry_run_shows_the_draw_that_will_be_made(club):
    found(club, players=SIXTEEN)
    preview = seat(club, "--dry-run")
    assert shown(club)["round"] == 0
    assert seat(club) == preview


def test_fill_ins_are_named_kept_and_not_ranked(club):
    found(club, players="Aki Ben Cho Dee Eve Fay")
    tables = seat(club, "--fill-in Zed")
    assert shown(club)["fill_ins"] == ["Zed", "Fill-in 1"]
    assert not any({"Zed", "Fill-in 1"} <= set(table) for table in tables)
    play(club, tables)
    club.ok("members rename 'Fill-in 1' Yui")
    play(club, seat(club))
    assert shown(club)["fill_ins"] == ["Zed", "Yui"]
    assert sorted(points(club)) == sorted(club.points()) == ["Aki", "Ben", "Cho", "Dee", "Eve", "Fay"]
    refused(club, "penalty Zed 5 --reason late --tournament cup", "Zed is not ranked in cup")


def test_a_fill_in_who_joins_is_ranked_from_then_and_may_leave(club):
    found(club, players="Aki Ben Cho")
    play(club, seat(club, "--fill-in Zed"))
    club.ok("tournament join cup Zed")
    seat(club)
    club.ok(result(["Zed", "Aki", "Ben", "Cho"]), "tournament withdraw cup Zed")
    assert everyone(seat(club)) == ["Aki", "Ben", "Cho", "Fill-in 1"]
    assert points(club)["Zed"] == 30


def test_one_who_withdraws_before_playing_is_not_listed(club):
    found(club)
    club.ok("tournament withdraw cup hal", "tournament join cup Ida")
    assert "Hal" not in everyone(seat(club))
    done = club.run("tournament withdraw cup gen")
    assert offered(done.stderr) == ["tournament seat cup --again"]
    assert everyone(seat(club, "--again")) == ["Aki", "Ben", "Cho", "Dee", "Eve", "Fay", "Fill-in 1", "Ida"]
    assert sorted(points(club)) == ["Aki", "Ben", "Cho", "Dee", "Eve", "Fay", "Ida"]
    club.ok("tournament join cup Gen")
    assert everyone(seat(club, "--again")) == ["Aki", "Ben", "Cho", "Dee", "Eve", "Fay", "Gen", "Ida"]


def test_no_new_seating_is_offered_for_the_same_players(seated):
    assert seated.run("tournament join cup Aki --id 7").stderr == ""
    seated.ok("tournament withdraw cup hal")
    assert seated.run("tournament join cup Hal").stderr == ""


def test_one_who_withdraws_keeps_their_points_and_may_come_back(played):
    played.ok("tournament withdraw cup eve", "tournament join cup Eve --team Kobe")
    assert points(played) == AFTER_ONE
    tables = seat(played)
    assert "Eve" not in everyone(tables)
    play(played, tables)
    played.ok("tournament join cup Eve")
    assert everyone(seat(played)) == EIGHT.split()


def test_a_newcomer_takes_a_leavers_place_in_the_plan(club):
    found(club, players=SIXTEEN)
    rounds = [seat(club)]
    play(club, rounds[0])
    planned = seat(club, "--dry-run")
    club.ok("tournament withdraw cup Hal", "tournament join cup Zed")
    rounds.append(seat(club))
    assert rounds[1] == [[player.replace("Hal", "Zed") for player in table] for table in planned]
    rounds.append(seat(club, "--anyway"))
    assert repeats(rounds) == shown(club)["repeats"] == 0


# Seating


def test_seating_twice_is_asked_about(club):
    found(club, "--rounds 2")
    follow(club, "tournament swap cup aki eve", "Round 1 of cup has not been seated", "seat")
    follow(club, "tournament seat cup", "Round 1 is seated already", "--anyway")
    follow(club, "tournament seat cup --by-rank", "All 2 rounds of cup are seated", "--again")
    refused(club, "tournament set cup --rounds 1", "Round 2 of cup is seated already")
    follow(club, "tournament seat cup", "All 2 rounds of cup are seated", "--rounds 3")
    assert everyone(seat(club, "--anyway")) == EIGHT.split()


def test_the_next_round_waits_for_every_table(seated):
    seated.ok(f"result {FIRST} --tournament cup")
    follow(seated, "tournament seat cup --again", "Round 1 has begun", "show")
    follow(seated, "tournament seat cup", "Round 1, table 2 has no result", "show")
    seated.ok("new --tournament cup --table 2", "ron eve 3/30 --from fay")
    follow(seated, "tournament cut cup 4", "table 2 is still playing (game 2)", "show")
    seated.ok("end", "dispute 1 --note 'two han'")
    assert states(seated) == ["finished", "disputed"]
    assert "audit --game 2" in refused(seated, "tournament seat cup", "table 2 is disputed (game 2)")
    seated.ok("ruling 1 --reason 'three han' --game 2")
    assert seated.json("tournament seat cup")["round"] == 2


def test_a_late_result_finds_its_round(seated):
    seated.ok(f"result {FIRST} --tournament cup")
    follow(seated, "tournament seat cup", "Not every table", "--anyway")
    assert "cup, round 1, table 2" in seated.ok(f"result {SECOND} --tournament cup")
    assert points(seated, "--round 1") == AFTER_ONE


def test_by_rank_the_best_four_meet(played):
    assert list(map(sorted, seat(played, "--by-rank"))) == [["Aki", "Ben", "Eve", "Fay"], ["Cho", "Dee", "Gen", "Hal"]]


def test_swiss_seating_is_stored_and_not_moved_by_a_correction(club):
    found(club, "--seating swiss", SIXTEEN)
    first = seat(club)
    play(club, first)
    second = seat(club)
    assert everyone(second) == SIXTEEN.split()
    assert repeats([first, second]) == 0
    turned = result(first[0], (15000, 25000, 35000, 45000)).removesuffix(" --tournament cup")
    club.ok(f"amend result '{turned}' --game 1 --reason misread")
    assert points(club)[first[0][0]] == -30
    assert shown(club)["tables"] == second


def test_seats_are_swapped_only_before_play(seated):
    assert seated.json("tournament swap cup dee eve")["tables"] == [
        ["Aki", "Ben", "Cho", "Eve"],
        ["Dee", "Fay", "Gen", "Hal"],
    ]
    seated.ok("new --tournament cup --table 1")
    refused(seated, "tournament swap cup aki hal", "Table 1 has begun")
    assert seated.json("tournament swap cup dee hal")["tables"][1] == ["Hal", "Fay", "Gen", "Dee"]


# Results


def test_a_result_comes_in_any_order_and_with_chombo(seated):
    seated.ok("result dee=15000 ben=35000 aki=45000 cho=25000 --tournament cup --chombo ben --chombo ben")
    game = seated.json("log")
    assert (game["players"], game["round"], game["table"]) == (["Aki", "Ben", "Cho", "Dee"], 1, 1)
    assert game["points"] == [30, -30, -10, -30]


def test_a_tie_that_goes_by_seat_needs_the_seatings_order(club):
    found(club, "--rules tenhou")
    club.ok(BY_HAND)
    follow(club, "result Ben=30000 Aki=30000 Cho=25000 Dee=15000 --tournament cup", "earlier seat wins a tie", "result")
    assert club.json("log")["places"] == [1, 2, 3, 4]


def test_a_tables_players_are_asked_whether_it_is_that_game(seated):
    follow(
        seated, f"result {FIRST} --rules ema-2025", "These players are table 1 of round 1 in cup", "--tournament cup"
    )
    follow(seated, "new Eve Fay Gen Hal", "These players are table 2", "--tournament none")
    assert states(seated) == ["finished", "waiting"]


def test_a_game_is_moved_into_the_tournament_and_out(seated):
    seated.ok(f"result {FIRST} --tournament none --rules ema-2025", "revise --tournament cup --reason forgot")
    assert points(seated)["Aki"] == 30
    seated.ok("revise --tournament none --reason practice")
    assert states(seated) == ["waiting", "waiting"]
    seated.ok(f"result {FIRST} --tournament cup --again")
    refused(seated, "revise --tournament cup --game 1 --reason oops", "has its game already: game 2")
    refused(seated, "undo --game 1", "has its game already")


def test_one_wrong_player_was_a_substitute_or_changed_seats(seated):
    line = result(["Aki", "Ben", "Cho", "Eve"])
    assert not any("--substitute" in offer for offer in refused(seated, line, "Eve sits at table 2"))
    swap, again, _tables = refused(seated, line, "Eve sits at table 2")
    assert swap == "tournament swap cup Dee Eve"
    seated.ok(swap, again)
    follow(seated, result(["Zed", "Fay", "Gen", "Hal"]), "Zed has no seat in that round", "--substitute Dee=Zed")
    assert points(seated) == {
        "Aki": 30,
        "Ben": 10,
        "Cho": -10,
        "Eve": -30,
        "Dee": -30,
        "Fay": 10,
        "Gen": -10,
        "Hal": -30,
    }
    assert refused(seated, result(["Yui", "Fay", "Gen", "Hal"]), "not a table") == ["tournament show cup"]


def test_a_table_is_played_again_only_once_its_game_is_void(played):
    again = result(["Dee", "Cho", "Ben", "Aki"])
    follow(played, again, "Table 1 of round 1 in cup has its game already: game 1", "log")
    refused(played, "new --tournament cup --table 2", "has its game already: game 2")
    played.ok("void game --game 1 --reason 'wrong sheet'", again)
    assert points(played)["Dee"] == 30
    refused(played, "undo --game 1", "has its game already")


def test_a_sheet_entered_twice_is_not_taken_for_the_same_fours_next_round(club):
    found(club, players="Aki Ben Cho Dee")
    line = f"result {FIRST} --tournament cup"
    seat(club)
    club.ok(line)
    seat(club)
    refused(club, line, "has just these figures already")
    seat(club, "--anyway")
    follow(club, line, "without a game in rounds 2 and 3", "--round 3")
    follow(club, line, "has just these figures already", "--again")
    assert points(club)["Aki"] == 90


# Corrections against the club's checks


def test_a_games_players_stay_its_tables(played):
    follow(played, "reseat Dee=Zed --game 1 --reason typo", "the seating has to agree", "show")
    played.ok("reseat Ben Aki Cho Dee --game 1 --reason 'sat so'", "void game --game 1 --reason x")
    played.ok("void game --game 2 --reason x", "tournament swap cup aki eve")
    refused(played, "undo --game 1", "the seating has to agree")
    played.ok(f"revoke {entry(played, 'seated.1')} --reason back", "undo --game 1", "undo --game 2")
    assert points(played) == AFTER_ONE


def test_what_others_rest_on_is_not_revoked(played):
    first = entry(played, "seated.1")
    refused(played, f"revoke {first} --reason x", "the seating has to agree")
    refused(played, f"revoke {entry(played, 'entered.1')} --reason x", "needs their entry")
    played.refused(f"revoke {entry(played, 'tournament.1')} --reason x")
    seat(played)
    played.ok(f"revoke {entry(played, 'seated.1')} --reason 'too soon'", "tournament withdraw cup Hal")
    played.ok(f"revoke {entry(played, 'withdrawn.1')} --reason 'stays after all'")
    assert shown(played)["round"] == 1
    assert everyone(seat(played)) == EIGHT.split()


def test_members_are_renamed_and_merged_in_the_middle(played):
    refused(played, "members merge Aki Eve", "is seated twice in round 1 of cup")
    played.ok("members rename Aki Akira", "members add Benjamin", "members merge Ben Benjamin")
    tables = seat(played, "--by-rank")
    assert sorted(tables[0]) == ["Akira", "Benjamin", "Eve", "Fay"]
    played.ok(result(["Aki", "Ben", "Eve", "Fay"]))
    assert (points(played)["Akira"], points(played)["Benjamin"]) == (60, 20)
    assert "Akira" in played.ok("tournament show cup --all")


def test_other_rules_settle_the_played_games_again(played):
    line = "tournament set cup --set uma=30,10,-10,-30"
    played.ok("revise --game 2 --set uma=30,10,-10,-30 --reason agreed")
    assert "1 game is settled by these rules too" in follow(played, line, "would change them too", "--reason")
    assert (points(played)["Aki"], points(played)["Eve"]) == (45, 50)
    played.ok(f"{line} --minutes 60")
    refused(played, "tournament set cup --rules tenhou --reason x", "Game 1")
    (table, _other) = seat(played)
    played.ok(result(table))
    assert played.json("log")["points"] == [45, 15, -15, -45]


def test_a_tournament_without_games_is_cancelled_and_its_name_is_free(club):
    club.ok("members add Aki")
    found(club)
    club.ok(BY_HAND, f"result {FIRST} --tournament cup", "penalty Ben 5 --reason late --tournament cup")
    follow(club, "tournament cancel cup --reason trial", "cup has 1 game", "show")
    club.ok("void game --game 1 --reason trial", "tournament cancel cup --reason trial")
    assert club.json("tournament")["tournaments"] == []
    assert "Aki" in club.ok("members")
    assert "Hal" not in club.ok("members")
    found(club, players="Aki Ben Cho Dee")
    seat(club)
    club.ok(f"result {FIRST} --tournament cup")
    assert points(club) == {"Aki": 30, "Ben": 10, "Cho": -10, "Dee": -30}


# Cuts


@pytest.mark.parametrize(
    ("carry", "totals"),
    [
        ("keep", {"Aki": 40, "Fay": 37, "Eve": 5, "Ben": 0}),
        ("halve", {"Fay": 33.5, "Aki": 25, "Ben": -5, "Eve": -12.5}),
        ("reset", {"Fay": 30, "Aki": 10, "Ben": -10, "Eve": -30}),
    ],
)
def test_a_cut_sends_the_best_on_and_they_rank_above_the_rest(played, carry, totals):
    played.ok(f"tournament cut cup 4 --points {carry}")
    assert everyone(seat(played)) == ["Aki", "Ben", "Eve", "Fay"]
    played.ok(result(["Fay", "Aki", "Ben", "Eve"]))
    assert list(points(played).items()) == [*totals.items(), ("Gen", -7), ("Cho", -10), ("Dee", -30), ("Hal", -35)]
    assert points(played, "--round 1") == AFTER_ONE


def test_a_tie_at_the_cut_is_the_organisers_to_decide(played):
    played.ok("penalty Fay 14 --reason late --tournament cup")
    refused(played, "tournament cut cup 4 --with Hal", "Fay and Gen are on -7.0")
    follow(played, "tournament cut cup 4", "Fay and Gen are on -7.0, and 1 of them goes on", "Gen")
    assert everyone(seat(played)) == ["Aki", "Ben", "Eve", "Gen"]


def test_a_cut_is_made_again_when_a_finalist_leaves(played):
    refused(played, "tournament cut cup 6", "6")
    played.ok("tournament withdraw cup Hal", "tournament cut cup 4 --points reset")
    for name in ("Zed", "Gen", "Hal"):
        refused(played, f"tournament join cup {name}", "Nobody joins cup after its cut")
    played.ok("tournament join cup Gen --id 7", "tournament withdraw cup Eve", "tournament cut cup 4 --points halve")
    assert everyone(seat(played)) == ["Aki", "Ben", "Fay", "Gen"]
    assert points(played)["Aki"] == 15


def test_a_cut_that_was_forgotten_comes_before_the_round_that_is_seated(played):
    seat(played)
    follow(played, "tournament cut cup 4", "Round 2 is seated already", "revoke")
    played.ok("tournament set cup --rounds 1")
    follow(played, "tournament cut cup 4", "No round is left", "--rounds 2")
    played.ok("tournament cut cup 4")
    assert everyone(seat(played)) == ["Aki", "Ben", "Eve", "Fay"]


def test_a_correction_reaches_the_points_carried_but_not_who_went_on(played):
    played.ok("tournament cut cup 4 --points halve")
    seat(played)
    played.ok("amend result 'result Aki=45000 Ben=25000 Cho=35000 Dee=15000' --game 1 --reason misread")
    assert list(points(played).items())[:5] == [("Eve", 17.5), ("Aki", 15), ("Fay", 3.5), ("Ben", -5), ("Cho", 10)]


def test_after_a_reset_the_ranks_before_it_seat_the_round(played):
    played.ok("tournament cut cup 8 --points reset")
    assert sorted(seat(played, "--by-rank")[0]) == ["Aki", "Ben", "Eve", "Fay"]


# Penalties, seasons and money


def test_a_penalty_counts_from_its_round(played):
    seat(played)
    follow(played, "penalty aki 5 --reason late", "Aki plays in cup", "--tournament cup")
    played.ok("penalty aki 2 --reason phone --tournament cup --round 1")
    assert (points(played, "--round 1")["Aki"], points(played)["Aki"]) == (28, 23)
    played.ok(f"revoke {entry(played, 'adjustment.1')} --reason appeal", "penalty aki 9 --reason x --tournament none")
    assert (points(played, "--round 1")["Aki"], points(played)["Aki"]) == (30, 25)


def test_games_count_in_a_season_or_as_money_only_if_said(played):
    played.ok("season spring 2025-03-01 2025-05-31", "penalty aki 5 --reason late --tournament cup")
    played.ok("result Aki=40000 Ben=30000 Cho=30000 Dee=20000 --rules ema-2025")
    for counting, in_season, money in (("season", 50, 25), ("money", 25, 50), ("both", 50, 50), ("nothing", 25, 25)):
        played.ok(f"tournament set cup --counts-in {counting}")
        assert played.points("--season spring")["Aki"] == in_season
        assert due(played)["Aki"] == money
        assert played.json("settle")["games"] == {25: 1, 50: 3}[money]
        assert f"Aki is owed {money} points" in played.ok("accounts aki")
    assert (points(played)["Aki"], played.points()["Aki"]) == (25, 50)


def test_a_fill_ins_money_is_the_clubs(club):
    found(club, "--counts-in money", "Aki Ben Cho")
    seat(club, "--fill-in Dee")
    club.ok(f"result {FIRST} --tournament cup")
    assert due(club) == {"Aki": 30, "Ben": 10, "Cho": -10, "(the club)": -30}
    with freeze_time("2025-03-09 12:00:00"):
        club.ok("amend result 'result Aki=15000 Ben=35000 Cho=25000 Dee=45000' --game 1 --reason misread")
        assert due(club) == {"Aki": -30, "Ben": 10, "Cho": -10, "(the club)": 30}
        assert "misread" in club.ok("accounts aki")
        assert "is owed 30" in club.ok("accounts club")


# Paper


def test_seatings_and_score_sheets_print(club):
    found(club, players="Aki Ben Cho 'D&D' Eve Fay Gen Hal")
    refused(club, "tournament print cup round.html", "Round 1 of cup has not been seated")
    seat(club)
    club.ok("tournament print cup round.html", "tournament print cup all.html --all")
    one, every = (club.path.with_name(name).read_text(encoding="utf-8") for name in ("round.html", "all.html"))
    assert (one.count("Signature"), every.count("Signature")) == (2, 6)
    assert "cup, round 3, table 2" in every
    assert "D&amp;D" in one
    club.refused("tournament print cup club.db --force")


def test_a_list_that_is_given_again_does_not_bring_back_one_who_withdrew(played):
    played.ok("tournament withdraw cup Hal")
    assert "Hal has withdrawn" in played.refused("tournament join cup Gen Hal Ida")


def test_a_day_of_tournament_games_says_why_it_has_nothing_to_settle(played):
    (fix,) = offered(played.refused("settle"))
    assert fix == "tournament set cup --counts-in money"
    played.ok(fix, "settle")


def test_final_standings_are_not_exported_while_they_are_hidden(played):
    played.ok(f"tournament set cup --hide-last {shown(played)['rounds']}")
    assert "hidden" in played.refused("export final.csv --tournament cup --table final")


def test_two_spellings_that_are_merged_keep_the_team_and_the_id(club):
    club.ok("tournament new cup Aki Ben Cho --rounds 1", "tournament join cup 'Ned Su' --team Lyon --id 0114")
    club.ok("tournament withdraw cup ned", "tournament join cup ned", "members merge ned 'Ned Su'")
    assert shown(club)["players"][-1] == {"player": "Ned Su", "team": "Lyon", "id": "0114", "playing": True}
    club.ok("tournament join cup 'Ned Su' Ida --team none")
    assert shown(club)["players"][-2] == {"player": "Ned Su", "team": None, "id": "0114", "playing": True}


def test_another_round_does_not_reveal_one_that_is_hidden(played):
    rounds = shown(played)["rounds"]
    played.ok(f"tournament set cup --hide-last {rounds}", f"tournament set cup --rounds {rounds + 1}")
    assert "hidden from round 1" in played.refused("export st.csv --tournament cup --table standings")


def test_a_substitute_has_no_other_seat_in_the_round(seated):
    seated.ok("new --tournament cup --table 1")
    assert "Eve sits at table 2" in seated.refused("substitute aki eve")


def test_a_substitutes_chombo_is_part_of_the_fixed_result(seated):
    seated.ok("new --tournament cup --table 1", "substitute aki Sam", "chombo sam", "end")
    assert seated.json("standings --tournament cup")["imbalance"] == {"absent players' fixed results": -30.0}


@pytest.mark.parametrize("line", ["penalty aki 5 --reason late --tournament cup", "pay aki ben 5 --unit points"])
def test_the_same_entry_a_second_time_is_pointed_out(played, line):
    assert "just the same" not in played.ok("tournament set cup --counts-in money", line)
    before = played.ok("accounts --json").partition('"head"')[0]
    (fix,) = offered(played.ok(line))
    assert played.ok(fix, "accounts --json").partition('"head"')[0] == before


def test_a_mistyped_name_is_offered_as_the_tables_player_first(seated):
    refusal = seated.refused("result Aki=45000 Ben=35000 Cho=25000 Dea=15000 --tournament cup")
    seated.ok(offered(refusal)[0])
    assert seated.json("log --game 1")["players"] == ["Aki", "Ben", "Cho", "Dee"]


def test_a_tables_result_needs_its_figures(seated):
    refusal = Screen(seated, "").enter({"command": "result", "figures": [], "tournament": "cup", "table": 1})
    assert "three or four players" in refusal.reply.text
