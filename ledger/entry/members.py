"""Commands about members become the club's events."""

from ledger.club import commands
from ledger.club.events import Alias, ClubEvent, Enrol, Guest, Merge, Rename
from ledger.core import words
from ledger.core.command import Show
from ledger.core.dates import checked_day
from ledger.core.language import Message, _
from ledger.core.people import with_members
from ledger.core.refusal import Fix, Refusal, Retry
from ledger.core.roster import Roster
from ledger.game.context import Context
from ledger.notation.verbs import MOST_NAMES


def member_events(command: commands.MemberCommand, context: Context) -> list[ClubEvent]:
    roster, new_id = context.roster, context.new_id
    command = with_members(command, roster)
    match command:
        case commands.AddMembers():
            return [Enrol(new_id(), name) for name in _new_names(command, roster)]
        case commands.AddAlias():
            return [Alias(new_id(), command.member, _free_for(command, command.alias, roster))]
        case commands.RenameMember():
            name = words.name(command.name)
            if roster.name(name) != command.member:
                name = _free_for(command, name, roster)
            return [Rename(new_id(), command.member, name)]
        case commands.MarkGuest():
            return [Guest(new_id(), command.member, command.until and checked_day(command.until))]
        case commands.MergeMembers():
            if command.member == command.into:
                cause = _("Both are names of {member} already.", member=command.member)
                raise Refusal(cause, None, Fix(_("See the members"), Show("members")))
            return [Merge(new_id(), command.member, command.into)]


def _new_names(command: commands.AddMembers, roster: Roster) -> list[str]:
    if len(command.names) > MOST_NAMES:
        raise Refusal(_("At most {most} members are added at a time.", most=MOST_NAMES), field="names")
    names: dict[str, str] = {}
    for name in map(words.name, command.names):
        names.setdefault(words.fold(name), name)
    if not names:
        raise Refusal(_("No name is given."), field="names")
    unfounded = set(map(words.fold, roster.unfounded))
    taken = [name for key, name in names.items() if name in roster and key not in unfounded]
    if taken:
        rest = tuple(name for name in names.values() if name not in taken)
        ways_out = [Retry(_("Add the others"), {"names": rest})] if rest else []
        raise Refusal(_taken(taken[0], roster), None, *ways_out, field="names")
    return list(names.values())


def _free_for(command: commands.AddAlias | commands.RenameMember, typed: str, roster: Roster) -> str:
    name = words.name(typed)
    if name not in roster:
        return name
    fixes, holder = [], roster.name(name)
    if holder != command.member:
        merge = commands.MergeMembers(holder, into=command.member)
        if isinstance(command, commands.RenameMember):
            merge = commands.MergeMembers(command.member, into=holder)
        fixes.append(Fix(_("If the two are one person"), merge))
    raise Refusal(_taken(name, roster), None, *fixes, field="name")


def _taken(name: str, roster: Roster) -> Message:
    return _("{name} is already a name of the member {member}.", name=name, member=roster.name(name))
