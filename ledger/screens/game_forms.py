"""The forms that start a game, and those of its referee."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from ledger.book.queries import Ledger
from ledger.club.events import ClubRules
from ledger.core.figures import decimal
from ledger.core.language import Wording, _, pgettext
from ledger.game import commands
from ledger.game.as_commands import position_of
from ledger.game.ending import last_deal
from ledger.game.replay import Game
from ledger.game.state import round_told
from ledger.scoring.presets import as_settings, preset, preset_names, title
from ledger.scoring.reading import wind_name
from ledger.scoring.rules import Rules
from ledger.scoring.settings import choices, spelt
from ledger.screens.parts import Action, Field, Option, command_button
from ledger.views.scoring.rules import MEANINGS

_RECENT = 20  # games whose players are offered first
_MOST_MEMBERS = 200
_FRIENDLY = Field("friendly", _("A friendly, which counts in no season"), "check", False)


def members(ledger: Ledger) -> list[Option]:
    recent = ledger.summaries(above=max(ledger.last_game() - _RECENT, 0), newest_first=True)
    lately = [ledger.roster.name(player) for _number, summary in recent for player in summary.players]
    return named(list(dict.fromkeys(lately + ledger.roster.members))[:_MOST_MEMBERS])


def named(names: Sequence[str]) -> list[Option]:
    return [Option(name, name) for name in names]


def new_game(ledger: Ledger) -> Action:
    fields = [*_seats(members(ledger), ("",) * 4), *_setup(ledger)]
    return command_button(_("New game"), commands.New(()), fields=fields, primary=True)


def next_game(ledger: Ledger, game: Game) -> Action:
    """It keeps the table's rules, and after a friendly it is one too."""
    rules, settings = as_settings(game.rules)
    players = [ledger.roster.name(player) for player in game.players]
    command = commands.New((), rules=rules, settings=tuple(settings))
    fields = [*_seats(members(ledger), players), replace(_FRIENDLY, value=game.start.friendly)]
    note = _("Rules: {rules}", rules=title(game.rules))
    return command_button(_("Next game"), command, fields=fields, note=note, primary=True)


def by_result(ledger: Ledger, points: bool) -> Action:
    fields = [*_figures(members(ledger), [("", "")] * 4, points, "figures"), *_setup(ledger)]
    if points:
        return command_button(_("Game by settled points"), commands.Result((), points=True), fields=fields)
    return command_button(_("Game by final scores"), commands.Result(()), fields=fields)


def amend_result(ledger: Ledger, number: int, game: Game) -> Action:
    final = game.start.final
    assert final
    figures = [(name, decimal(own, places=0) if final.settled else str(own)) for name, own in final.figures]
    fields = list(_figures(members(ledger), figures, final.settled, "entry.figures", final.sticks))
    command = commands.AmendResult(commands.Result((), points=final.settled), game=number)
    if max(map(final.chombos.count, game.players)) < 2:  # or else they stay as they are
        fields += chombos("entry.chombos", game.players, game.rules, final.chombos)
        command = replace(command, entry=replace(command.entry, chombos=()))
    return command_button(_("Correct the result"), command, fields=fields)


def chombos(path: str, players: Sequence[str], rules: Rules, had: Sequence[str]) -> list[Field]:
    """One that is paid at the table is in the scores already."""
    if rules.chombo == "mangan":
        return []
    return [
        Field(path, _("{player} had a chombo", player=one), "check", one in had, joins="item", of=one)
        for one in players
    ]


def count(number: int, game: Game) -> Action:
    fields = [Field("trays", player, "whole", signed=True, joins="pair", of=player) for player in game.players]
    fields.append(Field("sticks", _("Riichi sticks on the table, if counted"), "whole", optional=True))
    return command_button(_("Count the sticks"), commands.Count((), game=number), fields=fields)


def transfer(number: int, game: Game) -> Action:
    sides = [Option("", _("nobody")), *named(game.players)]
    fields = [
        Field("payer", pgettext("payer", "From"), "choice", options=sides),
        Field("payee", pgettext("payee", "To"), "choice", options=sides),
        Field("points", pgettext("on the table", "Points"), "whole"),
    ]
    return command_button(_("Transfer points"), commands.Transfer(0, game=number), fields=fields)


def resume(number: int, game: Game) -> Action:
    unchanged = Option(None, _("as it is"))
    seats = game.rules.seats
    positions = [Option(position_of(deal, seats), round_told(deal, seats)) for deal in range(last_deal(game.rules) + 1)]
    fields = [
        Field("position", _("Round"), "choice", options=[unchanged, *positions]),
        Field("dealer", _("Dealer"), "choice", options=[Option(None, _("as the round has it")), *named(game.players)]),
        Field("honba", _("Honba"), "whole", optional=True),
        Field("sticks", _("Riichi sticks on the table"), "whole", optional=True),
        *(Field("scores", name, "whole", optional=True, signed=True, joins="pair", of=name) for name in game.players),
    ]
    note = _("What is left empty stays as it is.")
    return command_button(_("Resume from another position"), commands.Resume(game=number), fields=fields, note=note)


def reseat(number: int, game: Game) -> Action:
    fields = [
        Field(f"seats.{seat}.player", wind_name(seat), "choice", player, named(game.players))
        for seat, player in enumerate(game.players)
    ]
    return command_button(_("Correct the seats"), _seated(number, game), fields=fields)


def substitute(ledger: Ledger, number: int, game: Game) -> Action:
    fields = [
        Field("player", _("Whose seat"), "choice", options=named(game.players)),
        Field("substitute", _("Who takes it"), "name", options=members(ledger)),
    ]
    if game.hands:
        hands = [Option(hand.number, hand.name) for hand in game.hands]
        if not game.result:
            hands.insert(0, Option(game.state.hand, _("The hand being played")))
        fields.append(Field("from_hand", pgettext("a hand", "From"), "choice", options=hands))
    return command_button(_("A substitute"), commands.Substitute("", "", game=number), fields=fields)


def wrong_name(ledger: Ledger, number: int, game: Game) -> Action:
    known = members(ledger)
    fields = [
        Field(f"seats.{seat}.really", _("{player} was really", player=player), "name", options=known, optional=True)
        for seat, player in enumerate(game.players)
    ]
    return command_button(_("Correct a name"), _seated(number, game), fields=fields)


def revise(number: int, game: Game) -> Action:
    start = game.start
    fields = [
        Field("date", _("Date"), "date", start.date),
        Field("label", _("Label"), "text", start.label, optional=True),
        replace(_FRIENDLY, value=start.friendly),
        *(
            Field("guests", _("{player} is a guest", player=name), "check", name in start.guests, joins="item", of=name)
            for name in game.players
        ),
    ]
    return command_button(_("Date, label and guests"), commands.Revise(label="", guests=(), game=number), fields=fields)


def revise_rules(number: int, game: Game) -> list[Action]:
    command = commands.Revise(game=number)
    return [
        command_button(_("Play it by another preset"), command, fields=[preset_choice(game.rules.seats)]),
        command_button(_("Change single rules"), command, fields=list(settings(game.rules))),
    ]


def preset_choice(seats: int | None = None) -> Field:
    names = [name for name in preset_names() if seats in (None, preset(name).seats)]
    return Field("rules", _("Rules"), "choice", options=named(names))


def settings(rules: Rules) -> Iterator[Field]:
    for key, value in spelt(rules).items():
        if key in MEANINGS and key != "seats":
            label: Wording = _("{rule}: {meaning}", rule=key.replace("_", " "), meaning=MEANINGS[key])
            field = Field("settings", label, "text", value, joins="setting", of=key)
            if options := choices(key):
                field = replace(field, kind="choice", options=named(list(map(str, options))))
            yield field


def _seated(number: int, game: Game) -> commands.Reseat:
    return commands.Reseat(tuple(map(commands.Seat, game.players)), game=number)


def _seats(known: list[Option], players: Sequence[str]) -> Iterator[Field]:
    for seat, player in enumerate(players):
        yield Field("players", wind_name(seat), "name", player, known, optional=seat == 3, joins="item")


def _figures(
    known: list[Option], figures: Sequence[tuple[str, str]], points: bool, path: str, sticks: int = 0
) -> Iterator[Field]:
    for seat, (player, figure) in enumerate(figures):
        name = Field(path, wind_name(seat), "name", player, known, optional=seat == 3, joins="cell", of=str(seat))
        yield name
        own = replace(name, value=figure, options=(), signed=True)
        if points:
            yield replace(own, label=_("{wind}'s points", wind=wind_name(seat)), kind="amount")
        else:
            yield replace(own, label=_("{wind}'s score", wind=wind_name(seat)), kind="whole")
    if not points:
        label = _("Riichi sticks left on the table")
        yield Field(path.replace("figures", "sticks"), label, "whole", str(sticks or ""), optional=True)


def _setup(ledger: Ledger) -> list[Field]:
    clubs = Option(None, _("The club's ({rules})", rules=title(ledger.club(ClubRules).rules_for(4))))
    return [
        Field("rules", _("Rules"), "choice", options=[clubs, *named(preset_names())]),
        Field("date", _("Date, if it is not today"), "date", optional=True),
        Field("label", _("Label, if any"), "text", optional=True),
        _FRIENDLY,
    ]
