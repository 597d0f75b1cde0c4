"""Deciding what a club's command does."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from ledger.book import picking
from ledger.book.queries import Ledger
from ledger.book.writing import Decision, records
from ledger.club import commands
from ledger.club.events import ClubEvent, ClubRules, Paid
from ledger.club.state import Club
from ledger.core.event import Day, Stamp
from ledger.core.language import _
from ledger.core.people import with_members
from ledger.core.refusal import Refusal, Retry
from ledger.core.streams import CLUB_STREAM, OPEN
from ledger.entry import records as club_records
from ledger.entry.members import member_events
from ledger.game.context import Context
from ledger.money import paying, settling
from ledger.money.terms import terms_for
from ledger.money.treasury import Treasury
from ledger.scoring.rules import Rules
from ledger.scoring.settings import changed


class Recorded(Struct, frozen=True):
    """What a command added to the club's records, which were `before`.

    `payments` is there for a payment, and `repriced` are the unsettled evenings that take the club's new terms.
    A payment, a penalty or a bonus may be just like an earlier entry, whose number is `twin`.
    """

    before: Club
    stamp: Stamp
    events: Sequence[ClubEvent]
    payments: paying.Payments | None = None
    repriced: Sequence[Day] = ()
    twin: int = 0


def decide(ledger: Ledger, command: commands.AnyClubCommand, context: Context) -> Decision[Recorded]:
    done = Recorded(ledger.club(), ledger.stamp, [])
    if isinstance(command, commands.Pay):
        payments = paying.payment(ledger, command)
        done = replace(done, events=payments.events, payments=payments)
    elif isinstance(command, commands.SetTerms):
        done = replace(done, events=[settling.club_terms(ledger, command)], repriced=_unsettled(ledger))
    else:
        done = replace(done, events=_events(ledger, command, replace(context, new_id=ledger.new_id)))
    if isinstance(command, commands.Pay | commands.Adjust):
        done = replace(done, twin=_twin(done.events[-1], ledger.club()))
    return Decision(done, records(ledger, CLUB_STREAM, done.events))


def _twin(new: ClubEvent, club: Club) -> int:
    def substance(event: ClubEvent) -> object:
        if isinstance(event, Paid):
            return event.payer, event.payee, event.amount, event.unit, event.day, event.date
        return replace(event, id="")

    twins = [one for one in club.in_force if type(one) is type(new) and substance(one) == substance(new)]
    return club.number_of(twins[-1]) if twins else 0


def _events(ledger: Ledger, command: commands.AnyClubCommand, context: Context) -> Sequence[ClubEvent]:
    match command:
        case commands.SetRules():
            return [ClubRules(context.new_id(), _rules(ledger, command, context))]
        case commands.NameSeason():
            return [club_records.season(command, ledger.club(), context)]
        case commands.Adjust():
            return [club_records.adjustment(_in_full(ledger, command), ledger.club(), context)]
        case commands.Revoke():
            return [club_records.revocation(command, ledger.club(), context)]
        case commands.Settle():
            return settling.settled(ledger, command).events
        case commands.SettleAccounts():
            return paying.cleared(ledger, command).events
    assert isinstance(command, commands.MemberCommand)
    return member_events(command, context)


def _rules(ledger: Ledger, command: commands.SetRules, context: Context) -> Rules:
    if command.rules is not None:
        rules = context.find_rules(command.rules)
    elif command.of_game is not None:
        rules = ledger.game(command.of_game).rules
    else:
        rules = context.club_rules(4)
    return changed(rules, command.settings)


def _in_full(ledger: Ledger, command: commands.Adjust) -> commands.Adjust:
    """With the member's name, and for one of the club's own, the evening and the standings that it counts in."""
    named = with_members(command, ledger.roster)
    if named.tournament:
        return named
    club_records.check_not_a_tournaments(named, ledger.club(), ledger.stamp.day)
    games = (summary for _number, summary in ledger.summaries())
    seats = named.seats or club_records.usual_seats(named.player, games, ledger.roster)
    return replace(named, date=named.date or _evening_of_an_adjustment(ledger), seats=seats)


def _evening_of_an_adjustment(ledger: Ledger) -> Day:
    """The last with a finished game, as for settling, unless a later one's first game is being played."""
    last = Treasury(ledger).last_evening()
    for number, summary in ledger.summaries(OPEN):
        if summary.date > last and ledger.for_money().covers(summary) and not picking.is_idle(ledger, number):
            raise Refusal(
                _(
                    "The last finished game was on {last}, but one of {date} is being played.",
                    last=last,
                    date=summary.date,
                ),
                _("Say which evening this counts in."),
                *(Retry(_("For {date}", date=date), {"date": date}) for date in (summary.date, last)),
                field="date",
            )
    return last


def _unsettled(ledger: Ledger) -> list[Day]:
    dates = dict.fromkeys(seal.date for _number, seal in ledger.seals(ledger.for_money()))
    return [date for date in dates if not terms_for(ledger.club(), date).fixed]
