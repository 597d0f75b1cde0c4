"""The files that the page can save."""

from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import parse_qsl

from ledger.core.language import _
from ledger.core.refusal import Refusal
from ledger.screens import parts
from ledger.screens.lists import read_number
from ledger.screens.periods import period_asked
from ledger.screens.visitor import Visitor
from ledger.tournament.standings import shown_period

JOURNALS = ("journal.xlsx", "journal.csv")
STANDINGS = ("standings.xlsx", "standings.csv")


def file(visitor: Visitor, route: str) -> bytes:
    """Return the file of a route such as `journal.csv?from=2025-01-01`."""
    from ledger.files.exporting import Selection, export  # here for start-up time

    name, _mark, asked = route.partition("?")
    query = dict(parse_qsl(asked))
    if name in JOURNALS and visitor.may_see("kitty"):
        table, period = "accounts", period_asked(visitor.ledger, query)
    elif name in STANDINGS and visitor.may_see(parts.route("tournament", query.get("tournament", ""))):
        round_ = read_number(query["round"]) if "round" in query else None
        table, period = "rounds", shown_period(visitor.ledger.tournament(query.get("tournament", "")), round_)
    else:
        raise Refusal(_("This link does not show that screen."), _("Ask the organiser."))
    with TemporaryDirectory() as folder:
        export(visitor.ledger, path := Path(folder, name), Selection(period=period), table)
        return path.read_bytes()
