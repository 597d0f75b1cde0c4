"""The commands that work without a ledger."""

from collections.abc import Callable
from typing import Any, get_args

import click

from ledger import words
from ledger.cli import options
from ledger.cli.options import example
from ledger.cli.rules import chosen_or_clubs
from ledger.cli.session import Session, pass_session
from ledger.cli.terminal import present
from ledger.refusal import Refusal
from ledger.rules.presets import title
from ledger.scoring import fu as fu_rules
from ledger.scoring.reading import WINDS, Situation
from ledger.scoring.values import LONGEST_VALUE, read_call, worths_called
from ledger.views import scoring as views
from ledger.views.blocks import Block, Text, heading

_choose_rules = options.several(
    click.option("--rules", metavar="PRESET|FILE", help="The rules; else the club's, or tenhou."),
    options.settings,
    options.as_json,
    pass_session,
)


def _wind(typed: str) -> int:
    for wind, names in enumerate(zip(WINDS, "東南西北", ("ton", "nan", "sha", "pei"), strict=True)):
        if words.fold(typed) in (*map(words.fold, names), names[0][0].lower()):
            return wind
    raise Refusal(f"{words.quoted(typed)} is not a wind.", "Choose east, south, west or north, or its first letter.")


@click.command(
    epilog=example(
        "score 3/30 --tsumo --honba 1", "score riichi,pinfu,tanyao,dora2 --dealer", "score 123p33678s11z+1z,chi:567p"
    )
)
@click.argument("value")
@click.option("--tsumo", is_flag=True, help="The win was self-drawn.")
@click.option("--riichi", is_flag=True, help="The winner was in riichi.")
@click.option("--dealer", is_flag=True, help="The winner is East.")
@click.option("--seat", metavar="WIND", help="The winner's seat wind; else south.")
@click.option("--round", "round_wind", metavar="WIND", default="east", help="The round wind; else east.")
@click.option("--honba", type=options.Whole(0, 99), default=0, metavar="N", help="The honba on the table.")
@click.option(
    "--sticks", type=options.Whole(0, 99), default=0, metavar="N", help="The sticks on the table, the winner's too."
)
@_choose_rules
def score(
    session: Session,
    value: str,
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
    """VALUE is han and fu, a limit, the points called, yaku or tiles. Given points, it lists what pays them."""
    from ledger.game.calculator import score_win
    from ledger.scoring.claims import implied
    from ledger.views.payments import itemised, transfers_json

    chosen, call = chosen_or_clubs(session, rules, settings), read_call(words.note(value, LONGEST_VALUE))
    if dealer and seat and _wind(seat):
        raise Refusal("The dealer's seat is East.", "Give --dealer or --seat, not both.")
    says_riichi, says_tsumo = implied(value)
    dealers_call = bool(call and not worths_called(call, False, chosen) and worths_called(call, True, chosen))
    wind = _wind(seat) if seat else 0 if dealer or dealers_call else 1
    situation = Situation(
        tsumo or says_tsumo or bool(call and call.tsumo), riichi or says_riichi, wind, _wind(round_wind)
    )
    done = score_win(value, situation, honba, sticks, chosen)
    scored, total = done.wins[0].score, sum(transfer.points for transfer in done.transfers)

    def blocks() -> list[Block]:
        how = f"{'Non-dealer' if wind else 'Dealer'} {'tsumo' if situation.tsumo else 'ron'}"
        winds = f", {WINDS[wind]} seat, {WINDS[situation.round]} round" if scored.reading else ""
        return [
            heading(f"{how}{winds}, rules: {title(chosen)}"),
            *views.working(value, scored, situation, chosen),
            itemised(done.before, done.transfers),
            Text(f"Called as {scored.price.call(situation.tsumo)}. The winner gains {total} in all."),
        ]

    def data() -> dict[str, Any]:
        worths = worths_called(call, not wind, chosen) if call else []
        paying = [{"han": one.han or None, "fu": one.fu or None, "limit": one.limit or None} for one in worths]
        paid = {"call": scored.price.call(situation.tsumo), "transfers": transfers_json(done.before, done.transfers)}
        return views.score_json(scored) | {"total": total, **paid, "paid_by": paying}

    present(as_json, blocks, data)


def _sets(name: str, what: str) -> Callable[[options.F], options.F]:
    kinds = click.Choice(["simple", "terminal", "honour", "honor"], case_sensitive=False)
    return click.option(
        f"--{name}", multiple=True, type=kinds, metavar="simple|terminal|honour", help=f"{what}. Repeat it for more."
    )


@click.command(epilog=example("fu --ankou terminal --pon simple --pair dragon --wait closed"))
@_sets("pon", "An open triplet, or one completed by ron")
@_sets("ankou", "A closed triplet")
@_sets("kan", "An open kan")
@_sets("ankan", "A closed kan")
@click.option("--chi", "--open", "chi", is_flag=True, help="The hand has a called run.")
@click.option(
    "--pair", type=click.Choice(get_args(fu_rules.Pair)), default="plain", help="What the pair is; else plain."
)
@click.option(
    "--wait",
    type=click.Choice([*get_args(fu_rules.Wait), *fu_rules.WAIT_NAMES]),
    default="two-sided",
    metavar="WAIT",
    help="two-sided (the default), closed, edge, pair or triplet; or ryanmen, kanchan, penchan, tanki or shanpon.",
)
@click.option("--tsumo", is_flag=True, help="The win was self-drawn.")
@click.option("--seven-pairs", is_flag=True, help="The hand is chiitoitsu.")
@_choose_rules
def fu(
    session: Session,
    chi: bool,
    pair: fu_rules.Pair,
    wait: Any,
    tsumo: bool,
    seven_pairs: bool,
    rules: str | None,
    settings: tuple[str, ...],
    as_json: bool,
    **sets: tuple[str, ...],
) -> None:
    """Runs bring no fu, so only triplets and kans are listed."""
    triplets = [
        fu_rules.Triplet(closed=name.startswith("an"), terminal=tiles != "simple", kan=name.endswith("kan"))
        for name in ("pon", "ankou", "kan", "ankan")
        for tiles in sets[name]
    ]
    if seven_pairs and (triplets or chi):
        raise Refusal("Seven pairs has no triplets or runs.", "Give --seven-pairs alone.")
    shape = fu_rules.described(triplets, pair, fu_rules.WAIT_NAMES.get(wait, wait), chi, tsumo)
    parts = fu_rules.SEVEN_PAIRS if seven_pairs else fu_rules.parts_of(shape, chosen_or_clubs(session, rules, settings))
    listed = [{"part": part, "fu": amount} for part, amount in parts]
    present(as_json, lambda: [views.fu_sum(parts)], lambda: {"fu": fu_rules.total(parts), "parts": listed})


@click.command(epilog=example("table --rules m-league"))
@_choose_rules
def table(session: Session, rules: str | None, settings: tuple[str, ...], as_json: bool) -> None:
    chosen = chosen_or_clubs(session, rules, settings)
    ways = {"ron": (False, False), "tsumo": (False, True), "dealer_ron": (True, False), "dealer_tsumo": (True, True)}
    present(
        as_json, lambda: views.score_table(chosen), lambda: {way: views.grid(*how, chosen) for way, how in ways.items()}
    )


COMMANDS = options.commands(score, fu, table)
