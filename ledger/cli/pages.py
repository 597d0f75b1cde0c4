"""Writing a page of HTML."""

from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING

from ledger.cli.terminal import tell
from ledger.formats.files import replacing

if TYPE_CHECKING:
    from ledger.views.html import Section


def write_page(path: Path, title: str, sections: Iterable["Section"]) -> None:
    from ledger.views.html import page

    with replacing(path) as scratch, scratch.open("w", encoding="utf-8") as file:
        file.writelines(page(title, sections))
    tell(f"Wrote {path}")
