"""The commands that work without a ledger."""

from collections.abc import Callable
from typing import Any, get_args

import click

from ledger.book.peeking import club_rules
from ledger.cli import options
from ledger.cli.options import Settings, Whole, command, example, flag, option
from ledger.cli.session import Session
from ledger.cli.terminal import present
from ledger.core import words
from ledger.core.language import _, help_text
from ledger.core.refusal import Refusal
from ledger.files.rulesfile import find_rules
from ledger.scoring import fu as fu_rules
from ledger.scoring.forms import Call, Tiles, Value, YakuList, parse_value
from ledger.scoring.fu import Pair, Triplet
from ledger.scoring.reading import Situation
from ledger.scoring.rules import Rules
from ledger.scoring.settings import with_settings
from ledger.scoring.values import LONGEST_VALUE, worths_called
from ledger.scoring.yaku import TSUMO_ONLY, usual_name
from ledger.views.scoring import working as views

_EAST, _SOUTH = 0, 1
_WIND_WORDS = (
    ("east", "e", "東", "ton"),
    ("south", "s", "南", "nan"),
    ("west", "w", "西", "sha"),
    ("north", "n", "北", "pei"),
)

_rules_options = options.several(
    option("--rules PRESET|FILE", help_text("The rules; else the club's, or tenhou.")),
    options.settings,
    options.as_json,
)


def _read_wind(typed: str) -> int:
    for wind, names in enumerate(_WIND_WORDS):
        if words.fold(typed) in names:
            return wind
    advice = _("Choose east, south, west or north, or its first letter.")
    raise Refusal(_("{text} is not a wind.", text=words.quoted(typed)), advice)


def _winners_seat(value: Value, dealer: bool, seat: str | None, rules: Rules) -> int:
    """Return the winner's seat wind. Points that only a dealer can call make it East, unless a seat is given."""
    if seat:
        wind = _read_wind(seat)
        if dealer and wind != _EAST:
            raise Refusal(_("The dealer's seat is East."), _("Give --dealer or --seat, not both."))
        return wind
    if dealer:
        return _EAST
    if isinstance(value, Call) and worths_called(value, True, rules) and not worths_called(value, False, rules):
        return _EAST
    return _SOUTH


def _situation(value: Value, tsumo: bool, riichi: bool, seat: int, round_wind: int) -> Situation:
    """Return the win's situation. With no game to check it by, a value that speaks of tsumo or riichi is believed."""
    if isinstance(value, Call):
        tsumo = tsumo or value.tsumo
    elif isinstance(value, YakuList | Tiles):
        names = {usual_name(word) for word in value.words}
        tsumo = tsumo or not names.isdisjoint(TSUMO_ONLY)
        riichi = riichi or "riichi" in names or "double-riichi" in names
    return Situation(tsumo, riichi, seat, round_wind)


@command(
    help_text("VALUE is han and fu, a limit, the points called, yaku or tiles. Given points, it lists what pays them."),
    example(
        "score 3/30 --tsumo --honba 1", "score riichi,pinfu,tanyao,dora2 --dealer", "score 123p33678s11z+1z,chi:567p"
    ),
)
@click.argument("typed", metavar="VALUE", nargs=-1, required=True)
@flag("--tsumo", help_text("The win was self-drawn."))
@flag("--riichi", help_text("The winner was in riichi."))
@flag("--dealer", help_text("The winner is East."))
@option("--seat WIND", help_text("The winner's seat wind; else south."))
@option("--round WIND", help_text("The round wind; else east."), "round_wind", default="east")
@option("--honba N", help_text("The honba on the table."), type=Whole(0, 99), default=0)
@option("--sticks N", help_text("The sticks on the table, the winner's too."), type=Whole(0, 99), default=0)
@_rules_options
def score(
    session: Session,
    typed: tuple[str, ...],
    tsumo: bool,
    riichi: bool,
    dealer: bool,
    seat: str | None,
    round_wind: str,
    honba: int,
    sticks: int,
    rules: str | None,
    settings: Settings,
    as_json: bool,
) -> None:
    # For start-up time: `fu` and `table` do without the reducer.
    from ledger.game.calculator import score_win
    from ledger.views.game.calculator import worked_out, worked_out_json

    chosen = choose_rules(session, rules, settings)
    value = " ".join(typed)
    form = parse_value(words.note(value, LONGEST_VALUE))
    situation = _situation(form, tsumo, riichi, _winners_seat(form, dealer, seat, chosen), _read_wind(round_wind))
    step = score_win(value, situation, honba, sticks, chosen)
    present(as_json, lambda: worked_out(step), lambda: worked_out_json(step))


def _set_option(name: str, description: str) -> Callable[[options.F], options.F]:
    kinds = click.Choice(["simple", "terminal", "honour", "honor"], case_sensitive=False)
    return option(f"{name} simple|terminal|honour", description, multiple=True, type=kinds)


@command(
    help_text("Runs bring no fu, so only triplets and kans are listed."),
    example("fu --ankou terminal --pon simple --pair dragon --wait closed"),
)
@_set_option("--pon", help_text("An open triplet, or one completed by ron. Repeat it for more."))
@_set_option("--ankou", help_text("A closed triplet. Repeat it for more."))
@_set_option("--kan", help_text("An open kan. Repeat it for more."))
@_set_option("--ankan", help_text("A closed kan. Repeat it for more."))
@flag("--chi", help_text("The hand has a called run."), "--open")
@option("--pair", help_text("What the pair is; else plain."), type=click.Choice(get_args(Pair)), default="plain")
@option(
    "--wait WAIT",
    help_text(
        "two-sided (the default), closed, edge, pair or triplet; or ryanmen, kanchan, penchan, tanki or shanpon."
    ),
    type=click.Choice([*get_args(fu_rules.Wait), *fu_rules.WAIT_NAMES]),
    default="two-sided",
)
@flag("--tsumo", help_text("The win was self-drawn."))
@flag("--seven-pairs", help_text("The hand is chiitoitsu."))
@_rules_options
def fu(
    session: Session, chi: bool, pair: Pair, wait: Any, tsumo: bool, seven_pairs: bool, as_json: bool, **given: Any
) -> None:
    triplets = [
        Triplet(closed=name in ("ankou", "ankan"), terminal=kind != "simple", kan=name in ("kan", "ankan"))
        for name in ("pon", "ankou", "kan", "ankan")
        for kind in given[name]
    ]
    if seven_pairs and (triplets or chi):
        raise Refusal(_("Seven pairs has no triplets or runs."), _("Give --seven-pairs alone."))
    shape = fu_rules.shape_from_answers(triplets, pair, fu_rules.WAIT_NAMES.get(wait, wait), chi, tsumo)
    if seven_pairs:
        parts = fu_rules.SEVEN_PAIRS
    else:
        parts = fu_rules.parts_of(shape, choose_rules(session, given["rules"], given["settings"]))
    present(as_json, lambda: [views.fu_sum(parts)], lambda: views.fu_json(parts))


@command("", example("table --rules m-league"))
@_rules_options
def table(session: Session, rules: str | None, settings: Settings, as_json: bool) -> None:
    chosen = choose_rules(session, rules, settings)
    present(as_json, lambda: views.score_table(chosen), lambda: views.score_table_json(chosen))


def choose_rules(session: Session, name: str | None, settings: Settings) -> Rules:
    """Return the named rules, or else the club's for four players, with the settings applied."""
    return with_settings(find_rules(name) if name else club_rules(session.path, 4), settings)
