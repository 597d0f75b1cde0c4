"""The page's routes. Screens and commands travel as JSON, with views in them as HTML."""

from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import TypeVar
from wsgiref.types import StartResponse, WSGIEnvironment

from flask import Flask, Request, Response, g, request
from msgspec import DecodeError, json
from werkzeug.exceptions import HTTPException

from ledger.book.book import Book
from ledger.core import clock
from ledger.core.catalogues import catalogue
from ledger.core.language import _, speaking
from ledger.core.refusal import Refusal, Stale
from ledger.core.words import UNPRINTABLE
from ledger.scoring.presets import preset
from ledger.screens import routes as screens
from ledger.screens import values, words
from ledger.screens.entering import EntryHandler
from ledger.screens.parts import Action, fix_button, plain
from ledger.screens.repeats import EntryRequest, LookAgain, MaybeInAlready
from ledger.screens.visitor import Visitor
from ledger.server import guard
from ledger.server.pulse import Pulse
from ledger.views import html

T = TypeVar("T")


class _Page(Flask):
    def wsgi_app(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        """Each request is answered in its phone's language."""
        with speaking(catalogue(words.language_of(Request(environ, populate_request=False)))):
            return super().wsgi_app(environ, start_response)


def create_app(path: Path, author: str, keys: guard.Keys) -> Flask:
    app = _Page("ledger.screens")
    app.config["MAX_CONTENT_LENGTH"] = guard.LARGEST_REQUEST
    book = Book(path, author, find_rules=preset)  # presets only: a visitor never names a file
    pulse, desk = Pulse(book), EntryHandler(book)
    app.after_request(guard.harden)

    @app.before_request
    def admit() -> None:
        g.access = guard.admit(keys)

    @app.errorhandler(Refusal)
    def refused(refusal: Refusal) -> Response:
        ways_out = list(map(fix_button, refusal.fixes))
        if ways_out and not g.access.keeper:
            ways_out = _offered(book, ways_out)
        told: dict[str, object] = {
            "error": UNPRINTABLE.sub(" ", str(refusal)),
            "field": refusal.field,
            "actions": ways_out,
        }
        if isinstance(refusal, MaybeInAlready):
            told["since"] = refusal.since
        if isinstance(refusal, LookAgain):
            told["again"] = True
        return _reply(told, 409 if isinstance(refusal, Stale) else 422)

    @app.errorhandler(HTTPException)
    def failed(error: HTTPException) -> Response:
        if error.description == type(error).description:  # the library's own, which is only in English
            return _reply(
                {"error": _("The ledger could not answer that ({status}).", status=error.code)}, error.code or 500
            )
        return _reply({"error": error.description}, error.code or 500)

    @app.get("/")
    def index() -> Response:
        return app.send_static_file("index.html")

    @app.get("/blocks.css")
    def stylesheet() -> Response:
        return Response(html.stylesheet(), mimetype="text/css")

    @app.get("/words.json")
    def wording() -> Response:
        return _reply(words.words())

    @app.get("/api/pulse")
    def head() -> Response:
        return _reply(
            {"head": pulse.head(), "keeper": g.access.keeper, "table": g.access.table, "now": clock.stamp("").at}
        )

    @app.get("/api/screen")
    def screen() -> Response:
        with book.reading(missing_ok=True) as ledger:
            return _reply(screens.screen(Visitor(ledger, g.access), request.args.get("route", ""), keys))

    @app.post("/api/picks")
    def picks() -> Response:
        winning = _sent(values.Winning)
        with book.reading() as ledger:
            Visitor(ledger, g.access).check_may_score(winning.game)
            return _reply(values.picks(ledger.game(winning.game), winning))

    @app.post("/api/worth")
    def worth() -> Response:
        winning = _sent(values.Winning)
        with book.reading() as ledger:
            Visitor(ledger, g.access).check_may_score(winning.game)
            return _reply(values.worth(ledger.game(winning.game), winning))

    @app.post("/api/entries")
    def enter() -> Response:
        answer = desk.take(_sent(EntryRequest), g.access)
        pulse.forget()
        return _reply(answer)

    return app


def _offered(book: Book, actions: list[Action]) -> list[Action]:
    """Nothing, if the ledger itself is what was refused."""
    with suppress(Refusal), book.reading(missing_ok=True) as ledger:
        return Visitor(ledger, g.access).offered(actions)
    return []


def _sent(kind: type[T]) -> T:
    """A form on another site cannot send JSON, so this also holds for a browser that sends no Origin."""
    try:
        return json.decode(request.data if request.is_json else b"", type=kind)
    except (DecodeError, UnicodeDecodeError, RecursionError) as error:
        cause = _("The request is not understood ({error}).", error=str(error).replace("`", "'"))
        raise Refusal(cause, _("Reload the page.")) from None


def _reply(content: object, status: int = 200) -> Response:
    return Response(json.encode(plain(content)), status, mimetype="application/json")
