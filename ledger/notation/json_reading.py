"""Commands as JSON."""

from msgspec import DecodeError, json

from ledger.commands.club import AnyClubCommand
from ledger.commands.game import AnyGameCommand
from ledger.language import _
from ledger.refusal import Refusal

AnyCommand = AnyGameCommand | AnyClubCommand


def from_json(data: bytes) -> AnyCommand:
    try:
        command: AnyCommand = json.decode(data, type=AnyCommand)
    except (DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise Refusal(_("That is not a command ({error}).", error=str(error))) from None
    return command
