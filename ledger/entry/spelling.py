"""Events as the words that enter them, for the history and for scoresheets."""

import re
from collections.abc import Iterable, Sequence

from ledger.figures import decimal
from ledger.game.effective import Effective, effective
from ledger.game.events import (
    Abort,
    Amend,
    Award,
    Chombo,
    Count,
    Dispute,
    Draw,
    Entry,
    Final,
    Insert,
    Numbered,
    Outcome,
    Resume,
    Revise,
    Riichi,
    Ron,
    Ruling,
    Start,
    Tsumo,
    Undo,
    Void,
    VoidGame,
)
from ledger.game.state import round_name
from ledger.rules.presets import as_settings


def line(words: Iterable[str]) -> str:
    """Words joined so that a shell, the prompt and a scoresheet all split them back."""
    return " ".join(map(_quote, words))


def spell(events: Sequence[Numbered], number: int) -> list[str]:
    """An event as it was entered, with hands numbered as they were then."""
    event = events[number - 1]
    match event:
        case Start():
            verb = ["result", *_final(event.final)] if event.final else ["new", *event.players]
            return verb + _heading(event)
        case Riichi() | Ron() | Tsumo() | Draw() | Abort() | Chombo():
            return spell_entry(event, 0)
        case Undo():
            return ["undo", str(event.target), *_option("reason", event.reason)]
        case VoidGame():
            return ["void", "game", "--reason", event.reason]
    then = effective(events[: number - 1])
    seats = then.start.rules.seats
    match event:
        case Amend():
            cleared = ["--riichi", "none"] if event.new_riichi and not event.outcome.riichi else []
            words = ["amend", _hand(then, event.hand), line(spell_entry(event.outcome, seats) + cleared)]
        case Insert():
            words = ["insert", str(_hands_until(then, event.after) + 1), line(spell_entry(event.entry, seats))]
        case Void():
            words = ["void", _hand(then, event.hand)]
        case Revise():
            words = _revise(event)
        case Ruling():
            words = [
                "ruling",
                _hand(then, event.hand),
                *(["--repay" if event.repay else "--stands"] * bool(event.owed)),
            ]
        case Dispute():
            return ["dispute", _hand(then, event.hand), "--note", event.reason]
        case _:
            return spell_entry(event, seats)
    return [*words, "--reason", event.reason]


def spell_entry(entry: Entry, seats: int) -> list[str]:
    match entry:
        case Riichi():
            return ["riichi", *entry.players]
        case Ron():
            words = [
                "ron",
                *(word for win in entry.wins for word in (win.player, win.value)),
                "--from",
                entry.discarder,
            ]
            words += ["--riichi-tile"] * entry.riichi_tile + _liability_and_paid(entry, len(entry.wins))
        case Tsumo():
            words = ["tsumo", entry.win.player, entry.win.value, *_liability_and_paid(entry, 1)]
        case Draw():
            words = ["draw", *entry.tenpai, *_option("nagashi", *entry.nagashi), *_option("dead", *entry.dead)]
        case Abort():
            words = ["abort", entry.kind]
        case Chombo():
            words = ["chombo", entry.player]
        case Count():
            return ["count", *_pairs(entry.trays)]
        case Award():
            sides = _option("from", entry.payment.payer) + _option("to", entry.payment.payee)
            return ["transfer", str(entry.payment.points), *sides, "--reason", entry.reason]
        case Resume():
            words = ["resume", *([] if entry.deal is None else [round_name(entry.deal, seats)]), *_pairs(entry.scores)]
            words += _option("dealer", entry.dealer) + _option("honba", entry.honba) + _option("sticks", entry.sticks)
            return [*words, "--reason", entry.reason]
        case _:
            return [entry.tag().partition(".")[0]]
    return words + _option("riichi", *entry.riichi)


def _quote(word: str) -> str:
    if re.fullmatch(r"[\w@%+=:,./∀-]+", word):
        return word
    return "'" + word.replace("'", "'\"'\"'") + "'" if re.search(r'["$`\\!“”]', word) else f'"{word}"'


def _option(name: str, *values: object) -> list[str]:
    return [word for value in values if value not in ("", None) for word in (f"--{name}", str(value))]


def _pairs(figures: Iterable[tuple[str, object]]) -> list[str]:
    return [f"{player}={figure}" for player, figure in figures]


def _liability_and_paid(entry: Ron | Tsumo, winners: int) -> list[str]:
    paid = ((f"{p.payer}:{p.payee}" if winners > 1 else p.payer, p.points) for p in entry.paid)
    return _option("pao", entry.pao) + _option("paid", *_pairs(paid))


def _final(final: Final) -> list[str]:
    if not final.settled:
        return _pairs(final.figures) + _option("sticks", final.sticks or None)
    unbalanced = ["--unbalanced"] * bool(sum(points for _, points in final.figures))
    return [*_pairs((player, decimal(points)) for player, points in final.figures), "--points", *unbalanced]


def _heading(event: Start | Revise) -> list[str]:
    preset, settings = as_settings(event.rules) if event.rules else ("", [])
    words = _option("rules", preset) + _option("set", *settings) + _option("date", event.date)
    if isinstance(event, Start):
        return words + _option("label", event.label) + _option("guest", *event.guests)
    guests = () if event.guests is None else event.guests or ("none",)
    return words + ([] if event.label is None else ["--label", event.label]) + _option("guest", *guests)


def _revise(event: Revise) -> list[str]:
    if event.final:
        return ["amend", "result", line(["result", *_final(event.final), *_heading(event)])]
    if event.players:
        old = {new: f"{old}={new}" for old, new in event.renamed}
        return ["reseat", *(old.get(player, player) for player in event.players)]
    return ["revise", *_heading(event)]


def _hands_until(then: Effective, number: int) -> int:
    numbers = [1, *(own for own, _ in then.entries)]
    return sum(isinstance(entry, Outcome) for _, entry in then.entries[: numbers.index(number)])


def _hand(then: Effective, number: int) -> str:
    return "count" if isinstance(dict(then.entries)[number], Count) else str(_hands_until(then, number))
