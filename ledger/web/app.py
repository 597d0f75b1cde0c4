"""The page's routes. A command arrives as JSON, and views go back as HTML."""

from pathlib import Path
from typing import Annotated, Any

from flask import Flask, Response, g, request
from flask.json.provider import DefaultJSONProvider
from msgspec import DecodeError, Meta, Raw, Struct, json, to_builtins
from werkzeug.exceptions import HTTPException

from ledger.book.book import Book
from ledger.commands.base import GameCommand
from ledger.commands.game import AnyGameCommand
from ledger.language import _
from ledger.notation.json_reading import from_json
from ledger.refusal import Refusal, Stale
from ledger.rules.presets import preset
from ledger.views import html
from ledger.views.change import cautions, read_back
from ledger.views.club_history import recorded
from ledger.web import guard, screens
from ledger.words import UNPRINTABLE

Reply = dict[str, Any]
_RELOAD = _("Reload the page.")


class _Json(DefaultJSONProvider):
    default = staticmethod(str)  # a message goes to the page as its words


class Entering(Struct, forbid_unknown_fields=True):
    """A command in JSON. `seen` is as `Book.enter` takes it."""

    command: Raw
    seen: Annotated[int, Meta(ge=0, le=10**9)]
    preview: bool = False


def create_app(path: Path, author: str, keys: guard.Keys | None) -> Flask:
    app = Flask(__name__)
    app.json = _Json(app)
    app.config["MAX_CONTENT_LENGTH"] = guard.LARGEST_REQUEST
    book = Book(path, f"{author} (page)", find_rules=preset)  # presets only: a visitor never names a file
    pulse = screens.Pulse(book)
    app.after_request(guard.harden)

    @app.before_request
    def admit() -> None:
        g.keeper = guard.admit(keys)

    @app.errorhandler(Refusal)
    def refused(refusal: Refusal) -> tuple[Reply, int]:
        return _refusal_json(refusal), 409 if isinstance(refusal, Stale) else 422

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
            raise Refusal(_("The request is not an entry in JSON ({error}).", error=str(error)), _RELOAD) from None
        reply = _carry_out(book, entering)
        pulse.forget()
        return reply

    return app


def _carry_out(book: Book, entering: Entering) -> Reply:
    command = from_json(bytes(entering.command))
    if not isinstance(command, AnyGameCommand):
        return {"html": html.fragment(recorded(book.record(command, dry_run=entering.preview)))}
    if isinstance(command, GameCommand) and command.game is None:
        raise Refusal(_("An entry says which game it is for, unless it starts one."), _RELOAD)
    change = book.enter(command, entering.seen, dry_run=entering.preview)
    blocks = [*cautions(change, saved=not entering.preview), *read_back(change)]
    return {"game": change.number, "seen": len(change.events), "html": html.fragment(blocks)}


def _refusal_json(refusal: Refusal) -> Reply:
    """The ways out that are entries of a game become buttons."""
    fixes = [fix for fix in refusal.fixes if isinstance(fix.command, AnyGameCommand)]
    return {
        "error": UNPRINTABLE.sub(" ", str(refusal)),
        "field": refusal.field,
        "fixes": [{"label": str(fix.label), "command": to_builtins(fix.command)} for fix in fixes],
    }
