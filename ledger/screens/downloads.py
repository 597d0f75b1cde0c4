"""The files that the page can save."""

from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import parse_qsl

from ledger.core.language import _
from ledger.core.refusal import Refusal
from ledger.screens.periods import period_asked
from ledger.screens.visitor import Visitor

JOURNALS = ("journal.xlsx", "journal.csv")


def file(visitor: Visitor, route: str) -> bytes:
    """Return the file of a route such as `journal.csv?from=2025-01-01`."""
    from ledger.files.exporting import Selection, export  # here for start-up time

    name, _mark, query = route.partition("?")
    if name not in JOURNALS or not visitor.sees_money:
        raise Refusal(_("This link does not show that screen."), _("Ask the organiser."))
    with TemporaryDirectory() as folder:
        selection = Selection(period=period_asked(visitor.ledger, dict(parse_qsl(query))))
        export(visitor.ledger, path := Path(folder, name), selection, "accounts")
        return path.read_bytes()
