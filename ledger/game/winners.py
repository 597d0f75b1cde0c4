"""The words after `ron` or `tsumo` are shared out among winners and values, since a value may have spaces."""

from collections.abc import Callable, Iterator, Sequence
from itertools import islice

from ledger.core.command import Part
from ledger.core.grammar import line
from ledger.core.language import _
from ledger.core.players import Player
from ledger.core.refusal import Refusal
from ledger.core.spelling import Misspelt, Reader

NameTest = Callable[[str], bool]

_MOST_WINNERS = 3
_COMMAS = (",", "、")


class Win(Part, frozen=True):
    player: Player
    value: str


def tsumo_win(args: Sequence[str], reader: Reader) -> Win:
    _check_first_name(args, reader.is_name)
    return _one_win(args)


def ron_wins(args: Sequence[str], reader: Reader) -> tuple[Win, ...]:
    """Read the winners in the one way that the words allow. WINNER=VALUE for each can be read in no other."""
    if len(args) > 1 and all("=" in arg for arg in args):
        return tuple(Win(*arg.rsplit("=", 1)) for arg in args)
    if len(args) == 2:
        return (_one_win(args),)
    _check_first_name(args, reader.is_name)
    readings = list(islice(_readings(args, _MOST_WINNERS, reader.may_be_name), 2))
    if len(readings) > 1:
        one, other = (line(write_wins(wins)) for wins in readings)
        cause = _("That can be read as {one} or as {other}.", one=one, other=other)
        raise Refusal(cause, _("Write it in the way that is meant, with each winner's whole name."))
    if readings:
        return readings[0]
    # Something is wrong. The likeliest reading lets its own refusal say what.
    if len(args) % 2 == 0 and len(args) <= 2 * _MOST_WINNERS:
        wins = tuple(map(Win, args[::2], args[1::2]))
        if all(map(reader.may_be_name, args[2::2])) or all(map(_is_value, args[1::2])):
            return wins
    if any(map(reader.may_be_name, args[2:])):
        raise Misspelt(_("Each winner needs one value."))
    return (_one_win(args),)


def write_wins(wins: Sequence[Win]) -> list[str]:
    """Spell the wins so that they read back, whoever else is in the club."""
    words = [word for win in wins for word in (win.player, win.value)]
    if len(wins) > 1 and list(islice(_readings(words, _MOST_WINNERS, bool), 2)) != [tuple(wins)]:
        return [f"{win.player}={win.value}" for win in wins]
    return words


def _is_value(text: str) -> bool:
    from ledger.scoring.forms import is_value  # here for start-up time

    return is_value(text)


def _one_win(args: Sequence[str]) -> Win:
    return Win(args[0], " ".join(args[1:]))


def _readings(args: Sequence[str], most: int, may_be_name: NameTest) -> Iterator[tuple[Win, ...]]:
    """Give each way to share out the words. A comma says that the value goes on."""
    if _is_value(_one_win(args).value):
        yield (_one_win(args),)
    if most == 1:
        return
    for at in range(2, len(args) - 1):
        if args[at - 1].endswith(_COMMAS) or args[at].endswith(_COMMAS):
            continue
        first = _one_win(args[:at])
        if _is_value(first.value) and may_be_name(args[at]):
            for others in _readings(args[at:], most - 1, may_be_name):
                yield (first, *others)


def _check_first_name(args: Sequence[str], is_name: NameTest) -> None:
    """Refuse to take the second word of "Jo Chun" for a yaku of Jo's."""
    for at in range(2, len(args)):
        name, value = " ".join(args[:at]), " ".join(args[at:])
        if _is_value(value) and is_name(name):
            advice = _("Put a name with a space in quotes: {words}", words=line([name, value]))
            raise Refusal(_("It is not clear where the winner's name ends."), advice)
