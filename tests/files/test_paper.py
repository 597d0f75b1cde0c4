"""A paper score sheet comes in as one game, in whatever way it was kept."""

import pytest

from tests.support.club import flat, offered
from tests.support.spreadsheets import imported

NAMES = "Aki,Ben,Cho,Dee"
ROUNDS = ["E1", "E2", "E2-1", "E2-2"]
SCORES = ["25000,37000,13000,25000", "25500,38500,11500,23500", "19400,58800,5400,16400", "19400,58800,2200,19600"]
CHANGES = ["0,12000,-12000,0", "500,1500,-1500,-1500", "-6100,20300,-6100,-7100", "0,0,-3200,3200"]
HANDS = ["ron Ben 12000 --from Cho", "draw Aki Ben", "tsumo Ben 6000all", "ron Dee 2600 --from Cho"]
POINTS = {"Ben": 68.8, "Dee": -0.4, "Aki": -20.6, "Cho": -47.8}
START = "25000,25000,25000,25000"


def sheet(header, *columns, above=(), under=()):
    return "\n".join([header, *above, *map(",".join, zip(*columns, strict=True)), *under])


def hundreds(rows):
    return [",".join(str(int(figure) // 100) for figure in row.split(",")) for row in rows]


def blanks(rows):
    return [",".join(figure if figure != "0" else "" for figure in row.split(",")) for row in rows]


LAYOUTS = {
    "rounds": sheet(f"Round,{NAMES}", ROUNDS, SCORES),
    "bare": sheet(NAMES, SCORES),
    "numbered": sheet(f"Runde,{NAMES}", "1234", SCORES),
    "changes": sheet(f"Round,{NAMES}", ROUNDS, CHANGES, under=["Total,-5600,33800,-22800,-5400"]),
    "bare changes with blanks": sheet(NAMES, blanks(CHANGES)),
    "hundreds": sheet(NAMES, hundreds(SCORES)),
    "changes in hundreds": sheet(f"Hand,{NAMES}", "1234", hundreds(CHANGES), above=["Start,250,250,250,250"]),
    "japanese": sheet(f"局,{NAMES},供託", ["東1局", "東二局", "東2局1本場", "東2局 2本場"], SCORES, "0100"),
    "wind, round and honba": sheet(f"場,局,本場,{NAMES}", ["東,1,0", ",2,0", ",2,1", ",2,2"], SCORES),
    "a starting row": sheet(f"Round,{NAMES}", ROUNDS, SCORES, above=[f",{START}"]),
    "a bare starting row": sheet(NAMES, SCORES, above=[START]),
    "scores as each round began": sheet(f"Round,{NAMES}", [*ROUNDS, "Final"], [START, *SCORES]),
    "points under it": sheet(f"Round,{NAMES}", ROUNDS, SCORES, under=[f"Final,{SCORES[-1]}", "Points,-20.6,68.8,-47.8,-0.4", "Place,3,1,4,2"]),
    "points beside it": sheet(f"Round,{NAMES},{NAMES}", ROUNDS, SCORES, ["", "", "", "-20.6,68.8,-47.8,-0.4"]),
    "changes beside scores": sheet("Round,Aki +/-,Ben +/-,Cho +/-,Dee +/-,Aki score,Ben score,Cho score,Dee score", ROUNDS, CHANGES, SCORES),
    "a column for each hand": "\n".join(map(",".join, zip(*(line.split(",") for line in sheet(f"Name,{NAMES}", ROUNDS, SCORES).split("\n")), strict=True))),
    "a printed form": sheet(f"Round,{NAMES}", ["E1", "E1-1", *ROUNDS[1:], "E3", "E4"], [SCORES[0], "", *SCORES[1:], "", ""]),
    "sticks on the table": sheet(f"Round,{NAMES},Pot", ROUNDS, SCORES, ["", "1", "", ""]),
    "deals by number": sheet(f"Round,{NAMES}", "1222", CHANGES),
    "a name over its change and its score": sheet("Round,Aki,,Ben,,Cho,,Dee,", ROUNDS, [",".join(map(",".join, zip(one.split(","), other.split(","), strict=True))) for one, other in zip(blanks(CHANGES), SCORES, strict=True)]),
    "winds with the names": sheet("Round,Aki (E),Ben (S),Cho (W),Dee (N)", ROUNDS, SCORES),
}  # fmt: skip


@pytest.mark.parametrize("layout", LAYOUTS)
def test_one_game_in_each_layout(club, layout):
    imported(club, LAYOUTS[layout])
    (game,) = club.games()
    assert ([hand["entry"] for hand in game["hands"]], club.points()) == (HANDS, POINTS)
    club.ok("audit", "verify")


@pytest.mark.parametrize(
    "content",
    [
        sheet(f"Game,{NAMES}", "11112222", SCORES * 2),
        sheet(f"Round,{NAMES}", ROUNDS * 2, CHANGES * 2),
        sheet(f"Hand,{NAMES}", "12341234", SCORES * 2),
        sheet(NAMES, [START, *SCORES] * 2),
        sheet(NAMES, SCORES * 2),
        sheet(f"Date,{NAMES}", ["2025-01-02", "", "", "", "2025-01-09", "", "", ""], CHANGES * 2),
    ],
)
def test_two_games(club, content):
    imported(club, content)
    assert [[hand["entry"] for hand in game["hands"]] for game in club.games()] == [HANDS] * 2


@pytest.mark.parametrize("last", [["E2,25500,39500,11500,23500"], [f"E2,{SCORES[1]}", "End,25500,39500,11500,23500"]])
def test_the_leftover_sticks_may_be_in_the_last_row(club, last):
    imported(club, sheet(f"Round,{NAMES}", ROUNDS[:1], SCORES[:1], under=last))
    assert (len(club.json("log")["hands"]), club.scores()) == (2, [25500, 39500, 11500, 23500])
    club.ok("audit")


def test_names_with_numbers_are_no_games(club):
    imported(club, LAYOUTS["rounds"].replace(NAMES, "Player31,Player18,Player43,Player34"))
    assert club.json("log")["hands"][0]["entry"] == "ron Player18 12000 --from Player43"


def test_each_game_may_have_its_own_header(club):
    imported(club, f"{LAYOUTS['rounds']}\n\n" + sheet("Round,Ben,Aki,Eve,Cho", ROUNDS, SCORES))
    assert [game["players"] for game in club.games()] == [NAMES.split(","), ["Ben", "Aki", "Eve", "Cho"]]
    club.ok("audit --all")


@pytest.mark.parametrize(
    ("content", "hands"),
    [
        (sheet(NAMES, ["-1000,-1000,3000,-1000", "500,-1500,1500,-1500", "2600,-1600,0,0", "0,0,-8000,8000"]), [4]),
        (sheet(f"Round,{NAMES}", ["E1", "E2", "E3"], ["0,8000,-8000,0", "0,0,8000,-8000", "0,-2000,0,2000"]), [3]),
        (sheet(f"Round,{NAMES}", ["E1", "E1"], ["73000,-23000,25000,25000", "17000,25000,33000,25000"]), []),
        (sheet(NAMES, [*SCORES, SCORES[-1], *SCORES]), [4, 4]),
        ("Round,Aki,Ben,Cho,Pot\nE1,35000,47000,23000,0\nE2,34000,48000,22000,1000", [2]),
    ],
    ids=[
        "a win that takes one stick",
        "a player who never pays",
        "one hand each",
        "a closing row",
        "three and the pot",
    ],
)
def test_no_row_or_player_is_lost_or_added(club, content, hands):
    club.run(f"import {club.file('p.csv', content)}")
    assert [len(game["hands"]) for game in (club.games() if club.path.exists() else ())] == hands


@pytest.mark.parametrize("rows", [["30,10,-10,-30", "10,-30,30,-10"], ["15,5,-5,-15", "-5,15,-15,5"]])
def test_round_points_are_no_hands(club, rows):
    imported(club, sheet(NAMES, rows))
    assert [game["hands"] for game in club.games()] == [[], []]


def test_a_row_of_uma_is_no_result(club):
    content = sheet(f"Round,{NAMES}", ROUNDS, SCORES, under=["Uma,-10,30,-30,10"])
    assert "--set uma=30,10,-10,-30" in flat(club.refused(f"import {club.file('p.csv', content)}"))


def test_the_sheets_own_points_give_its_uma(club):
    content = sheet(f"Round,{NAMES}", ROUNDS, SCORES, under=["pt,-20.6,78.8,-57.8,-0.4"])
    assert "taken from the sheet's own points" in flat(imported(club, content))
    assert club.points() == {"Ben": 78.8, "Dee": -0.4, "Aki": -20.6, "Cho": -57.8}


def test_points_that_no_rules_give_are_refused(club):
    content = sheet(f"Round,{NAMES}", ROUNDS, SCORES, under=["pt,-20.6,73.1,-52.1,-0.4"])
    assert "--rules" in club.refused(f"import {club.file('p.csv', content)}")


def test_another_start_is_refused_with_its_option(club):
    content = f"Round,{NAMES}\nE1,30000,42000,18000,30000\nE2,30500,43500,16500,28500"
    assert "--set start=30000" in flat(club.refused(f"import {club.file('p.csv', content)}"))


def test_the_payments_show_the_seats(club):
    rows = ["E1,23000,21000,33000,23000", "E2,22000,20000,31000,27000", "E3,30000,18000,29000,23000"]
    imported(club, "\n".join(["Round,Dee,Aki,Ben,Cho", *rows]))
    assert club.json("log")["players"] == ["Aki", "Ben", "Cho", "Dee"]


def slipped(*rows):
    return sheet(f"Round,{NAMES}", ROUNDS, [*SCORES[:2], *rows])


SLIPS = {
    "miscopied": (slipped("19400,58800,4500,16400", SCORES[3]), "Cho's 5400 was written as 4500", []),
    "carried on": (slipped("19400,58700,5400,16400", "19400,58700,2200,19600"), "Ben's 58800 was written as 58700", []),
    "a wrong payment": (slipped("19500,58500,5500,16500", "19500,58500,2300,19700"), "without the honba", ["Aki", "Cho", "Dee"]),
}  # fmt: skip


@pytest.mark.parametrize("slip", SLIPS)
def test_a_wrong_row_comes_in_open_and_its_fix_gives_the_true_game(club, slip):
    content, words, debtors = SLIPS[slip]
    assert "open: line 4" in flat(imported(club, content))
    (fix, *_others) = club.json("audit", exits=1)["causes"][0]["fixes"]
    assert (words in fix["text"], fix["row"]) == (True, [19400, 58800, 5400, 16400])
    assert fix["owed"] == [{"from": player, "to": "Ben", "amount": 100} for player in debtors]
    club.ok(*fix["lines"], *["ruling 3 --repay --reason agreed"] * bool(debtors), "audit", "verify")
    assert club.points() == POINTS


@pytest.mark.parametrize("slip", SLIPS)
@pytest.mark.parametrize("file", ["copy.sheet", "copy.jsonl"])
def test_an_open_row_and_its_ruling_survive_an_export(club, slip, file):
    imported(club, SLIPS[slip][0])
    for exits in (1, 0):
        other = club.beside(f"other{exits}.db")
        club.ok(f"export {file} --all --force")
        other.ok(f"import {file}")
        assert (other.games(), other.json("audit", exits=exits)["findings"]) == (
            club.games(),
            club.json("audit", exits=exits)["findings"],
        )
        club.run("ruling 3 --stands --reason lost")


def test_settling_waits_for_a_row_that_does_not_add_up(club):
    imported(club, SLIPS["carried on"][0])
    club.ok("terms --rate 100")
    assert "no hand gives the row" in flat(club.refused("settle"))


def test_asking_leads_to_the_wrong_payment(club):
    imported(club, SLIPS["a wrong payment"][0])
    asked = club.run("audit --ask", input="y\ny\ny\n").output
    assert "Aki owes Ben 100" in flat(asked)
    assert any("--repay" in line for line in offered(asked))


def test_a_chombo_after_uma_is_asked_about(club):
    content = sheet(
        f"Round,{NAMES}", ["E1", "E2", "E2"], [SCORES[0], SCORES[0], SCORES[1]], under=[f"E2-1,{SCORES[2]}"]
    )
    imported(club, content, "--rules m-league")
    fixes = club.json("audit", exits=1)["causes"][0]["fixes"]
    assert sorted(fix["lines"][0].split('"')[1].split()[1] for fix in fixes) == NAMES.split(",")


def test_the_same_sheet_again_adds_nothing(club):
    imported(club, SLIPS["miscopied"][0])
    club.ok(offered(club.run("audit").output)[0])
    imported(club, SLIPS["miscopied"][0])
    assert (len(club.games()), club.points()) == (1, POINTS)


def test_a_mistyped_sheet_is_voided_and_imported_again(club):
    imported(club, SLIPS["miscopied"][0])
    assert "void" in club.ok("void game --reason mistyped", "audit")
    imported(club, LAYOUTS["rounds"])
    assert club.points() == POINTS
    club.ok("audit --all", "settle")


def test_whole_games_under_names_like_rounds_are_not_taken_for_hands(club):
    content = f"Season,{NAMES}\nS1,41200,32300,20000,6500\nS2,12100,18800,23300,45800\nS3,30100,9900,35500,24500"
    assert "--per-game" in club.refused(f"import {club.file('r.csv', content)}")
    club.ok("import r.csv --per-game")
    assert len(club.games()) == 3


def test_results_in_whole_thousands_are_games_though_three_columns_look_like_hands(club):
    imported(club, sheet(NAMES, ["10000,30000,7000,53000", "-1000,56000,22000,23000"]))
    assert [game["scores"] for game in club.games()] == [[10000, 30000, 7000, 53000], [-1000, 56000, 22000, 23000]]


def test_results_that_are_each_like_a_first_hand_are_never_one_game(club):
    rows = sheet(NAMES, ["15000,7000,51000,27000", "20000,36000,22000,22000", "6000,22000,9000,63000"])
    assert "--per-game" in club.refused(f"import {club.file('results', rows)}")
    imported(club, rows, "--per-game --set ties=split")
    assert len(club.games()) == 3


def test_a_tsumo_on_a_third_players_riichi_is_a_hand(club):
    imported(club, sheet(NAMES, ["24300,27500,24600,23600", "23300,25500,28600,22600"]))
    (game,) = club.games()
    assert game["scores"] == [23300, 25500, 28600, 22600]


def test_two_rows_of_which_one_is_like_a_hand_are_asked_about(club):
    rows = sheet(NAMES, ["26000,19100,29900,25000", "31100,17400,28200,23300"])  # a double ron, and a tsumo
    assert "--per-game or --per-hand" in flat(club.refused(f"import {club.file('results', rows)}"))
    imported(club, rows, "--per-hand")
    (game,) = club.games()
    assert game["scores"] == [31100, 17400, 28200, 23300]


def test_sticks_under_any_header_are_no_fourth_player(club):
    rows = ["36000,36000,33000,0", "33800,39200,32000,0", "33800,64200,7000,0", "33800,64200,6000,1000"]
    imported(club, sheet("Aki,Ben,Cho,Left", rows))
    assert [game["players"] for game in club.games()] == [["Aki", "Ben", "Cho"]]


def test_two_round_results_that_are_a_hand_apart_are_not_taken_for_one_game(club):
    rows = sheet(NAMES, ["20000,45000,20000,15000", "30000,45000,20000,5000"])
    assert "--per-game or --per-hand" in flat(club.refused(f"import {club.file('results', rows)}"))
    imported(club, rows, "--per-game --set ties=split")
    assert [game["scores"] for game in club.games()] == [[20000, 45000, 20000, 15000], [30000, 45000, 20000, 5000]]
