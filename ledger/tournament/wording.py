"""A tournament's events in a player's words."""

from ledger.core.language import Message, _, all_of, joined, ngettext
from ledger.game.events import Fixture, GameContext, Substitution
from ledger.scoring.presets import title
from ledger.tournament.events import CutMade, Entered, Entrant, Plan, Seated, Setup, Timed, TournamentEvent, Withdrawn

SEATINGS = {
    "fixed": _("fixed seating"),
    "swiss": _("Swiss seating"),
    "rank": _("seated by rank"),
    "hand": _("seated by hand"),
}
COUNTS_IN = {
    "nothing": _("counts in no season and no money"),
    "season": _("counts in the season, but not as money"),
    "money": _("counts as money, but in no season"),
    "both": _("counts in the season and as money"),
}
CARRIES = {"keep": _("with their points"), "halve": _("with half their points"), "reset": _("from 0")}
_MOST_NAMED = 16


def describe_fixture(fixture: Fixture) -> Message:
    return _("{name}, round {round}, table {table}", name=fixture.tournament, round=fixture.round, table=fixture.table)


def describe_occasion(game: GameContext) -> list[Message]:
    """Whatever makes a game more or less than one of the club's own."""
    parts = [describe_fixture(game.fixture)] if game.fixture else []
    if game.friendly:
        parts.append(_("friendly"))
    return parts + [describe_substitution(one) for one in game.substitutions]


def describe_substitution(one: Substitution) -> Message:
    facts = {"player": one.player, "substitute": one.substitute, "hand": one.from_hand}
    if one.substitute == one.player:
        return _("{player} is back from hand {hand}", **facts)
    if one.from_hand == 1:
        return _("{substitute} plays for {player}", **facts)
    return _("{substitute} plays for {player} from hand {hand}", **facts)


def told(event: TournamentEvent) -> Message:
    return _("{name}: {what}", name=event.tournament, what=_what(event))


def describe_setup(setup: Setup) -> Message:
    parts = [
        ngettext(
            "{count} round of {minutes} min",
            "{count} rounds of {minutes} min",
            setup.rounds,
            minutes=setup.minutes,
        ),
        SEATINGS[setup.seating],
        _("rules: {rules}", rules=title(setup.rules)),
        _("after the signal: {ending}", ending=after_the_signal(setup.more_hands)),
        COUNTS_IN[setup.counts_in],
    ]
    if setup.hidden:
        parts.append(ngettext("the last round is hidden", "the last {count} rounds are hidden", setup.hidden))
    return joined("; ", parts)


def after_the_signal(more: int) -> Message:
    if not more:
        return _("finish the hand")
    return ngettext("finish the hand and play {count} more", "finish the hand and play {count} more", more)


def describe_cut(cut: CutMade) -> Message:
    facts = {"round": cut.after, "players": all_of(cut.players), "carry": CARRIES[cut.carry]}
    return _("after round {round}, {players} go on {carry}", **facts)


def _what(event: TournamentEvent) -> Message:
    match event:
        case Setup():
            return describe_setup(event)
        case Entered() if len(event.entrants) > _MOST_NAMED:
            return _("{count} players are entered", count=len(event.entrants))
        case Entered():
            return _("entered: {players}", players=all_of(map(_entrant, event.entrants)))
        case Withdrawn():
            return _("withdrawn: {players}", players=all_of(event.players))
        case Plan():
            return _("the seating is planned from round {round} on", round=event.first)
        case Seated():
            return _("round {round} has its tables ({how})", round=event.round, how=SEATINGS[event.how])
        case CutMade():
            return describe_cut(event)
        case Timed():
            return _timed(event)


def _entrant(one: Entrant) -> object:
    details = [detail for detail in (one.team, one.id) if detail]
    return _("{player} ({details})", player=one.player, details=joined(", ", details)) if details else one.player


def _timed(event: Timed) -> Message:
    facts = {"round": event.round, "minutes": event.minutes, "table": event.table}
    if event.table:
        return _("in round {round}, table {table} has {minutes} min more", **facts)
    return {
        "start": _("the timer of round {round} starts, at {minutes} min", **facts),
        "pause": _("the timer of round {round} is paused", **facts),
        "resume": _("the timer of round {round} runs on", **facts),
        "extend": _("round {round} has {minutes} min more", **facts),
        "reset": _("the timer of round {round} is set back", **facts),
    }[event.action]
