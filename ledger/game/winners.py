"""The words after `ron` or `tsumo` are shared out among winners and values, since a value may have spaces."""

from collections.abc import Callable, Iterator, Sequence
from itertools import islice

from ledger.core.grammar import Words, line
from ledger.core.language import _
from ledger.core.refusal import Refusal
from ledger.game.commands import Win
from ledger.scoring.forms import is_value

NameTest = Callable[[str], bool]
Wins = tuple[Win, ...]

_MOST_WINNERS = 3
_COMMAS = (",", "、")


def tsumo_win(words: Words, is_name: NameTest) -> Win:
    _check_first_name(words.args, is_name)
    return _one_win(words.args)


def ron_wins(words: Words, is_name: NameTest, may_be_name: NameTest) -> Wins:
    """Whole names that take turns with values are always winners, which is how an export writes them."""
    args = words.args
    if len(args) == 2:
        return (_one_win(args),)
    paired = _paired(args)
    if paired and all(is_value(win.value) for win in paired) and _later_winners_pass(paired, is_name):
        return paired
    _check_first_name(args, is_name)
    readings = list(islice(_readings(args, _MOST_WINNERS, may_be_name), 2))
    if len(readings) > 1:
        raise _refuse_doubt(*map(_spelled, readings))
    if readings:
        return readings[0]
    # Something is wrong. The likeliest reading lets its own refusal say what.
    if paired and _later_winners_pass(paired, may_be_name):
        return paired
    if paired and all(is_value(win.value) for win in paired):
        return paired
    if any(map(may_be_name, args[2:])):
        raise words.misspelt(_("Each winner needs one value."))
    return (_one_win(args),)


def _one_win(args: Sequence[str]) -> Win:
    return Win(args[0], " ".join(args[1:]))


def _paired(args: Sequence[str]) -> Wins:
    if len(args) % 2 or len(args) > 2 * _MOST_WINNERS:
        return ()
    return tuple(map(Win, args[::2], args[1::2]))


def _later_winners_pass(wins: Wins, test: NameTest) -> bool:
    return all(test(win.player) for win in wins[1:])


def _readings(args: Sequence[str], most: int, may_be_name: NameTest) -> Iterator[Wins]:
    """A comma says that the value goes on."""
    if is_value(_one_win(args).value):
        yield (_one_win(args),)
    if most == 1:
        return
    for at in range(2, len(args) - 1):
        if args[at - 1].endswith(_COMMAS) or args[at].endswith(_COMMAS):
            continue
        first = _one_win(args[:at])
        if is_value(first.value) and may_be_name(args[at]):
            for others in _readings(args[at:], most - 1, may_be_name):
                yield (first, *others)


def _check_first_name(args: Sequence[str], is_name: NameTest) -> None:
    """The second word of "Jo Chun" must not become a yaku of Jo's."""
    for at in range(2, len(args)):
        name, value = " ".join(args[:at]), " ".join(args[at:])
        if is_value(value) and is_name(name):
            advice = _("Put a name with a space in quotes: {words}", words=line([name, value]))
            raise Refusal(_("It is not clear where the winner's name ends."), advice)


def _spelled(wins: Wins) -> str:
    return line(word for win in wins for word in (win.player, win.value))


def _refuse_doubt(one: str, other: str) -> Refusal:
    cause = _("That can be read as {one} or as {other}.", one=one, other=other)
    return Refusal(cause, _("Put each value in quotes, and give each winner's whole name."))
