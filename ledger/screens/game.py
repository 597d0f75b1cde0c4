"""The screens of one game."""

from collections.abc import Mapping
from itertools import islice

from msgspec import DecodeError, json
from msgspec.structs import replace

from ledger.audit.auditing import audit
from ledger.audit.findings import findings, is_open
from ledger.audit.inquiry import inquire
from ledger.book.queries import Ledger
from ledger.core.language import Wording, _, pgettext
from ledger.core.refusal import Refusal
from ledger.core.words import fold
from ledger.game import commands
from ledger.game.effective import undone
from ledger.game.events import End, Outcome, Riichi, Start, Voided
from ledger.game.reducer import refuse_over
from ledger.game.substitutes import as_played
from ledger.money.terms import terms_for
from ledger.screens import game_forms as forms
from ledger.screens import table
from ledger.screens.countdown import countdown
from ledger.screens.forms import rules_forms
from ledger.screens.parts import Action, Actions, Part, Screen, command_button, render_blocks, route, seen
from ledger.tournament.rounds import time_to_call
from ledger.views.audit import causes
from ledger.views.audit import findings as audit_views
from ledger.views.blocks import Block, Offer, Text, heading, quiet, warning
from ledger.views.game import explain, history, needs
from ledger.views.game import overview as game_views
from ledger.views.game.sentences import in_words
from ledger.views.scoring import rules

_FOLLOWED = 60  # later games among which the table's next one is looked for


class GameScreens:
    def __init__(self, ledger: Ledger, number: int) -> None:
        self._ledger, self._number, self._game = ledger, ledger.counted(number), ledger.game(number)
        self._playing = not self._game.result and not self._game.void

    def main(self) -> Screen:
        number, game = self._number, self._game
        title, back = _("Game {game}", game=number), Action(pgettext("a list", "Games"), route="")
        fixture = game.start.fixture
        tournament = self._ledger.tournaments.get(fold(fixture.tournament)) if fixture else None
        if fixture and tournament:
            back = Action(
                _("Table {table}", table=fixture.table),
                route=route("tournament", tournament.name, "table", fixture.table),
            )
        bar = [self._link(_("Log"), "log"), self._link(_("More"), "more")]
        if self._playing:
            draw = Action(_("Draw"), ending=replace(table.ending(number, game), begin="draw"))
            by_scores = game.hands and game.hands[-1].outcome.from_scores
            rows = [replace(forms.row(number, game), label=_("Scores"), primary=True)] if by_scores else []
            parts: list[Part] = [Actions([*rows, draw, self._undo(), *bar], "tabs")]
            if fixture and tournament:
                timer = countdown(tournament, fixture.round, fixture.table, self._ledger.stamp.at)
                if timer.ends or timer.seconds or time_to_call(self._ledger, number, game):
                    parts.append(timer)
            return replace(self._screen(title, parts), back=back, table=table.table(number, game, self._has_chips))
        parts = list(render_blocks([game_views.game_heading(number, game), *game_views.scoreboard(game)]))
        if is_open(game):
            parts += [
                *render_blocks([warning(_("The audit has something open."))]),
                Actions([self._link(_("Audit"), "audit")]),
            ]
        follow = None if tournament else self._next_game()
        next_steps = [
            replace(forms.next_game(self._ledger, game), primary=not follow),
            Action(_("The evening"), route=route("evening", game.start.date)),
        ]
        if tournament:
            standings = Action(_("Standings"), route=route("tournament", tournament.name, "standings"))
            next_steps = [replace(back, primary=True), standings]
        if follow:
            next_steps.insert(0, Action(_("The table's next game"), route=follow, primary=True))
        if game.start.final and not game.void:
            next_steps.append(forms.amend_result(self._ledger, number, game))
        if not game.void:
            next_steps += forms.stakes(self._ledger, number, game)
        parts.append(Actions([*next_steps, self._undo(), *bar]))
        return replace(self._screen(title, parts), back=back, follow=follow)

    @property
    def _has_chips(self) -> bool:
        """Whether a chip is worth anything on the game's evening, so that its hands are asked for theirs."""
        terms = terms_for(self._ledger.terms(), self._game.start.date)
        return bool(terms.chip) and not self._game.start.chips

    def more(self) -> Screen:
        number, game = self._number, self._game
        parts: list[Part] = []
        if self._playing:
            ending = table.ending(number, game)
            play = [Action(_("Abortive draw"), ending=replace(ending, begin="abort"))] if ending.aborts else []
            play += [
                Action(_("Chombo"), ending=replace(ending, begin="chombo")),
                forms.row(number, game),
                command_button(commands.End(game=number)),
                command_button(commands.Time(game=number)),
                self._link(_("Who needs what"), "needs"),
            ]
            parts.append(Actions(play))
        views = [self._link(_("Audit"), "audit"), self._link(_("History"), "history"), self._link(_("Rules"), "rules")]
        parts.append(Actions([*views, Action(_("The evening"), route=route("evening", game.start.date))]))
        if not game.void:
            parts.append(Actions(list(forms.refereeing(self._ledger, number, game)), title=_("For the referee")))
        return self._screen(_("Game {game}", game=number), parts)

    def log(self) -> Screen:
        game = self._game
        blocks: list[Block] = [game_views.game_heading(self._number, game)]
        if game.hands:
            blocks += [game_views.chart(game), quiet(_("Tap a hand for its arithmetic, or to correct it."))]
        rows = route("game", self._number, "hand")
        return self._screen(_("Log"), list(render_blocks([*blocks, *game_views.log(game)], rows)))

    def hand(self, entry: int) -> Screen:
        number, game = self._number, self._game
        hand = game.hand_recorded_by(entry)
        amending = replace(table.amending(number, game, hand), chips=self._has_chips)
        inserting = replace(table.inserting(number, game, hand), chips=self._has_chips)
        entered = history.corrections_of(number, self._ledger.history(number), hand, in_words)
        fixes = [fix for finding in findings(game) if finding.hand == hand.number for fix in finding.fixes]
        offers = [Offer(list(dict.fromkeys(fix.in_game(number) for fix in fixes)))] if fixes else []
        parts = list(render_blocks([*explain.hand(number, game, hand), *offers, *entered]))
        actions = [
            Action(_("Correct this hand"), ending=amending, primary=True),
            Action(_("Insert a hand before it"), ending=inserting),
            command_button(game.pinned(commands.VoidHand(hand.number, game=number))),
            command_button(game.pinned(commands.Dispute(hand.number, game=number))),
        ]
        if not game.void:
            parts.append(Actions(actions))
        return replace(self._screen(hand.name, parts), back=self._link(_("Log"), "log"))

    def audit(self, query: Mapping[str, str]) -> Screen:
        """Show the audit and its next question. The answers so far are in the route, so Back takes one back."""
        number, game, outcome = self._number, self._game, audit(self._game)
        answers = _answers(query.get("answers", "{}"))
        inquiry = inquire(outcome.explanations, answers)
        parts: list[Part] = []
        if question := inquiry.question:
            replies = [
                self._link(label, "audit", answers=json.encode(answers | {question.key: answer}).decode())
                for label, answer in ((_("Yes"), True), (_("No"), False), (_("Nobody remembers"), None))
            ]
            parts.append(Actions(replies, "tabs", question.text))
        if not answers or not outcome.explanations:
            parts += render_blocks(audit_views.report(number, game, outcome, asking=False))
        elif inquiry.found:
            fix = causes.fix(inquiry.found).in_game(number)
            parts += render_blocks([*causes.established(inquiry.found), Offer([fix])])
        elif inquiry.left:
            parts += render_blocks([heading(_("These still fit:")), *causes.still_fitting(number, inquiry.left)])
        else:
            parts += render_blocks([Text(_("Nothing that the audit knows fits those answers."))])
        actions = [self._link(_("Ask again from the start"), "audit")] if answers else []
        if not game.start.final and not game.void:
            actions.append(forms.count(number, game))
        return self._screen(_("Audit"), [*parts, Actions(actions)])

    def history(self) -> Screen:
        number, events = self._number, self._game.history
        entries = history.game_history(number, self._ledger.history(number), in_words)
        undone_entries = undone(events)
        undoing = [
            command_button(
                commands.Undo(entry, game=number),
                title=_("Undo entry {entry}", entry=entry),
                note=in_words(events, entry),
            )
            for entry, event in reversed(list(enumerate(events, 1)))
            if not isinstance(event, Start | Riichi | Outcome | End) and entry not in undone_entries
        ]
        parts = [*render_blocks([history.table(entries)]), Actions(undoing, "list", _("Take an entry back"))]
        return self._screen(_("History"), parts if undoing else parts[:1])

    def needs(self) -> Screen:
        if self._game.state.over:
            raise refuse_over(self._game.state).in_game(self._number)
        blocks = needs.table_needs(self._number, as_played(self._game).state)
        return self._screen(_("Who needs what"), list(render_blocks(blocks)))

    def rules(self) -> Screen:
        actions = Actions(rules_forms(commands.Revise, self._game.rules, game=self._number))
        return self._screen(_("Rules"), [actions, *render_blocks(rules.card(self._game.rules))])

    def _undo(self) -> Action:
        return command_button(commands.Undo(game=self._number))

    def _next_game(self) -> str | None:
        """Return the route of the first later game that all but one of its players are in."""
        people = set(map(self._ledger.roster.person, self._game.players))
        for number, summary in islice(self._ledger.summaries(above=self._number), _FOLLOWED):
            stayed = people & set(map(self._ledger.roster.person, summary.players))
            if len(stayed) >= len(people) - 1 and not isinstance(summary, Voided):
                return route("game", number)
        return None

    def _link(self, label: Wording, view: str, **query: str) -> Action:
        return Action(label, route=route("game", self._number, view, **query))

    def _screen(self, title: Wording, parts: list[Part]) -> Screen:
        back = Action(_("Table"), route=route("game", self._number))
        return Screen(title, back, parts, seen(self._ledger, self._number, len(self._game.history)))


def _answers(text: str) -> dict[str, bool | None]:
    try:
        return json.decode(text, type=dict[str, bool | None])
    except (DecodeError, UnicodeError):
        raise Refusal(_("These are no answers to the audit's questions."), _("Open the audit again.")) from None
