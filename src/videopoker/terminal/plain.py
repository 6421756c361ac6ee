"""The game as plain text lines, for pipes and screen readers."""
from __future__ import annotations

import time
from typing import Callable

from ..play import commands, events
from ..play.application import Application
from ..play.commands import Action, Command, ToolKind
from ..play.events import Event
from ..play.menus import OPTIONS_MENU
from ..play.view_state import MachineView, ToolView
from ..reports.blocks import HeadingBlock, Report
from ..rules import MAX_BET, InputError
from ..rules.text import join_words, quote_input, sanitize_text
from .output import write_text
from .plain_features import describe_pay_rows
from .plain_input import (
    configure_standard_input,
    normalize_words,
    parse_bet,
    parse_hold,
    parse_pay_row_index,
    parse_starting_balance,
    read_text_line,
)
from .plain_output import Announcer, format_cards_reminder, format_input_prompt
from .plain_tools import (
    describe_prompt,
    describe_tool_input,
    parse_prompt_answer,
    parse_tool_command,
)

_POLL_INTERVAL_SECONDS = 0.01
_COMMON_HELP = """\
An empty line deals, or draws with the holds as they stand.
To hold and draw, type positions (1 3 5), the cards (As Kd), or 0 for none.
hint, all         The best hold; all 32 holds with their odds
why               The figures behind the last verdict, and earlier rounds
learn             Guided lessons, from the first hand
pays, pays LINE   Read out the pay table; an example of one line, with its odds
about             The version and licence
q                 Quit"""
_GAME_HELP = """\
bet N, max        Set the bet
table NAME        Change the pay table
set OPTION VALUE  Change an option; 'set' lists them
new, test, deal   New game; test mode on or off; deal again in test mode
card, drill       The strategy card; practise the decisions that matter most
history           Your results and costliest habits
bankroll          How much to bring
machines, lab     Compare what machines cost an hour; edit the pays"""
#: The tools that a word opens outside a drill.
_TOOL_KINDS = {
    "card": ToolKind.STRATEGY,
    "drill": ToolKind.DRILL,
    "history": ToolKind.HISTORY,
    "bankroll": ToolKind.BANKROLL,
    "machines": ToolKind.MACHINES,
    "lab": ToolKind.LAB,
}
_ABBREVIATIONS = {
    "?": "help",
    "why?": "why",
    "h": "hint",
    "m": "max",
    "n": "new",
    "t": "test",
}
_QUIT_WORDS = ("q", "quit", "exit")


def run_plain_view(application: Application, is_typed: bool) -> None:
    """Run ``application`` until it quits. ``is_typed`` is false for piped input."""
    configure_standard_input()
    view = _PlainView(application)
    view.print_start()
    if is_typed:
        application.start_background_work()
    view.process_input()


class _PlainView:
    """Translates each text line into commands, and prints their events."""

    def __init__(self, application: Application) -> None:
        self._application = application
        self._announcer = Announcer()
        #: The events that the current text line has caused.
        self._events: list[Event] = []
        #: The report that was printed last, while its tool stays open.
        self._printed_report: Report | None = None
        #: By its first word, the function that takes the rest of a text line.
        self._handlers: dict[str, Callable[[str], None]] = {
            "help": lambda _: self._print_help(),
            "pays": self._print_pays,
            "why": lambda _: self._open_tool(ToolKind.REVIEW),
            "learn": lambda _: self._open_tool(ToolKind.LESSONS),
            "about": lambda _: self._invoke_action(Action.SHOW_ABOUT),
            "hint": lambda _: self._invoke_action(Action.HINT),
            "all": lambda _: self._print_all_holds(),
        }
        #: The handlers that a drill does not have.
        self._game_handlers: dict[str, Callable[[str], None]] = {
            "bet": lambda text: self._set_bet(parse_bet(text)),
            "max": lambda _: self._set_max_bet(),
            "table": self._select_pay_table,
            "set": self._set_option,
            "new": self._start_new_game,
            "test": lambda _: self._invoke_action(Action.TOGGLE_TEST_MODE),
            "deal": lambda _: self._deal_cards(),
        }

    def print_start(self) -> None:
        """Print the state in which the machine starts."""
        if self._tool is None:
            _print_text_lines(*self._announcer.describe_start(self._machine))

    def process_input(self) -> None:
        """Handle text lines until one quits. The end of input raises EOFError."""
        self._wait_until_idle()
        while events.QuitRequested() not in self._events:
            self._events.clear()
            try:
                self._process_text_line()
                self._wait_until_idle()
            except InputError as error:
                _print_text_lines(f"Sorry: {error}")
            self._print_events()

    @property
    def _machine(self) -> MachineView:
        return self._application.view_state.machine

    @property
    def _tool(self) -> ToolView | None:
        """The tool that receives the input: the one that was opened last."""
        return next(reversed(self._application.view_state.tools), None)

    def _process_text_line(self) -> None:
        """Ask for a text line, and give it to the prompt, tool or machine."""
        if prompt := self._application.view_state.prompt:
            _print_text_lines(*describe_prompt(prompt))
            self._dispatch_command(parse_prompt_answer(read_text_line(), prompt))
        elif tool := self._tool:
            if tool.report != self._printed_report:
                self._printed_report = tool.report
                _print_titled_report(tool.title, tool.report)
            _print_text_lines(*describe_tool_input(tool))
            self._dispatch_command(parse_tool_command(read_text_line(), tool))
            if not (self._tool or self._events):
                _print_text_lines(format_cards_reminder(self._machine))
            elif (
                self._tool
                and self._tool.report == tool.report
                and not (self._tool.is_busy or self._events)
            ):
                _print_text_lines("Nothing changed.")
        else:
            self._printed_report = None
            _print_text_lines(format_input_prompt(self._machine))
            self._handle_text_line(read_text_line())

    def _print_events(self) -> None:
        # A tool that has just opened covers the machine.
        if not (self._tool and events.ToolOpened(self._tool.tool_kind) in self._events):
            text_lines = self._announcer.describe_events(self._events, self._machine)
            _print_text_lines(*text_lines)
        for event in self._events:
            if isinstance(event, events.ReportShown):
                _print_titled_report(event.title, event.report)
            elif isinstance(event, events.FileSaved):
                _print_text_lines(f"Saved {sanitize_text(event.path)}")

    def _wait_until_idle(self) -> None:
        while self._application.view_state.is_busy:
            time.sleep(_POLL_INTERVAL_SECONDS)
            self._dispatch_command(commands.Poll())

    def _dispatch_command(self, command: Command) -> None:
        """Apply ``command``, and raise InputError if it is rejected."""
        new_events = self._application.dispatch(command).events
        self._events += new_events
        for event in new_events:
            if isinstance(event, events.InputRejected):
                raise InputError(event.cause)
            if isinstance(event, events.FileRequested):
                _print_text_lines(f"{event.title}: type a path, or Enter to cancel.")
                self._dispatch_command(commands.ProvideFile(read_text_line()))
        if events.MachineSwitched() in new_events:
            # A tool would take the input from the machine that it has changed.
            for tool in self._application.view_state.tools:
                if events.ToolOpened(tool.tool_kind) not in new_events:
                    self._dispatch_command(commands.CloseTool(tool.tool_kind))

    def _open_tool(self, tool_kind: ToolKind) -> None:
        self._dispatch_command(commands.OpenTool(tool_kind))

    def _invoke_action(self, action: Action) -> None:
        self._dispatch_command(commands.Invoke(action))

    def _handle_text_line(self, text_line: str) -> None:
        word, _, argument = text_line.partition(" ")
        handler_name = _ABBREVIATIONS.get(text_line.lower(), word.lower())
        handlers = self._handlers | (
            {} if self._machine.is_drill else self._game_handlers
        )
        if text_line.lower() in _QUIT_WORDS:
            if self._machine.is_drill:
                self._invoke_action(Action.END_DRILL)
            else:
                self._events.append(events.QuitRequested())
        elif handler_name in handlers:
            handlers[handler_name](argument.strip())
        elif handler_name in _TOOL_KINDS and not self._machine.is_drill:
            self._open_tool(_TOOL_KINDS[handler_name])
        elif not text_line:
            self._invoke_action(Action.ADVANCE)
        elif self._machine.can_hold:
            positions = parse_hold(text_line, self._machine.cards)
            self._dispatch_command(commands.SetHold(positions))
            self._invoke_action(Action.DRAW)
        else:
            raise InputError(
                f"{quote_input(text_line)} is not a command; type help for a list"
            )

    def _print_help(self) -> None:
        _print_text_lines(_COMMON_HELP, "" if self._machine.is_drill else _GAME_HELP)

    def _print_pays(self, name: str) -> None:
        """Print the pay table, or the example and odds of the pay line ``name``."""
        if name:
            index = parse_pay_row_index(name, self._machine.pay_rows)
            self._dispatch_command(commands.ShowPayLine(index))
        else:
            _print_text_lines(*describe_pay_rows(self._machine))

    def _print_all_holds(self) -> None:
        from .printing import print_report

        self._open_tool(ToolKind.ANALYZER)
        self._wait_until_idle()
        tool = self._application.view_state.get_tool(ToolKind.ANALYZER)
        self._dispatch_command(commands.CloseTool(ToolKind.ANALYZER))
        # Without a hand, the report asks for one, and plain mode has no fields.
        if tool and tool.card_picker:
            if any(card.is_selected for card in tool.card_picker.cards):
                print_report(tool.report)

    def _deal_cards(self) -> None:
        # At game over the Deal button opens a prompt; here "new" does that.
        if not self._machine.is_game_over:
            self._invoke_action(Action.DEAL)

    def _set_bet(self, bet: int) -> None:
        self._dispatch_command(commands.SetBet(bet))
        if events.BetChanged() not in self._events:
            raise InputError("the bet cannot change now")

    def _set_max_bet(self) -> None:
        if self._machine.get_button(Action.BET_MAX).is_enabled:
            self._invoke_action(Action.BET_MAX)
        else:
            self._set_bet(MAX_BET)

    def _select_pay_table(self, text: str) -> None:
        self._dispatch_command(commands.SelectPayTable(text))

    def _set_option(self, text: str) -> None:
        """Apply the option and value that ``text`` names, or else list them all."""
        options = self._application.build_menu(OPTIONS_MENU)
        for option in options:
            for choice in option.children:
                full_name = normalize_words(option.label + choice.label)
                if choice.command and normalize_words(text) == full_name:
                    self._dispatch_command(choice.command)
                    _print_text_lines(f"{option.label}: {choice.label}.")
                    return
        for option in options:
            labels = join_words(quote_input(choice.label) for choice in option.children)
            _print_text_lines(f"set {option.label} {labels}".lower())

    def _start_new_game(self, credits_text: str) -> None:
        balances = self._machine.starting_balances
        balance = parse_starting_balance(credits_text, balances)
        larger_games = [f"'new {credits}'" for credits in balances[1:]]
        alternatives = ""
        if larger_games and not credits_text:
            alternatives = f"; {join_words(larger_games)} starts with more"
        self._invoke_action(Action.NEW_GAME)
        if self._machine.is_game_over or self._confirm_prompt(alternatives):
            self._dispatch_command(commands.AnswerPrompt(balances.index(balance)))
        else:
            self._dispatch_command(commands.AnswerPrompt(None))
            _print_text_lines("Cancelled: the current game continues.")

    def _confirm_prompt(self, alternatives: str) -> bool:
        """Print the open prompt with ``alternatives``; return whether it is agreed."""
        if prompt := self._application.view_state.prompt:
            _print_text_lines(f"{prompt.title} (y or n{alternatives})")
        return read_text_line().lower() in ("y", "yes")


def _print_titled_report(title: str, report: Report) -> None:
    """Print ``report``, under ``title`` unless it begins with a heading."""
    from .printing import print_report

    has_heading = bool(report) and isinstance(report[0], HeadingBlock)
    print_report(report if has_heading else [HeadingBlock(title), *report])


def _print_text_lines(*text_lines: str) -> None:
    """Print those of ``text_lines`` that are not empty."""
    write_text("".join(f"{text_line}\n" for text_line in text_lines if text_line))
