"""Commands as JSON."""

from msgspec import DecodeError, json, to_builtins

from ledger.club.commands import AnyClubCommand
from ledger.core.figures import bounded
from ledger.core.language import _
from ledger.core.refusal import Refusal
from ledger.game.commands import AnyGameCommand
from ledger.tournament.commands import AnyTournamentCommand

AnyCommand = AnyGameCommand | AnyClubCommand | AnyTournamentCommand
_LARGEST = 10**12 - 1  # nine digits and three decimals, as in words


def from_json(data: bytes) -> AnyCommand:
    try:
        command: AnyCommand = json.decode(data, type=AnyCommand)
    except (DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise Refusal(_("That is not a command ({error}).", error=str(error).replace("`", "'"))) from None
    _check_numbers(to_builtins(command))
    return command


def _check_numbers(value: object) -> None:
    """JSON's numbers have no limit of their own."""
    if isinstance(value, int):
        bounded(value, _("a figure"), -_LARGEST, _LARGEST)
    elif isinstance(value, dict):
        _check_numbers(list(value.values()))
    elif isinstance(value, list | tuple):
        for part in value:
            _check_numbers(part)
