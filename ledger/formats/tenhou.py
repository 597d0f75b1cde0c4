"""A Tenhou log, in either format, becomes a game only if our own rules reproduce every figure in it."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import product
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from ledger import words
from ledger.dates import read_date
from ledger.entry.context import Context
from ledger.entry.draft import Draft
from ledger.event import Day
from ledger.figures import decimal
from ledger.formats.files import GET_WHOLE_COPY
from ledger.formats.incoming import Incoming, heading
from ledger.game.events import End, Outcome, Riichi, Start
from ledger.game.settlement import settle
from ledger.game.state import State, round_name
from ledger.language import Message, _, joined
from ledger.players import Players
from ledger.refusal import Refusal
from ledger.rules import Rules
from ledger.rules.presets import standard
from ledger.rules.settings import changed
from ledger.scoring.yaku import DORA

DEEPEST = 8  # levels of nesting; real logs have 2 (mjlog) and 5 (JSON)
ANONYMOUS = "NoName"
_UMA = {4: ("20,10,-10,-20", "10,5,-5,-10", "30,10,-10,-30"), 3: ("20,0,-20", "10,0,-10", "30,0,-30")}
_BY_RESULT = _("It may be from a lobby with its own rules; enter it with `tenbou result --points`.")
_AT_THE_END = _("At the end")

_Compared = Literal["position", "opening", "scores", "results"]


class LoggedHand(Struct, frozen=True):
    """What happened, and the log's own figures. `round` counts four to a wind, with three players too."""

    round: int
    honba: int
    sticks: int
    before: tuple[int, ...]
    riichi: Players
    outcome: Outcome
    after: tuple[int, ...]


class Logged(Struct, frozen=True):
    """`settings` are the rules that the log states, and `reference` is its name at Tenhou, if known."""

    players: Players
    settings: list[str]
    hands: list[LoggedHand]
    scores: tuple[int, ...] = ()
    points: tuple[int, ...] = ()
    reference: str = ""


def table_names(given: Sequence[str]) -> Players:
    """Tenhou lets names repeat, so a repeated one is numbered."""
    names: list[str] = []
    for text in given:
        name = words.name(text.strip() or ANONYMOUS)
        taken = {words.fold(earlier) for earlier in names}
        numbered, count = name, 1
        while words.fold(numbered) in taken:
            count += 1
            numbered = f"{name} {count}"
        names.append(numbered)
    return tuple(names)


def value_of(yaku: Sequence[tuple[str, int]], is_open: bool, size: str) -> str:
    """A VALUE from a log's yaku with their han, and its fu or limit."""
    parts = []
    if is_open:
        parts.append("open")
    for name, han in yaku:
        if han:
            parts.append(f"{name}{han}" if name in DORA else name)
    if size:
        parts.append(size)
    return ",".join(parts)


def reproduced(log: Logged, file: str, context: Context, date: Day | None) -> Incoming:
    if not log.hands:
        raise Refusal(_("The log has no hands."), GET_WHOLE_COPY)
    if stamp := re.search(r"(20[0-9]{6})[0-9]{2}gm-", f"{log.reference} {file}"):
        with suppress(Refusal):
            date = date or read_date(stamp[1])
    guests = tuple(player for player in log.players if player.startswith(ANONYMOUS))
    failures = []
    for rules in _ways_to_play(log):
        start = Start(
            context.new_id(), log.players, rules, date or context.today, words.note(log.reference[:80]), guests
        )
        try:
            draft = _played(start, log)
            settled = _way_to_settle(draft.game.state, log)
            if settled != rules:
                draft = _played(replace(start, rules=settled), log)
        except Refusal as refusal:
            failures.append(refusal)
        else:
            return Incoming(file, draft.fresh, heading(log.players, log.points), editable=False)
    raise failures[0]


def _ways_to_play(log: Logged) -> Iterator[Rules]:
    """Until June 2010 a leading dealer who was only tenpai played on. Those games are entered without yame."""
    usual, start = standard(len(log.players)), log.hands[0].before[0]
    rules = changed(usual, [*log.settings, f"start={start}", f"return={max(start, usual.return_)}"])
    yield rules
    yield replace(rules, yame=False)


def _way_to_settle(state: State, log: Logged) -> Rules:
    """The uma and the rounding that the log's result shows."""
    result = settle(state)
    if log.scores:
        _compare(_AT_THE_END, "scores", result.scores, log.scores)
    for uma, rounding in product(_UMA[state.rules.seats], ("none", "half-up")):
        rules = changed(state.rules, [f"uma={uma}", f"rounding={rounding}"])
        if not log.points or settle(replace(state, rules=rules)).points == log.points:
            return rules
    raise _differs(_AT_THE_END, "results", tuple(map(decimal, result.points)), tuple(map(decimal, log.points)))


def _played(start: Start, log: Logged) -> Draft:
    draft = Draft.started(start)
    for number, hand in enumerate(log.hands, 1):
        _play(draft, number, hand)
    if not draft.game.state.over:
        if not log.scores:
            cause = _("The log stops after hand {number}, before the game ends.", number=len(log.hands))
            raise Refusal(cause, GET_WHOLE_COPY)
        draft.add(End())
    return draft


def _play(draft: Draft, number: int, hand: LoggedHand) -> None:
    state, round_ = draft.game.state, round_name(hand.round, 4)
    where = _("Hand {number} ({position})", number=number, position=f"{round_}-{hand.honba}")
    position = (round_, hand.honba, hand.sticks)
    if state.over:
        raise _differs(where, "position", [_("nothing: the game is over")], position)
    _compare(where, "position", (state.round, state.honba, len(state.pot)), position)
    _compare(where, "opening", state.scores, hand.before)
    try:
        for player in hand.riichi:
            draft.add(Riichi((player,)))
        draft.add(hand.outcome)
    except Refusal as refusal:
        cause = _("{hand} cannot be played by our rules: {cause}", hand=where, cause=refusal.cause)
        raise Refusal(cause, _BY_RESULT) from None
    _compare(where, "scores", draft.game.state.scores, hand.after)


def _compare(where: Message, what: _Compared, ours: tuple[object, ...], logged: tuple[object, ...]) -> None:
    if ours != logged:
        raise _differs(where, what, ours, logged)


def _differs(where: Message, what: _Compared, ours: Sequence[object], logged: Sequence[object]) -> Refusal:
    figures = {"logged": joined(" ", logged), "ours": joined(" ", ours)}
    causes = {
        "position": _("the log's round, honba and sticks are {logged}, but our rules give {ours}.", **figures),
        "opening": _("the log's opening scores are {logged}, but our rules give {ours}.", **figures),
        "scores": _("the log's scores are {logged}, but our rules give {ours}.", **figures),
        "results": _("the log's results are {logged}, but our rules give {ours}.", **figures),
    }
    return Refusal(causes[what], _BY_RESULT).at(where)
