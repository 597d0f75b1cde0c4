"""The page's routes. Screens and commands travel as JSON, with views in them as HTML."""

from pathlib import Path
from typing import TypeVar

from flask import Flask, Response, g, request
from msgspec import DecodeError, json
from werkzeug.exceptions import HTTPException

from ledger.book.book import Book
from ledger.language import _
from ledger.refusal import Refusal, Stale
from ledger.rules.presets import preset
from ledger.views import html
from ledger.web import guard, screens, values
from ledger.web.entering import Desk
from ledger.web.parts import fixing, plain
from ledger.web.pulse import Pulse
from ledger.web.repeats import Entering, LookAgain, MaybeInAlready
from ledger.words import UNPRINTABLE

T = TypeVar("T")


def create_app(path: Path, author: str, keys: guard.Keys) -> Flask:
    app = Flask(__name__)
    app.config["MAX_CONTENT_LENGTH"] = guard.LARGEST_REQUEST
    book = Book(path, author, find_rules=preset)  # presets only: a visitor never names a file
    pulse, desk = Pulse(book), Desk(book)
    app.after_request(guard.harden)

    @app.before_request
    def admit() -> None:
        g.keeper = guard.admit(keys)

    @app.errorhandler(Refusal)
    def refused(refusal: Refusal) -> Response:
        ways_out = [action for action in map(fixing, refusal.fixes) if g.keeper or not action.writes]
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
        return _reply({"error": error.description}, error.code or 500)

    @app.get("/")
    def index() -> Response:
        return app.send_static_file("index.html")

    @app.get("/blocks.css")
    def stylesheet() -> Response:
        return Response(html.stylesheet(), mimetype="text/css")

    @app.get("/api/pulse")
    def head() -> Response:
        return _reply({"head": pulse.head(), "keeper": g.keeper})

    @app.get("/api/screen")
    def screen() -> Response:
        with book.reading(missing_ok=True) as ledger:
            return _reply(screens.screen(ledger, request.args.get("route", ""), g.keeper))

    @app.post("/api/picks")
    def picks() -> Response:
        winning = _sent(values.Winning)
        with book.reading() as ledger:
            return _reply(values.picks(ledger.game(winning.game), winning))

    @app.post("/api/worth")
    def worth() -> Response:
        winning = _sent(values.Winning)
        with book.reading() as ledger:
            return _reply(values.worth(ledger.game(winning.game), winning))

    @app.post("/api/entries")
    def enter() -> Response:
        answer = desk.take(_sent(Entering))
        pulse.forget()
        return _reply(answer)

    return app


def _sent(kind: type[T]) -> T:
    """A form on another site cannot send JSON, so this also holds for a browser that sends no Origin."""
    try:
        return json.decode(request.data if request.is_json else b"", type=kind)
    except (DecodeError, UnicodeDecodeError, RecursionError) as error:
        cause = _("The request is not understood ({error}).", error=str(error).replace("`", "'"))
        raise Refusal(cause, _("Reload the page.")) from None


def _reply(content: object, status: int = 200) -> Response:
    return Response(json.encode(plain(content)), status, mimetype="application/json")
