"""The page's routes. An entry arrives as the words that the shell would take, and views go back as HTML."""

from pathlib import Path
from typing import Annotated, Any

from flask import Flask, Response, g, request
from msgspec import DecodeError, Meta, Struct, json
from werkzeug.exceptions import HTTPException

from ledger.book.book import Book
from ledger.entry.grammar import Order, parse
from ledger.entry.spelling import line
from ledger.entry.verbs import STARTS
from ledger.language import english
from ledger.refusal import Refusal, Stale
from ledger.rules.presets import preset
from ledger.views import html
from ledger.views.change import lookalikes, read_back
from ledger.web import guard, screens
from ledger.words import UNPRINTABLE

Reply = dict[str, Any]


class Entering(Struct, forbid_unknown_fields=True):
    """`seen` is as `Book.enter` takes it. A word that is itself a list is an entry in quotes, as in `amend`."""

    words: list[str | list[str]]
    seen: Annotated[int, Meta(ge=0, le=10**9)]
    game: int | None = None
    preview: bool = False

    @property
    def order(self) -> Order:
        order = parse([word if isinstance(word, str) else line(word) for word in self.words])
        if (self.game is None) != (order.verb in STARTS):
            raise Refusal("An entry says which game it is for, unless it starts one.", "Reload the page.")
        return order


def create_app(path: Path, author: str, keys: guard.Keys | None) -> Flask:
    app = Flask(__name__)
    app.json.default = english  # type: ignore[attr-defined]
    app.config["MAX_CONTENT_LENGTH"] = guard.LARGEST_REQUEST
    book = Book(path, f"{author} (page)", find_rules=preset)  # presets only: a visitor never names a file
    pulse = screens.Pulse(book)
    app.after_request(guard.harden)

    @app.before_request
    def admit() -> None:
        g.keeper = guard.admit(keys)

    @app.errorhandler(Refusal)
    def refused(refusal: Refusal) -> tuple[Reply, int]:
        return {"error": UNPRINTABLE.sub(" ", str(refusal))}, 409 if isinstance(refusal, Stale) else 422

    @app.errorhandler(HTTPException)
    def failed(error: HTTPException) -> tuple[Reply, int]:
        return {"error": error.description}, error.code or 500

    @app.get("/")
    def index() -> Response:
        return app.send_static_file("index.html")

    @app.get("/blocks.css")
    def stylesheet() -> Response:
        return Response(html.stylesheet(), mimetype="text/css")

    @app.get("/api/pulse")
    def head() -> Reply:
        return {"head": pulse.head(), "keeper": g.keeper}

    @app.get("/api/games")
    def games() -> Reply:
        with book.reading(missing_ok=True) as ledger:
            return screens.lobby(ledger)

    @app.get("/api/games/<int:number>")
    def table(number: int) -> Reply:
        with book.reading() as ledger:
            return screens.table(ledger, number)

    @app.get("/api/games/<int:number>/grid")
    def grid(number: int) -> Reply:
        with book.reading() as ledger:
            return screens.grid(ledger.game(number), request.args)

    @app.get("/api/games/<int:number>/<view>")
    def game_view(number: int, view: str) -> Reply:
        with book.reading() as ledger:
            return {"html": html.fragment(screens.game_view(ledger, number, view, request.args))}

    @app.get("/api/club/<view>")
    def club_view(view: str) -> Reply:
        with book.reading() as ledger:
            return {"html": html.fragment(screens.club_view(ledger, view))}

    @app.post("/api/entries")
    def enter() -> Reply:
        try:
            # A form on another site cannot send JSON, so this also holds for a browser that sends no Origin.
            entering = json.decode(request.data if request.is_json else b"", type=Entering)
        except (DecodeError, UnicodeDecodeError, RecursionError) as error:
            raise Refusal(f"The request is not an entry in JSON ({error}).", "Reload the page.") from None
        change = book.enter(entering.order, entering.game, entering.seen, dry_run=entering.preview)
        pulse.forget()
        return {
            "game": change.number,
            "seen": len(change.events),
            "html": html.fragment([*lookalikes(change), *read_back(change)]),
        }

    return app
