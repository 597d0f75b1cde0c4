"""Deciding what a club's command does."""

from collections.abc import Sequence

from msgspec import Struct

from ledger.book import settling
from ledger.book.queries import Ledger
from ledger.book.streams import CLUB_STREAM
from ledger.book.writing import Decision, records
from ledger.club.events import ClubEvent, ClubRules
from ledger.club.state import Club
from ledger.commands import club as commands
from ledger.entry import records as club_records
from ledger.entry.context import Context
from ledger.entry.members import member_events
from ledger.event import Stamp
from ledger.rules import Rules
from ledger.rules.settings import changed


class Recorded(Struct, frozen=True):
    """What a command added to the club's records, which were `before`."""

    before: Club
    stamp: Stamp
    events: Sequence[ClubEvent]


def decide(ledger: Ledger, command: commands.AnyClubCommand, context: Context) -> Decision[Recorded]:
    events = _events(ledger, command, context)
    return Decision(Recorded(ledger.club(), ledger.stamp, events), records(ledger, CLUB_STREAM, events))


def _events(ledger: Ledger, command: commands.AnyClubCommand, context: Context) -> Sequence[ClubEvent]:
    match command:
        case commands.SetRules():
            return [ClubRules(context.new_id(), _rules(ledger, command, context))]
        case commands.NameSeason():
            return [club_records.season(command, context)]
        case commands.Adjust():
            return [club_records.adjustment(command, ledger.whole_club(), context)]
        case commands.Revoke():
            return [club_records.revocation(command, ledger.club(), context)]
        case commands.SetTerms():
            return [settling.club_terms(ledger, command)]
        case commands.Settle():
            return settling.settled(ledger, command)[1]
        case commands.Pay():
            return settling.payment(ledger, command)
    return member_events(command, context)


def _rules(ledger: Ledger, command: commands.SetRules, context: Context) -> Rules:
    if command.rules is not None:
        rules = context.find_rules(command.rules)
    elif command.of_game is not None:
        rules = ledger.game(command.of_game).rules
    else:
        rules = context.club_rules(4)
    return changed(rules, command.settings)
