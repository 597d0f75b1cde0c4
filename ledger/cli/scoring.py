"""The commands that work without a ledger."""

from collections.abc import Callable
from typing import Any, get_args

import click

from ledger.cli import options
from ledger.cli.options import example
from ledger.cli.rules import chosen_or_clubs
from ledger.cli.session import Session, pass_session
from ledger.cli.terminal import present
from ledger.core import words
from ledger.core.language import _, help_text
from ledger.core.refusal import Refusal
from ledger.scoring import fu as fu_rules
from ledger.scoring.forms import Call, Tiles, Value, YakuList, parse_value
from ledger.scoring.reading import Situation
from ledger.scoring.rules import Rules
from ledger.scoring.values import LONGEST_VALUE, worths_called
from ledger.scoring.yaku import TSUMO_ONLY, known_as
from ledger.views.scoring import working as views

_EAST, _SOUTH = 0, 1
_WIND_WORDS = (
    ("east", "e", "東", "ton"),
    ("south", "s", "南", "nan"),
    ("west", "w", "西", "sha"),
    ("north", "n", "北", "pei"),
)

_choose_rules = options.several(
    click.option("--rules", metavar="PRESET|FILE", help=help_text("The rules; else the club's, or tenhou.")),
    options.settings,
    options.as_json,
    pass_session,
)


def _wind(typed: str) -> int:
    for wind, names in enumerate(_WIND_WORDS):
        if words.fold(typed) in names:
            return wind
    advice = _("Choose east, south, west or north, or its first letter.")
    raise Refusal(_("{text} is not a wind.", text=words.quoted(typed)), advice)


def _winners_seat(value: Value, dealer: bool, seat: str | None, rules: Rules) -> int:
    """Points that only a dealer can call make the winner East, unless a seat is given."""
    if seat:
        wind = _wind(seat)
        if dealer and wind != _EAST:
            raise Refusal(_("The dealer's seat is East."), _("Give --dealer or --seat, not both."))
        return wind
    if dealer:
        return _EAST
    if isinstance(value, Call) and worths_called(value, True, rules) and not worths_called(value, False, rules):
        return _EAST
    return _SOUTH


def _situation(value: Value, tsumo: bool, riichi: bool, seat: int, round_wind: int) -> Situation:
    """With no game to know them from, a value that speaks of tsumo or riichi is believed."""
    if isinstance(value, Call):
        tsumo = tsumo or value.tsumo
    elif isinstance(value, YakuList | Tiles):
        names = {known_as(word) for word in value.words}
        tsumo = tsumo or not names.isdisjoint(TSUMO_ONLY)
        riichi = riichi or "riichi" in names or "double-riichi" in names
    return Situation(tsumo, riichi, seat, round_wind)


@click.command(
    help=help_text(
        "VALUE is han and fu, a limit, the points called, yaku or tiles. Given points, it lists what pays them."
    ),
    epilog=example(
        "score 3/30 --tsumo --honba 1", "score riichi,pinfu,tanyao,dora2 --dealer", "score 123p33678s11z+1z,chi:567p"
    ),
)
@click.argument("typed", metavar="VALUE", nargs=-1, required=True)
@click.option("--tsumo", is_flag=True, help=help_text("The win was self-drawn."))
@click.option("--riichi", is_flag=True, help=help_text("The winner was in riichi."))
@click.option("--dealer", is_flag=True, help=help_text("The winner is East."))
@click.option("--seat", metavar="WIND", help=help_text("The winner's seat wind; else south."))
@click.option("--round", "round_wind", metavar="WIND", default="east", help=help_text("The round wind; else east."))
@click.option("--honba", type=options.Whole(0, 99), default=0, metavar="N", help=help_text("The honba on the table."))
@click.option(
    "--sticks",
    type=options.Whole(0, 99),
    default=0,
    metavar="N",
    help=help_text("The sticks on the table, the winner's too."),
)
@_choose_rules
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
    settings: tuple[str, ...],
    as_json: bool,
) -> None:
    # For start-up time: `fu` and `table` do without the reducer.
    from ledger.game.calculator import score_win
    from ledger.views.game.calculator import worked_out, worked_out_json

    chosen = chosen_or_clubs(session, rules, settings)
    value = " ".join(typed)
    form = parse_value(words.note(value, LONGEST_VALUE))
    situation = _situation(form, tsumo, riichi, _winners_seat(form, dealer, seat, chosen), _wind(round_wind))
    step = score_win(value, situation, honba, sticks, chosen)
    present(as_json, lambda: worked_out(step), lambda: worked_out_json(step))


def _sets(name: str, description: str) -> Callable[[options.F], options.F]:
    kinds = click.Choice(["simple", "terminal", "honour", "honor"], case_sensitive=False)
    return click.option(name, multiple=True, type=kinds, metavar="simple|terminal|honour", help=description)


def _triplets(kinds: tuple[str, ...], closed: bool, kan: bool) -> list[fu_rules.Triplet]:
    return [fu_rules.Triplet(closed=closed, terminal=kind != "simple", kan=kan) for kind in kinds]


@click.command(
    help=help_text("Runs bring no fu, so only triplets and kans are listed."),
    epilog=example("fu --ankou terminal --pon simple --pair dragon --wait closed"),
)
@_sets("--pon", help_text("An open triplet, or one completed by ron. Repeat it for more."))
@_sets("--ankou", help_text("A closed triplet. Repeat it for more."))
@_sets("--kan", help_text("An open kan. Repeat it for more."))
@_sets("--ankan", help_text("A closed kan. Repeat it for more."))
@click.option("--chi", "--open", "chi", is_flag=True, help=help_text("The hand has a called run."))
@click.option(
    "--pair",
    type=click.Choice(get_args(fu_rules.Pair)),
    default="plain",
    help=help_text("What the pair is; else plain."),
)
@click.option(
    "--wait",
    type=click.Choice([*get_args(fu_rules.Wait), *fu_rules.WAIT_NAMES]),
    default="two-sided",
    metavar="WAIT",
    help=help_text(
        "two-sided (the default), closed, edge, pair or triplet; or ryanmen, kanchan, penchan, tanki or shanpon."
    ),
)
@click.option("--tsumo", is_flag=True, help=help_text("The win was self-drawn."))
@click.option("--seven-pairs", is_flag=True, help=help_text("The hand is chiitoitsu."))
@_choose_rules
def fu(
    session: Session,
    pon: tuple[str, ...],
    ankou: tuple[str, ...],
    kan: tuple[str, ...],
    ankan: tuple[str, ...],
    chi: bool,
    pair: fu_rules.Pair,
    wait: Any,
    tsumo: bool,
    seven_pairs: bool,
    rules: str | None,
    settings: tuple[str, ...],
    as_json: bool,
) -> None:
    triplets = [
        *_triplets(pon, closed=False, kan=False),
        *_triplets(ankou, closed=True, kan=False),
        *_triplets(kan, closed=False, kan=True),
        *_triplets(ankan, closed=True, kan=True),
    ]
    if seven_pairs and (triplets or chi):
        raise Refusal(_("Seven pairs has no triplets or runs."), _("Give --seven-pairs alone."))
    shape = fu_rules.described(triplets, pair, fu_rules.WAIT_NAMES.get(wait, wait), chi, tsumo)
    if seven_pairs:
        parts = fu_rules.SEVEN_PAIRS
    else:
        parts = fu_rules.parts_of(shape, chosen_or_clubs(session, rules, settings))
    present(as_json, lambda: [views.fu_sum(parts)], lambda: views.fu_json(parts))


@click.command(epilog=example("table --rules m-league"))
@_choose_rules
def table(session: Session, rules: str | None, settings: tuple[str, ...], as_json: bool) -> None:
    chosen = chosen_or_clubs(session, rules, settings)
    present(as_json, lambda: views.score_table(chosen), lambda: views.score_table_json(chosen))
