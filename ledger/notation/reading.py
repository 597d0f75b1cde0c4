"""The words of a game's command become its typed value."""

import re
from collections.abc import Callable, Iterable
from typing import TypeVar

from msgspec import Struct
from msgspec.structs import replace

from ledger.core.dates import read_day
from ledger.core.event import Day
from ledger.core.figures import thousandths, whole
from ledger.core.grammar import Words, pairs, parse, split
from ledger.core.language import _, one_of, pgettext
from ledger.core.players import Figures, Players
from ledger.core.refusal import Refusal
from ledger.core.words import fold, quoted
from ledger.game import commands
from ledger.game.commands import AnyGameCommand, HandName, Paid, PaidAsCalled, Position, Seat
from ledger.game.winners import ron_wins, tsumo_win
from ledger.notation.verbs import ABORTS, ABORTS_IN_JAPANESE, OUTCOMES
from ledger.scoring.values import read_call

AnyStart = TypeVar("AnyStart", bound=commands.Start)
_WIND_LETTERS = str.maketrans("東南西北", "eswn", "局")

_TYPED_ABORTS: dict[str, commands.AbortKind] = {
    **{kind: kind for kind in ABORTS},
    **ABORTS_IN_JAPANESE,
    "四風子連打": "four-winds",
    "四家リーチ": "four-riichi",
    "四人リーチ": "four-riichi",
    "トリロン": "triple-ron",
}


class Reader(Struct, frozen=True):
    """Words need the date from outside, and whether `a,b` or `none` is one player's name.

    `may_be_name` also allows for a shortened name. Without it, any word may be one.
    """

    today: Day
    is_name: Callable[[str], bool]
    may_be_name: Callable[[str], bool] = bool

    def command(self, words: Words) -> AnyGameCommand:
        args = words.args
        match words.verb:
            case "new" if len(args) < 3 and (args or "table" not in words):
                raise words.misspelt(_("That is too few words for `{verb}`.", verb=words.verb))
            case "new":
                return self._with_setup(commands.New(tuple(args)), words)
            case "result":
                return self._result(words)
            case "riichi":
                return commands.Riichi(self._players(args))
            case "end":
                return commands.End()
            case "time":
                return commands.Time(words.number("more-hands", _("the hands after the signal")))
            case "substitute":
                hand = read_hand(words.one("from-hand")) if "from-hand" in words else None
                return commands.Substitute(args[0], args[1], hand, words.optional("reason"))
            case "count":
                return commands.Count(_scores(args), words.number("sticks", _("the sticks")))
            case "transfer":
                points = whole(args[0], _("the points"))
                return commands.Transfer(points, words.one("from"), words.one("to"), words.needed("reason"))
            case "resume":
                return _resume(words)
            case "dispute":
                return commands.Dispute(read_hand(args[0]), words.needed("note"))
            case "ruling":
                return _ruling(words)
            case "undo":
                target = whole(args[0], _("an entry's number")) if args else None
                return commands.Undo(target, words.one("reason"))
            case "amend":
                return self._amend(words)
            case "insert":
                entry = self.command(_inner(words, (*OUTCOMES, "transfer", "resume")))
                assert isinstance(entry, commands.Outcome | commands.Transfer | commands.Resume)
                return commands.Insert(read_hand(args[0]), entry, words.needed("reason"))
            case "void" if fold(args[0]) == "game":
                return commands.VoidGame(words.needed("reason"))
            case "void":
                return commands.VoidHand(read_hand(args[0]), words.needed("reason"))
            case "reseat":
                return commands.Reseat(tuple(map(self._seat, args)), words.needed("reason"))
            case "revise":
                return self._revise(words)
        return self._outcome(words)

    def _outcome(self, words: Words) -> commands.Outcome:
        args, pao = words.args, words.optional("pao")
        if pao and fold(pao) == "none" and not self.is_name(pao):
            pao = ""
        riichi = self._listed(words, "riichi")
        match words.verb:
            case "ron":
                discarder = words.needed("from")
                wins = ron_wins(words, self.is_name, self.may_be_name)
                paid = _payments(words, several_winners=len(wins) > 1)
                return commands.Ron(
                    wins, discarder, pao, words.switch("riichi-tile", "no-riichi-tile"), paid, riichi=riichi
                )
            case "tsumo":
                win = tsumo_win(words, self.is_name)
                return commands.Tsumo(win, pao, _payments(words, several_winners=False), riichi=riichi)
            case "draw":
                nagashi, dead = self._listed(words, "nagashi"), self._listed(words, "dead")
                return commands.Draw(self._players(args), nagashi, dead, riichi=riichi)
            case "abort":
                return commands.Abort(_abort_kind(args[0]), riichi=riichi)
        assert words.verb == "chombo"
        return commands.Chombo(args[0], riichi=riichi)

    def _result(self, words: Words) -> commands.Result:
        typed = pairs(words.args)
        if "points" in words:
            figures = tuple(
                (player, thousandths(figure, pgettext("settled", "the points"))) for player, figure in typed
            )
        elif any("." in figure for _player, figure in typed):
            raise Refusal(_("Those look like settled points, not scores."), _("Add --points to keep them as given."))
        else:
            figures = _scores(words.args)
        sticks = whole(words.one("sticks") or "0", _("the sticks"))
        result = commands.Result(figures, sticks, "points" in words, "unbalanced" in words, "again" in words)
        return self._with_setup(
            replace(result, penalties=_penalties(words), chombos=self._listed(words, "chombo")), words
        )

    def _with_setup(self, start: AnyStart, words: Words) -> AnyStart:
        seats = [self._seat(word) for word in words.every("substitute")]
        if not all(seat.really for seat in seats):
            raise words.misspelt(_("A substitute is given as PLAYER=OTHER."))
        start = replace(start, substitutes=tuple((seat.player, seat.really) for seat in seats))
        return replace(start, **self._setup(words), id=words.optional("id"), remember="remember" in words)

    def _revise(self, words: Words) -> commands.Revise:
        return replace(commands.Revise(reason=words.needed("reason")), **self._setup(words))

    def _setup(self, words: Words) -> dict[str, object]:
        """The fields that a start and a revision share."""
        return {
            "rules": words.optional("rules"),
            "settings": words.every("set"),
            "date": read_day(words.one("date"), self.today) if "date" in words else None,
            "label": words.optional("label"),
            "guests": self._listed(words, "guest"),
            "friendly": words.switch("friendly", "no-friendly"),
            "tournament": tournament_named(words),
            "round": words.number("round", _("the round")),
            "table": words.number("table", _("the table")),
            "fill_ins": words.every("fill-in"),
        }

    def _amend(self, words: Words) -> commands.Amend | commands.AmendRiichi | commands.AmendResult:
        add, remove = self._players(words.every("add-riichi")), self._players(words.every("remove-riichi"))
        if len(words.args) == 1:
            if not (add or remove or "riichi" in words):
                raise words.misspelt(_("Give the entry in quotes, or say whose riichi to add or to take out."))
            only = self._listed(words, "riichi")
            return commands.AmendRiichi(read_hand(words.args[0]), add, remove, only, words.needed("reason"))
        if add or remove:
            raise words.misspelt(_("Beside an entry in quotes, give all of the hand's riichi with --riichi."))
        restated = fold(words.args[0]) in ("result", "game")
        entry = self.command(_inner(words, ("result",) if restated else (*OUTCOMES, "result")))
        if isinstance(entry, commands.Result):
            if not restated and fold(words.args[0]) != "1":
                raise words.misspelt(_("A result is not one hand's outcome."))
            return commands.AmendResult(entry, words.needed("reason"))
        assert isinstance(entry, commands.Outcome)
        return commands.Amend(read_hand(words.args[0]), entry, words.needed("reason"))

    def _seat(self, word: str) -> Seat:
        """PLAYER or OLD=NEW, where a name may itself hold an equals sign."""
        if "=" not in word or self.is_name(word):
            return Seat(word)
        splits = [index for index, letter in enumerate(word) if letter == "="]
        at = next((index for index in splits if self.is_name(word[:index])), splits[0])
        return Seat(word[:at], really=word[at + 1 :])

    def _listed(self, words: Words, option: str) -> Players | None:
        return self._players(words.every(option)) if option in words else None

    def _players(self, typed: Iterable[str]) -> Players:
        """Players given as separate words, or with commas between them, or as `none`."""
        players: list[str] = []
        for text in typed:
            parts = [part.strip() for part in re.split("[,、]", text) if part.strip()]
            if fold(text) == "none":
                parts = []
            if parts != [text] and self.is_name(text):
                parts = [text]
            players += parts
        return tuple(players)


def tournament_named(words: Words) -> str | None:
    """Empty for `none`."""
    return "" if fold(words.one("tournament")) == "none" else words.optional("tournament")


def as_hand(typed: str) -> HandName | None:
    """A hand's number, or a position such as `S3`, `S3-2` or `南3局2本場`."""
    text = fold(typed).translate(_WIND_LETTERS)
    if match := re.fullmatch(r"#?([0-9]{1,4})", text):
        return int(match[1])
    if match := re.fullmatch(r"([eswn])([1-4])(?:(?:-| ?(?=[0-9]+本場))([0-9]{1,3})(?:本場)?)?", text):
        honba = int(match[3]) if match[3] else None
        return Position(match[1].upper(), int(match[2]), honba)  # type: ignore[arg-type]
    return None


def read_hand(typed: str) -> HandName:
    hand = as_hand(typed)
    if hand is None:
        advice = _("Give its number in `log`, or a position such as S3-2.")
        raise Refusal(_("{word} is not a hand.", word=quoted(typed)), advice)
    return hand


def _inner(words: Words, verbs: tuple[str, ...]) -> Words:
    """The entry in quotes, with the options that may stand outside them."""
    inner = parse(split(words.args[1]))
    if inner.verb not in verbs:
        raise words.misspelt(_("Here the entry in quotes is {verbs}.", verbs=one_of(verbs)))
    options = dict(inner.options)
    if inner.verb in ("transfer", "resume"):
        options.setdefault("reason", [words.needed("reason")])
    if "riichi" in words:
        if inner.verb not in OUTCOMES:
            raise words.misspelt(_("`{verb}` has no riichi.", verb=inner.verb))
        options["riichi"] = inner.every("riichi") + words.every("riichi")
    return Words(inner.verb, inner.args, options)


def _scores(args: Iterable[str]) -> Figures:
    return tuple((player, whole(score, _("a score"))) for player, score in pairs(args))


def _penalties(words: Words) -> Figures:
    """They come off, whether or not they are written with a minus."""
    return tuple((player, abs(thousandths(points, _("a penalty")))) for player, points in pairs(words.every("penalty")))


def _abort_kind(typed: str) -> commands.AbortKind:
    if kind := _TYPED_ABORTS.get(fold(typed)):
        return kind
    advice = _("Choose {kinds}.", kinds=one_of(ABORTS))
    raise Refusal(_("{word} is not an abortive draw.", word=quoted(typed)), advice)


def _payments(words: Words, several_winners: bool) -> tuple[Paid | PaidAsCalled, ...] | None:
    """Several may stand in one word with commas between them, beside the commas in 1,000."""
    if "paid" not in words:
        return None
    if [fold(text) for text in words.every("paid")] == ["none"]:
        return ()
    parts = [part for text in words.every("paid") for part in re.split(r"(?<=[0-9]),(?![0-9]{3}(?:$|[,/a]))", text)]
    return tuple(_payment(part, words.verb == "tsumo", several_winners) for part in parts)


def _payment(text: str, tsumo: bool, several_winners: bool) -> Paid | PaidAsCalled:
    sides, _equals, figure = text.rpartition("=")
    if several_winners:
        payer, _colon, winner = sides.rpartition(":")
        if not winner:
            advice = _("Write WINNER=POINTS, or PAYER:WINNER=POINTS.")
            raise Refusal(_("With several winners, --paid says who was paid."), advice)
        return Paid(whole(figure, _("what was paid")), payer, winner)
    if sides or not tsumo:
        return Paid(whole(figure, _("what was paid")), payer=sides)
    call = read_call(figure)
    if not call or not call.tsumo:
        advice = _("Write 1000/2000, 2000all, or PAYER=POINTS for each.")
        raise Refusal(_("{text} does not say who paid what.", text=quoted(text)), advice)
    return PaidAsCalled(call.each, call.dealer)


def _resume(words: Words) -> commands.Resume:
    args, position = list(words.args), None
    if args and "=" not in args[0]:
        typed = args.pop(0)
        hand = as_hand(typed)
        if not isinstance(hand, Position):
            advice = _("Write it as S2, or as S2-1 with a honba.")
            raise Refusal(_("{word} is not a round.", word=quoted(typed)), advice)
        position = hand
    return commands.Resume(
        position,
        _scores(args),
        words.one("dealer"),
        words.number("honba", _("the honba")),
        words.number("sticks", _("the sticks")),
        words.needed("reason"),
    )


def _ruling(words: Words) -> commands.Ruling | commands.SetCountAside | commands.LetResultStand:
    reason = words.needed("reason")
    if "stands" in words and "repay" in words:
        raise words.misspelt(_("Rule either --stands or --repay."))
    if fold(words.args[0]) == "count":
        if "repay" in words:
            raise Refusal(_("A count can only be set aside."), _("To move points, use `transfer`."))
        return commands.SetCountAside(reason)
    if fold(words.args[0]) == "result":
        if "repay" in words:
            raise Refusal(_("A result can only be ruled to stand."), _("To change its scores, use `amend result`."))
        return commands.LetResultStand(reason)
    hand = read_hand(words.args[0])
    if "stands" in words:
        return commands.Ruling(hand, "stands", reason)
    if "repay" in words:
        return commands.Ruling(hand, "repay", reason)
    return commands.Ruling(hand, None, reason)
