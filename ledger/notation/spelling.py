"""A command as the words that enter it."""

from collections.abc import Iterable

from ledger.club import commands as club
from ledger.core.command import Command, GameCommand, Show, ShowGame, ShowTournament
from ledger.core.figures import decimal
from ledger.core.grammar import line
from ledger.core.players import Players
from ledger.game import commands as game
from ledger.tournament import commands as tournament

TO_FILL_IN = "..."  # in place of a reason that only its author can give
_VIEWS = {"seasons": "season", "club-history": "history --club", "presets": "rules --list", "tournaments": "tournament"}


def spelled(command: Command) -> str:
    """As a line of a scoresheet or of the history."""
    return line(_words(command))


def spell(command: Command) -> list[str]:
    """As the shell's words. There a name such as -Q- would be an option, unless it stands after `--`."""
    words = _words(command)
    first_arg = 2 if isinstance(command, club.MemberCommand | tournament.TournamentCommand | ShowTournament) else 1
    first_option = next((index for index, word in enumerate(words) if word.startswith("--")), len(words))
    args = words[first_arg:first_option]
    if any(arg.startswith("-") for arg in args):
        return [*words[:first_arg], *words[first_option:], "--", *args]
    return words


def _words(command: Command) -> list[str]:
    if isinstance(command, Show):
        return _VIEWS.get(command.view, command.view).split()
    if isinstance(command, ShowTournament):
        return ["tournament", "show", command.tournament]
    if isinstance(command, tournament.AnyTournamentCommand):
        verb, *rest = _tournament(command)
        return ["tournament", verb, command.tournament, *rest]
    if isinstance(command, ShowGame):
        words: list[str] = [command.view]
    elif isinstance(command, game.AskTheTable):
        words = ["audit", "--ask"]
    elif isinstance(command, game.Needs):
        words = ["needs", command.player] if command.player else ["needs"]
    elif isinstance(command, game.New | game.Result):
        words = _start(command)
    elif isinstance(command, game.Substitute):
        words = ["substitute", command.player, command.substitute, *_option("from-hand", command.from_hand)]
        words += _option("reason", command.reason)
    elif isinstance(command, game.Entry):
        words = _entry(command)
    elif isinstance(command, game.Correction | game.Refereeing | game.Undo):
        words = _correction(command)
    else:
        assert isinstance(command, club.AnyClubCommand)
        words = _club(command)
    if isinstance(command, GameCommand):
        words += _option("game", command.game)
    return words


def _start(command: game.New | game.Result) -> list[str]:
    if isinstance(command, game.New):
        words = ["new", *command.players]
    elif command.points:
        words = ["result", *_pairs((player, decimal(points)) for player, points in command.figures), "--points"]
    else:
        words = ["result", *_pairs(command.figures), *_option("sticks", command.sticks or None)]
    if isinstance(command, game.Result):
        words += _option("penalty", *_pairs((player, _amount(points)) for player, points in command.penalties))
        words += _listed("chombo", command.chombos)
        words += _flag("unbalanced", command.unbalanced) + _flag("again", command.again)
    words += _option("substitute", *_pairs(command.substitutes))
    return words + _setup(command) + _option("id", command.id) + _flag("remember", command.remember)


def _setup(command: game.Start | game.Revise) -> list[str]:
    words = _option("rules", command.rules) + _option("set", *command.settings) + _option("date", command.date)
    if command.label is not None:
        words += ["--label", command.label]
    words += _listed("guest", command.guests) + _flag("friendly", bool(command.friendly))
    words += _flag("no-friendly", command.friendly is False and isinstance(command, game.Revise))
    words += _in_tournament(command.tournament, command.round) + _option("table", command.table)
    return words + _option("fill-in", *command.fill_ins)


def _in_tournament(name: str | None, round_: int | None) -> list[str]:
    return _option("tournament", "none" if name == "" else name) + _option("round", round_)


def _entry(command: game.Entry) -> list[str]:
    match command:
        case game.Riichi():
            return ["riichi", *command.players]
        case game.End():
            return ["end"]
        case game.Time():
            return ["time", *_option("more-hands", command.more)]
        case game.Count():
            return ["count", *_pairs(command.trays), *_option("sticks", command.sticks)]
        case game.Transfer():
            sides = _option("from", command.payer) + _option("to", command.payee)
            return ["transfer", str(command.points), *sides, *_reason(command.reason)]
        case game.Resume():
            words = ["resume", str(command.position)] if command.position else ["resume"]
            words += _pairs(command.scores) + _option("dealer", command.dealer)
            return words + _option("honba", command.honba) + _option("sticks", command.sticks) + _reason(command.reason)
    return _outcome(command) + _listed("riichi", command.riichi)


def _outcome(command: game.Outcome) -> list[str]:
    match command:
        case game.Ron():
            words = ["ron", *(word for win in command.wins for word in (win.player, win.value))]
            words += ["--from", command.discarder, *_flag("riichi-tile", bool(command.riichi_tile))]
            words += _flag("no-riichi-tile", command.riichi_tile is False)
        case game.Tsumo():
            words = ["tsumo", command.win.player, command.win.value]
        case game.Draw():
            return ["draw", *command.tenpai, *_listed("nagashi", command.nagashi), *_listed("dead", command.dead)]
        case game.Abort():
            return ["abort", command.kind]
        case game.Chombo():
            return ["chombo", command.player]
    words += _option("pao", "none" if command.pao == "" else command.pao)
    return words + _listed("paid", None if command.paid is None else tuple(map(_paid, command.paid)))


def _paid(paid: game.Paid | game.PaidAsCalled) -> str:
    if isinstance(paid, game.PaidAsCalled):
        return f"{paid.each}all" if paid.each == paid.dealer else f"{paid.each}/{paid.dealer}"
    sides = ":".join(filter(None, (paid.payer, paid.winner)))
    return f"{sides}={paid.points}" if sides else str(paid.points)


def _correction(command: game.Correction | game.Refereeing | game.Undo) -> list[str]:
    match command:
        case game.Undo():
            words = ["undo", str(command.target)] if command.target else ["undo"]
            return words + _option("reason", command.reason)
        case game.Dispute():
            return ["dispute", str(command.hand), "--note", command.note or TO_FILL_IN]
        case game.Ruling():
            words = ["ruling", str(command.hand)]
            if command.verdict:
                words.append(f"--{command.verdict}")
        case game.SetCountAside():
            words = ["ruling", "count"]
        case game.LetResultStand():
            words = ["ruling", "result"]
        case game.Amend():
            words = ["amend", str(command.hand), spelled(command.entry)]
        case game.AmendRiichi():
            words = ["amend", str(command.hand), *_option("add-riichi", *command.add)]
            words += _option("remove-riichi", *command.remove) + _listed("riichi", command.only)
        case game.AmendResult():
            words = ["amend", "result", spelled(command.entry)]
        case game.Insert():
            words = ["insert", str(command.hand), spelled(command.entry)]
        case game.VoidHand():
            words = ["void", str(command.hand)]
        case game.VoidGame():
            words = ["void", "game"]
        case game.Reseat():
            words = ["reseat", *map(_seat, command.seats)]
        case game.Revise():
            words = ["revise", *_setup(command)]
    return words + _reason(command.reason)


def _seat(seat: game.Seat) -> str:
    return f"{seat.player}={seat.really}" if seat.really else seat.player


def _club(command: club.AnyClubCommand) -> list[str]:
    match command:
        case club.SetRules():
            words = ["rules", command.rules] if command.rules else ["rules"]
            return [*words, *_option("set", *command.settings), *_option("game", command.of_game), "--default"]
        case club.AddMembers():
            return ["members", "add", *command.names]
        case club.AddAlias():
            return ["members", "alias", command.member, command.alias]
        case club.RenameMember():
            return ["members", "rename", command.member, command.name]
        case club.MergeMembers():
            return ["members", "merge", command.member, command.into]
        case club.MarkGuest():
            return ["members", "guest", command.member, *_option("until", command.until)]
        case club.NameSeason():
            words = ["season", command.name, *filter(None, (command.first, command.last))]
            words += _option("rank", command.rank) + _option("min-games", command.least)
            return words + _flag("guests", bool(command.guests)) + _flag("no-guests", command.guests is False)
        case club.Adjust():
            words = [command.kind, command.player, _amount(command.points), *_reason(command.reason)]
            words += _option("date", command.date) + _option("seats", command.seats)
            words += _in_tournament(command.tournament, command.round)
            return words + _flag("standings-only", command.standings_only)
        case club.Revoke():
            return ["revoke", f"club.{command.target}", *_reason(command.reason)]
        case club.SetTerms():
            return ["terms", *_terms(command.terms)]
        case club.Settle():
            words = ["settle", *_option("date", command.date), *_terms(command.terms)]
            words += _option("chips", *_pairs(command.chips))
            words += _option("cost", *_pairs((player, _amount(cost)) for player, cost in command.costs))
            return words + _flag("paid", command.paid)
        case club.Pay():
            words = ["pay", command.payer, command.payee, _amount(command.amount)]
            return words + _option("date", command.date) + _option("unit", command.unit)
        case club.SettleAccounts():
            words = ["accounts", command.player] if command.player else ["accounts"]
            words += _option("from", command.first) + _option("to", command.last)
            return [*words, "--paid" if command.paid else "--chat"]


def _tournament(command: tournament.AnyTournamentCommand) -> list[str]:
    """Without the tournament's name, which follows the verb."""
    match command:
        case tournament.NewTournament():
            return ["new", *_entrants(command.entrants), *_settings(command)]
        case tournament.SetTournament():
            words = ["set", *_settings(command)]
            return words if command.reason is None else words + _reason(command.reason)
        case tournament.JoinTournament():
            return ["join", *_entrants(command.entrants)]
        case tournament.Withdraw():
            return ["withdraw", *command.players]
        case tournament.SeatRound():
            words = ["seat", *_flag("by-rank", command.by_rank), *_option("table", *map(",".join, command.tables))]
            words += _option("fill-in", *command.fill_ins)
            return words + _flag("again", command.again) + _flag("anyway", command.anyway)
        case tournament.Swap():
            return ["swap", command.first, command.second]
        case tournament.Cut():
            words = ["cut", str(command.best), *_option("points", command.carry), *_option("with", *command.chosen)]
            return words + _flag("anyway", command.anyway)
        case tournament.SetTimer():
            minutes = [] if command.minutes is None else [str(command.minutes)]
            return ["timer", command.action, *minutes, *_option("table", command.table)]
        case tournament.CancelTournament():
            return ["cancel", *_reason(command.reason)]


def _entrants(entrants: tuple[tournament.Entrant, ...]) -> list[str]:
    """Words give one team for all, and one player's id."""
    words = [one.name for one in entrants]
    if len({one.team for one in entrants}) == 1:
        words += _option("team", entrants[0].team)
    if len(entrants) == 1:
        words += _option("id", entrants[0].id)
    return words


def _settings(command: tournament.Settings) -> list[str]:
    words = _option("rounds", command.rounds) + _option("seating", command.seating) + _option("rules", command.rules)
    words += _option("set", *command.settings) + _option("minutes", command.minutes)
    words += _option("more-hands", command.more_hands) + _option("hide-last", command.hidden)
    return words + _option("counts-in", command.counts_in)


def _terms(terms: club.TermChanges) -> list[str]:
    amounts = {
        "rate": terms.rate,
        "round": terms.step,
        "chip-value": terms.chip,
        "yakitori": terms.yakitori,
        "bust-bonus": terms.bust,
    }
    words = _option("unit", terms.unit)
    for name, amount in amounts.items():
        if amount is not None:
            words += _option(name, _amount(amount))
    return words


def _amount(thousandths: int) -> str:
    return decimal(thousandths, places=0)


def _option(name: str, *values: object) -> list[str]:
    """The option once for each value that there is."""
    return [word for value in values if value not in ("", None) for word in (f"--{name}", str(value))]


def _flag(name: str, given: bool) -> list[str]:
    return [f"--{name}"] if given else []


def _listed(name: str, players: Players | None) -> list[str]:
    if players is None:
        return []
    return _option(name, *(players or ["none"]))


def _reason(reason: str) -> list[str]:
    return ["--reason", reason or TO_FILL_IN]


def _pairs(figures: Iterable[tuple[str, object]]) -> list[str]:
    return [f"{player}={figure}" for player, figure in figures]
