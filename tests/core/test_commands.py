"""A command is one value, whether it comes as words or as JSON, and JSON can say nothing that words could not."""

import itertools
import json
from importlib import import_module

import msgspec
import pytest
from freezegun import freeze_time

from ledger.book.book import Book
from ledger.book.upgrades import Paid1, Terms1, stored_kinds
from ledger.club import commands as club_commands
from ledger.club.events import ClubEvent
from ledger.commands import VERBS, WRITING
from ledger.core.decision import DECIDERS
from ledger.core.grammar import line, split
from ledger.core.notation import as_line, as_shell_words, parse, read_command
from ledger.core.refusal import Refusal
from ledger.core.spelling import Reader
from ledger.game import commands, winners
from ledger.game.notation import Paid, Seat
from ledger.money.commands import SettleAccounts
from ledger.screens.access import Keys
from ledger.screens.json_commands import from_json
from ledger.server.app import create_app

TODAY = "2025-01-09"
ODD_NAMES = ["Anna Kurz", "O'Neil", 'The "Boss"', "佐藤", "a,b", "x=y", "#1", "$HOME", "back\\slash", "-Q-"]
GAME_LINES = [
    "new --tournament cup --round 2 --table 3 --fill-in Eve --substitute aki=Sam",
    "result a=1 b=2 c=3 d=4 --chombo a --chombo a --friendly --tournament none",
    "revise --no-friendly --tournament cup --reason forgotten",
    "substitute aki Sam --from-hand S2 --reason ill",
    *(kind.verb.example for kind in VERBS.values()),
    "new Aki Ben Cho --rules tenhou-3p --set honba=1500 --set kiriage=true --date 2025-01-02 --label 'a b' --guest Cho --remember --id abcd-1234",
    "result Aki=50000 Ben=-1000 Cho=25000 Dee=25000 --sticks 1",
    "result Aki=12.5 Ben=-2.525 Cho=30 Dee=-41 --points --unbalanced",
    "result Aki=40000 Ben=30000 Cho=20000 Dee=10000 --again",
    "ron Aki 1/30 Ben pinfu,tanyao --from Dee --riichi Dee,Ben --riichi-tile --paid Aki=1500 --paid Cho:Ben=2000",
    "ron Aki daisangen --from Dee --pao Ben --paid 24000 --paid Ben=24000",
    "tsumo Ben 3/30 --paid 1000/2000",
    "tsumo Aki 3/30 --paid 2000all",
    "draw",
    "draw Aki --nagashi Dee --dead Ben --riichi Ben",
    "undo 3 --reason slip",
    "void 3 --as-of 12 --reason slip",
    "amend S3-2 'draw Aki' --riichi none --reason slip",
    "amend 2 --add-riichi Aki --remove-riichi Ben --reason slip",
    "amend 2 --riichi none --reason slip",
    "amend 2 'ron Aki 1/30 --from Dee --paid none --pao none' --reason slip",
    "count Aki=24000 Ben=25000 Cho=25000 Dee=25000 --sticks 1",
    "amend result 'result Aki=40000 Ben=30000 Cho=20000 Dee=10000' --reason slip",
    "insert E2 'transfer 1000 --to Ben' --reason slip",
    "insert 2 'resume S1-0 --dealer Ben --honba 0 --sticks 0 --reason paper' --reason slip",
    "void game --reason='--see the note'",
    "reseat Aki=Eve --reason slip",
    "revise --label '' --guest none --reason slip",
    "ruling count --reason slip",
    "ruling result --reason unknown",
    "result Aki=41200 Ben=32300 Cho=20000 Dee=6000 --penalty Aki=20 --penalty Ben=2.5 --unbalanced",
    "ruling E1 --repay --reason slip",
    "ruling 1 --reason slip",
]
CLUB_LINES = [
    "revoke club.5 6 --reason slip",
    "penalty ben 0.5 --reason late --date 2025-01-02 --seats 3",
    "terms --rate 0.125 --chip-value 100 --yakitori 0 --bust-bonus 10",
    "settle --date 2025-01-02 --chips aki=3,ben=-3 --cost aki=12.5 --paid",
    "pay club aki 0.001 --date 2025-01-02",
    "pay ben aki 500 --unit yen",
    "bonus ben 2 --reason came --standings-only",
    "settle --cost aki=100 --cost aki=50",
    "season spring --guests --min-games 0",
    "members guest dee --until 2025-01-02",
    "penalty ben 20 --reason late --tournament cup --round 2",
    "penalty ben 20 --reason late --tournament none",
]
TOURNAMENT_LINES = [
    "tournament set cup --rounds 4 --seating swiss --set kiriage=true --minutes 90 --more-hands 0 --reason agreed",
    "tournament set cup --counts-in both --hide-last 0",
    "tournament join cup Ida --id 0409",
    "tournament seat cup --table a,b,c,d --table e,f,g,h --fill-in h --again --anyway",
    "tournament cut cup 8 --with aki --anyway",
    "tournament timer cup pause",
]


LINES = GAME_LINES + CLUB_LINES + TOURNAMENT_LINES


def read(typed):
    words = split(typed)
    if " ".join(words[:2]) in VERBS:
        words[:2] = [" ".join(words[:2])]
    return read_command(parse(words, VERBS), Reader(TODAY, ODD_NAMES.__contains__))


@pytest.mark.parametrize("typed", LINES)
def test_a_command_comes_back_from_its_words_and_its_json(typed):
    command = read(typed)
    assert read(as_line(command)) == command
    assert from_json(msgspec.json.encode(command)) == command


@pytest.fixture
def executed(club, monkeypatch):
    """Gives the commands that the shell makes of some words."""

    class Caught(Exception):
        pass

    def catch(_book, *given, **_options):
        raise Caught(*given)

    def run(words):
        with freeze_time(f"{TODAY} 21:00"), pytest.raises(Caught) as caught:
            club.run(words)
        return list(caught.value.args)

    club.ok("members add Aki")
    monkeypatch.setattr(Book, "execute", catch)
    return run


@pytest.mark.parametrize("typed", LINES)
def test_the_shell_reads_a_line_as_a_scoresheet_does(executed, typed):
    assert executed(typed) == [read(typed)]


def test_setting_the_rules_is_the_same_in_words_and_json(club):
    command = club_commands.SetRules("m-league", ("honba=1500",))
    assert as_line(command) == "rules m-league --set honba=1500 --default"
    assert from_json(msgspec.json.encode(command)) == command
    club.ok(as_shell_words(command))


@pytest.mark.parametrize(
    ("command", "words"),
    [
        (SettleAccounts(chat=True), "accounts --chat"),
        (SettleAccounts("Aki", TODAY, TODAY, paid=True), f"accounts Aki --from {TODAY} --to {TODAY} --paid"),
    ],
)
def test_settling_the_accounts_is_the_same_in_words_and_json(executed, command, words):
    assert as_line(command) == words
    assert from_json(msgspec.json.encode(command)) == command
    assert executed(words) == [command]


def test_no_kind_of_command_is_left_out():
    assert {type(read(typed)) for typed in LINES} | {club_commands.SetRules, SettleAccounts} == set(WRITING)


def test_every_command_has_a_decision():
    for subject in ("club", "money", "tournament"):
        import_module(f"ledger.{subject}.decisions")
    assert [
        kind for kind in WRITING if kind not in DECIDERS and not issubclass(kind, commands.Start | commands.InGame)
    ] == []


def test_every_event_of_the_club_has_its_words():
    kinds = set(stored_kinds(ClubEvent)) - {Paid1, Terms1}  # which become others when they are read
    assert len(kinds) > 20
    assert [kind for kind in kinds if kind.describe is ClubEvent.describe] == []


@pytest.mark.parametrize("name", ODD_NAMES)
def test_an_odd_name_comes_back_from_any_field(name):
    ron = commands.Ron((winners.Win(name, "3/30"),), name, pao=name, paid=(Paid(3900, name),), riichi=(name,))
    for command in [
        commands.New((name, "Ben", "Cho"), guests=(name,), label=name),
        commands.Result(((name, 35000), ("Ben", 35000), ("Cho", 35000))),
        commands.Draw((name,), (name,), (name,)),
        commands.Reseat((Seat(name, really=name),), name),
        commands.Amend(1, ron, name),
    ]:
        assert read(as_line(command)) == command
        assert read(line(as_shell_words(command))) == command


@pytest.mark.parametrize(
    "data",
    [
        b"",
        b"[]",
        b"{}",
        b"\xff",
        b'{"command":"fly"}',
        b'{"command":"end","x":1}',
        b'{"command":"show","view":"games"}',
    ],
)
def test_what_is_no_command_is_refused(data):
    with pytest.raises(Refusal, match="not a command"):
        from_json(data)


HUGE = [10**13, -(10**13), 2**63, 10**30]
BAD_DATES = ["2025-02-30", "9.1.2025", "today", "0001-01-01", "2025-01-09\n", " "]
BAD_EVENINGS = [*BAD_DATES, "2199-01-01"]
BAD_NOTES = ["a\x00b", "a\nb", "\x1b[2J", "\u202eabc", "x" * 501]
BAD_REASONS = ["", "  ", *BAD_NOTES]
BAD_NAMES = ["", " ", "\u200e", "--help", "a\x00b", "\x1b[2J", "x" * 41]
BAD_HANDS = [0, -1, 99, *HUGE, {"wind": "E", "number": 0}, {"wind": "E", "number": 1, "honba": -1}]
BAD_POINTS = [-1000, 1050, 1000.5, "1000", *HUGE]
WIN = {"player": "Ben", "value": "3/30"}
DRAW = {"command": "draw"}


def scored(first):
    return [["Aki", first], ["Ben", 25000], ["Cho", 25000], ["Dee", 25000]]


UNEVEN = [["Aki", 25050], ["Ben", 24950], ["Cho", 25000], ["Dee", 25000]]
BAD_SCORES = [UNEVEN, scored(25000)[:2], [*scored(25000), ["Aki", 0]], *map(scored, HUGE)]
BAD_TABLES = [[], ["Eve", "Fay"], ["Eve", "Fay", "Gus", "Hal", "Ida"], *([name, "Fay", "Gus"] for name in BAD_NAMES)]

# A command that is accepted, and for its fields, values that each make it one to refuse.
SPOILT = [
    ({"command": "new", "players": ["Eve", "Fay", "Gus"]}, {"players": BAD_TABLES, "date": BAD_EVENINGS, "label": BAD_NOTES, "guests": [[""], ["Zed"]], "rules": ["", "\x00", "club.toml"], "settings": [[""], ["honba=-1"], ["honba=" + "9" * 30]], "id": ["abcd-1234"]}),
    ({"command": "result", "figures": scored(25000)}, {"figures": [[], *BAD_SCORES], "sticks": [-1, *HUGE], "again": ["yes", 1], "date": BAD_EVENINGS}),
    ({"command": "result", "figures": scored(1), "points": True, "unbalanced": True}, {"figures": [[], *map(scored, HUGE)], "sticks": [1]}),
    ({"command": "riichi", "game": 2, "players": ["Ben"]}, {"players": [[], [""], ["Ben", "Ben"], ["\x00"]], "game": [0, -1, 3, *HUGE]}),
    ({"command": "ron", "game": 2, "wins": [WIN], "discarder": "Cho"}, {"wins": [[], [WIN, WIN], [WIN | {"player": ""}], *([WIN | {"value": value}] for value in [*BAD_REASONS, "9" * 30])], "discarder": ["", "Ben"], "riichi": [[""]], "paid": [*([{"type": "points", "points": points}] for points in BAD_POINTS)]}),
    ({"command": "tsumo", "game": 2, "win": WIN | {"player": "Cho"}, "paid": [{"type": "call", "each": 1000, "dealer": 2000}]}, {"win": [WIN | {"player": ""}], "paid": [[{"type": "call", "each": points, "dealer": 2000}] for points in BAD_POINTS]}),
    ({"command": "draw", "game": 2}, {"tenpai": [[""], ["Ben", "Ben"]], "nagashi": [[""]], "dead": [[""]]}),
    ({"command": "abort", "game": 2, "kind": "four-winds"}, {"kind": ["", "rain"]}),
    ({"command": "chombo", "game": 2, "player": "Ben"}, {"player": BAD_NAMES}),
    ({"command": "count", "game": 2, "trays": scored(25000)}, {"trays": [[], *BAD_SCORES]}),
    ({"command": "transfer", "game": 2, "points": 1000, "payer": "Ben", "reason": "late"}, {"points": [0, *BAD_POINTS], "payer": [""], "payee": ["Ben"], "reason": BAD_REASONS}),
    ({"command": "resume", "game": 2, "honba": 1, "reason": "paper"}, {"honba": [-1, None, *HUGE], "sticks": [-1, *HUGE], "scores": [UNEVEN, *map(scored, HUGE)], "position": [{"wind": "E", "number": 0}, {"wind": "E", "number": 5}], "reason": BAD_REASONS}),
    ({"command": "dispute", "game": 2, "hand": 1, "note": "fu"}, {"hand": BAD_HANDS, "note": BAD_REASONS}),
    ({"command": "undo", "game": 2}, {"target": [0, -1, 3, *HUGE], "reason": BAD_NOTES}),
    ({"command": "amend", "game": 2, "hand": 1, "entry": DRAW, "reason": "slip"}, {"hand": BAD_HANDS, "entry": [{"command": "end"}], "reason": BAD_REASONS}),
    ({"command": "insert", "game": 2, "hand": 1, "entry": DRAW, "reason": "slip"}, {"hand": BAD_HANDS, "reason": BAD_REASONS}),
    ({"command": "void-hand", "game": 2, "hand": 1, "reason": "slip"}, {"hand": BAD_HANDS, "reason": BAD_REASONS}),
    ({"command": "void-game", "game": 2, "reason": "slip"}, {"reason": BAD_REASONS}),
    ({"command": "reseat", "game": 2, "seats": [{"player": "Ben", "really": "Eve"}], "reason": "slip"}, {"seats": [[], [{"player": "", "really": "Eve"}], *([{"player": "Ben", "really": name}] for name in BAD_NAMES)], "reason": BAD_REASONS}),
    ({"command": "revise", "game": 2, "label": "final", "reason": "slip"}, {"date": BAD_EVENINGS, "label": BAD_NOTES, "guests": [[""]], "reason": BAD_REASONS}),
    ({"command": "set-rules"}, {"game": [0, -1, *HUGE], "rules": ["", "club.toml"]}),
    ({"command": "add-members", "names": ["Eve"]}, {"names": [[], [f"N{number}" for number in range(501)], *([name] for name in BAD_NAMES)]}),
    ({"command": "add-alias", "member": "Aki", "alias": "Akira"}, {"member": BAD_NAMES, "alias": BAD_NAMES}),
    ({"command": "rename-member", "member": "Aki", "name": "Akira"}, {"member": BAD_NAMES, "name": BAD_NAMES}),
    ({"command": "merge-members", "member": "Zoe", "into": "Aki"}, {"member": BAD_NAMES, "into": BAD_NAMES}),
    ({"command": "name-season", "name": "winter", "first": "2025-01-01", "last": "2025-02-28"}, {"name": BAD_NAMES, "first": [*BAD_DATES, "2025-03-01"], "last": BAD_DATES}),
    ({"command": "bonus", "player": "Aki", "points": 5000, "reason": "tidy"}, {"player": BAD_NAMES, "points": [0, -5000, *HUGE], "date": BAD_EVENINGS, "seats": [5], "standings_only": ["yes", 1], "reason": BAD_REASONS}),
    ({"command": "revoke", "entries": [1], "reason": "left"}, {"entries": [[], *([number] for number in (0, -1, *HUGE))], "reason": BAD_REASONS}),
    ({"command": "set-terms", "rate": 1000}, {"round": [0, -1, *HUGE], "unit": BAD_NOTES, **{key: [-1, *HUGE] for key in ("rate", "chip_value", "yakitori", "bust_bonus")}}),
    ({"command": "settle", "chip_value": 1000}, {"date": BAD_EVENINGS, "chips": [[["", 1], ["Ben", -1]], *([["Aki", n], ["Ben", -n]] for n in HUGE)], "costs": [[["", 1000]], *([["Aki", n]] for n in [-1, *HUGE])]}),
    ({"command": "pay", "payer": "Ben", "payee": "Aki", "amount": 5000}, {"payer": [*BAD_NAMES, "Aki"], "amount": [0, -1, *HUGE], "date": BAD_EVENINGS, "unit": ["yen", *BAD_NOTES]}),
    ({"command": "settle-accounts", "last": "2190-01-01", "paid": True}, {"first": [*BAD_DATES, "2191-01-01"], "last": BAD_DATES, "player": BAD_NAMES}),
]  # fmt: skip


@pytest.mark.parametrize(("sound", "spoilers"), SPOILT, ids=[sound["command"] for sound, _spoilers in SPOILT])
def test_a_bad_value_in_json_is_refused_and_never_stored(club, sound, spoilers):
    club.ok("members add Zoe", "result Aki=40000 Ben=30000 Cho=20000 Dee=10000", "new Aki Ben Cho Dee", "draw")
    page, before = create_app(club.path, "Kim", Keys("keep", "watch")).test_client(), club.path.read_bytes()
    page.environ_base["HTTP_AUTHORIZATION"] = "Bearer keep"
    seen = page.get("/api/screen?route=game/2").json["seen"]

    ids = itertools.count()

    def status(command):
        entry = {"id": f"entry-{next(ids):04}", "seen": seen, "commands": [command]}
        reply = page.post("/api/entries", data=json.dumps(entry), mimetype="application/json")
        return reply.status_code

    not_refused = []
    for field, values in spoilers.items():
        for value in values:
            answer = status(sound | {field: value})
            if answer != 422 or club.path.read_bytes() != before:
                not_refused.append((field, value, answer))
                club.path.write_bytes(before)
    assert not_refused == []
    assert status(sound) == 200
    club.ok("verify")
