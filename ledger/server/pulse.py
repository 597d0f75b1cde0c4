"""The ledger's last event, which every screen asks for twice a second. However many ask, the file is seldom read."""

from time import monotonic

from ledger.book.book import Book

_FRESH_FOR = 0.2  # seconds


class Pulse:
    def __init__(self, book: Book) -> None:
        self._book = book
        self._head, self._until = 0, 0.0

    def head(self) -> int:
        if monotonic() >= self._until:
            with self._book.reading(missing_ok=True) as ledger:
                self._head, self._until = ledger.head, monotonic() + _FRESH_FOR
        return self._head

    def forget(self) -> None:
        self._until = 0.0
