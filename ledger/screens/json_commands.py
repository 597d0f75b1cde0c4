"""Commands as the page sends them."""

from functools import reduce
from operator import or_

from msgspec import DecodeError, json, to_builtins
from msgspec.structs import replace

from ledger.commands import WRITING
from ledger.core.command import Command
from ledger.core.figures import MOST_THOUSANDTHS, bounded
from ledger.core.language import _
from ledger.core.refusal import Refusal
from ledger.files.entry_list import entry_list_from_text
from ledger.tournament.commands import TakesEntrants

_DECODER: json.Decoder[Command] = json.Decoder(reduce(or_, WRITING))


def from_json(data: bytes) -> Command:
    try:
        command = _DECODER.decode(data)
    except (DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise Refusal(_("That is not a command ({error}).", error=str(error).replace("`", "'"))) from None
    _check_numbers(to_builtins(command))
    if isinstance(command, TakesEntrants) and command.pasted:
        return replace(command, entrants=(*command.entrants, *entry_list_from_text(command.pasted)), pasted="")
    return command


def _check_numbers(value: object) -> None:
    """Hold JSON's numbers to the limit of those in words."""
    if isinstance(value, int):
        bounded(value, _("a figure"), -MOST_THOUSANDTHS, MOST_THOUSANDTHS)
    elif isinstance(value, dict):
        _check_numbers(list(value.values()))
    elif isinstance(value, list | tuple):
        for part in value:
            _check_numbers(part)
