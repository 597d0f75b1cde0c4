"""The files that commands write."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from ledger.cli.session import Session
from ledger.cli.terminal import print_notice
from ledger.core.disk import file_errors, replacing
from ledger.core.language import Wording, _
from ledger.core.refusal import Refusal

if TYPE_CHECKING:
    from ledger.views.html import Section


@contextmanager
def announcing_a_new_ledger(session: Session) -> Iterator[None]:
    """Say so if the block starts a new ledger, so that a mistyped --db does not pass unseen."""
    existed = session.book.exists()
    yield
    if not existed and session.book.exists():
        print_notice(_("Started a new ledger at {path}", path=session.path))


def check_target(path: Path, ledger: Path, replace: bool) -> None:
    """Refuse to write over the ledger, or over another file unless that was asked for."""
    with file_errors(path, "written"):
        if path.exists() and ledger.exists() and path.samefile(ledger):
            raise Refusal(_("{path} is the ledger itself.", path=path), _("Give another file name."))
        if path.exists() and not (replace and path.is_file()):
            advice = _("Give another file name, or add --force to replace it.")
            raise Refusal(_("{path} exists already.", path=path), advice)


def write_page(path: Path, title: Wording, sections: Iterable["Section"]) -> None:
    from ledger.views.html import page  # here for start-up time

    with replacing(path) as scratch, scratch.open("w", encoding="utf-8") as file:
        file.writelines(page(title, sections))
    print_notice(_("Wrote {path}", path=path))
