"""The application: a view dispatches commands, and draws what is returned."""
from __future__ import annotations

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from ..reports.blocks import Report
from ..rules import AmbiguousTableError, InputError, MoveError
from ..rules.text import quote_input
from ..rules.validation import require_integer, require_positions
from . import commands, events
from .background import JobRunner, Task
from .commands import Action, Command
from .controller import Controller
from .events import Event
from .interaction import CONFIRM_KEY, Interaction
from .key_bindings import KEY_BINDINGS, build_help_report
from .options import get_option
from .profile import ViewProfile
from .session import Session
from .settings import CardBack
from .tools.context import ToolContext
from .tools.toolbox import Toolbox, preload_tools
from .view_state import Appearance, MachineView, PromptChoice, ViewState

if TYPE_CHECKING:
    from .drilling import DrillController
    from .menus import MenuItem

#: The key of each starting balance. None of them is a key of normal play.
_NEW_GAME_KEYS = (CONFIRM_KEY, "x", "z")
#: Why a menu's action cannot be performed, whenever it is disabled.
_DISABLED_REASONS = {
    Action.HINT: "a hint needs cards to hold, between the deal and the draw",
    Action.END_DRILL: "no drill is running",
    Action.NEW_GAME: "end the drill before starting a new game",
    Action.TOGGLE_TEST_MODE: "end the drill before entering test mode",
}


class Update(NamedTuple):
    """The state after a command, and what happened, in order."""

    view_state: ViewState
    events: tuple[Event, ...]


class Application:
    """One run of ``session`` in the view that has ``profile``.

    Given a ``drill``, the run consists of that drill, and ends with it.
    """

    def __init__(
        self,
        session: Session,
        profile: ViewProfile,
        drill: DrillController | None = None,
    ) -> None:
        self._session = session
        self._profile = profile
        self._drill: Controller | None = drill
        self._is_drill_only = drill is not None
        self._interaction = Interaction()
        self._context = ToolContext(
            session,
            profile,
            self._interaction,
            lambda: self._controller,
            self._switch_drill,
        )
        self._toolbox = Toolbox(self._context)
        self._job_runner = JobRunner()
        self._photo_runner = JobRunner()
        if not (drill or profile.is_blocking):
            session.offer_lessons()
        #: The state that the last command returned.
        self.view_state = self._build_view_state(self._controller.build_view())

    def dispatch(self, command: Command) -> Update:
        """Apply ``command``. Invalid input gives an ``InputRejected`` event."""
        previous_machine = self.view_state.machine
        try:
            self._apply_command(command)
            self._job_runner.poll_job(self._profile.is_blocking)
            self._photo_runner.poll_job(self._profile.is_blocking)
        except AmbiguousTableError as error:
            from ..reports.errors import format_table_choices

            message = format_table_choices(error)
            self._emit_events(events.InputRejected("Which pay table?", message))
        except MoveError as error:
            self._emit_events(events.InputRejected("Not now", str(error)))
        except InputError as error:
            self._emit_events(events.InputRejected("That did not work", str(error)))
        self._toolbox.poll_tools()
        self._interaction.poll_writes(self._profile.is_blocking)
        machine = self._controller.build_view()
        if machine.message != previous_machine.message:
            self._emit_events(events.MessageChanged())
        if machine.feedback != previous_machine.feedback:
            self._emit_events(events.FeedbackChanged())
        self.view_state = self._build_view_state(machine)
        return Update(self.view_state, tuple(self._interaction.take_events()))

    def build_menu(self, title: str) -> tuple[MenuItem, ...]:
        """Return the current items of the menu ``title``, one of ``MENU_TITLES``."""
        from .menus import MenuBuilder

        builder = MenuBuilder(
            self._session.settings,
            self._profile,
            self._get_enabled_actions(),
            self._session.game.test_mode,
        )
        return builder.build_menu(title)

    def start_background_work(self) -> None:
        """Prepare the coach and the tools, and check any saved photo.

        An interactive view calls this after its first frame.
        """
        coach_task = self._session.coach.start_background_work()

        def preload_after_coach() -> None:
            coach_task.get_result()
            preload_tools()

        Task(preload_after_coach)
        self._session.record_lesson_offer()
        photo_path = self.view_state.appearance.photo_path
        if photo_path and self._profile.accepts_photos:
            from .photo import check_saved_photo

            check_saved_photo(self._context, self._photo_runner, photo_path)

    def build_closing_report(self) -> Report:
        """Return the summary to show after the view has closed."""
        controller = self._controller if self._is_drill_only else self._session
        return controller.build_summary()

    @property
    def _controller(self) -> Controller:
        return self._drill or self._session

    def _emit_events(self, *new_events: Event) -> None:
        self._interaction.emit_events(*new_events)

    def _build_view_state(self, machine: MachineView) -> ViewState:
        settings = self._session.settings
        card_back = settings.card_back
        design = card_back if isinstance(card_back, CardBack) else CardBack.RED
        appearance = Appearance(
            is_four_colour=settings.is_four_colour,
            card_back=design.value,
            photo_path=str(card_back) if isinstance(card_back, Path) else None,
            duration_scale=settings.speed.duration_scale,
            is_sound_on=settings.is_sound_on,
        )
        tools = self._toolbox.build_views()
        is_busy = self._interaction.is_writing or any(tool.is_busy for tool in tools)
        is_busy |= self._job_runner.is_busy or self._photo_runner.is_busy
        return ViewState(machine, appearance, self._interaction.prompt, tools, is_busy)

    def _apply_command(self, command: Command) -> None:
        match command:
            case commands.Poll():
                pass
            case commands.AnswerPrompt(choice_index):
                self._interaction.answer_prompt(choice_index)
            case commands.ProvideFile(path, is_replace_confirmed):
                self._interaction.provide_file(path, is_replace_confirmed)
            case commands.UploadFile():
                self._interaction.provide_upload(command)
            case commands.CloseTool(tool_kind):
                self._toolbox.close_tool(tool_kind)
            case commands.PressKey(key):
                self._press_key(key.lower())
            case _ if self._interaction.prompt is None:
                self._require_enabled(command)
                self._apply_unprompted_command(command)

    def _require_enabled(self, command: Command) -> None:
        """Raise MoveError for a disabled menu action. A key is ignored instead."""
        if isinstance(command, commands.Invoke) and command.action in _DISABLED_REASONS:
            if command.action not in self._get_enabled_actions():
                raise MoveError(_DISABLED_REASONS[command.action])

    def _apply_unprompted_command(self, command: Command) -> None:
        session = self._session
        match command:
            case commands.Invoke(action):
                self._invoke_action(action)
            case commands.ToggleHold(position):
                held_positions = self.view_state.machine.held_positions
                positions = require_positions([position]) ^ set(held_positions)
                self._emit_events(*self._controller.set_hold(positions))
            case commands.SetHold(positions):
                self._emit_events(*self._controller.set_hold(positions))
            case commands.SetBet(bet):
                # Like a disabled button, since a click on a pay column sends it.
                if not self._drill and session.game.can_set_bet:
                    self._emit_events(*session.set_bet(bet))
            case commands.SetOption(title, label):
                option = get_option(title)
                value = option.parse_label(label)
                if not option.is_appearance:
                    self._context.require_game(f"changing {quote_input(title)}")
                self._emit_events(*session.change_setting(option.field_name, value))
            case commands.SelectPayTable(text):
                pay_table = self._profile.parse_pay_table(text)
                self._emit_events(*self._context.select_pay_table(pay_table))
            case commands.ShowPayLine(index):
                self._show_pay_line(index)
            case commands.OpenTool(tool_kind):
                self._toolbox.open_tool(tool_kind)
            case commands.EditField(tool_kind, field_key, text):
                self._toolbox.get_tool(tool_kind).edit_field(field_key, text)
            case commands.PasteText(tool_kind, focus_field_key, text):
                self._toolbox.get_tool(tool_kind).paste_text(focus_field_key, text)
            case commands.RequestFieldFile(tool_kind, field_key):
                self._toolbox.get_tool(tool_kind).request_field_file(field_key)
            case commands.PressToolButton(tool_kind, label):
                self._toolbox.get_tool(tool_kind).press_button(label)

    def _press_key(self, key: str) -> None:
        command = KEY_BINDINGS.get(key)
        if self._interaction.prompt:
            self._interaction.press_prompt_key(key)
        elif self._drill and command == commands.Invoke(Action.QUIT):
            self._end_drill()
        elif command:
            self._apply_unprompted_command(command)

    def _get_enabled_actions(self) -> frozenset[Action]:
        actions = {Action.SHOW_HELP, Action.SHOW_ABOUT, Action.QUIT}
        actions |= self._controller.enabled_actions
        if self._drill:
            actions.add(Action.END_DRILL)
        else:
            actions |= {Action.NEW_GAME, Action.TOGGLE_TEST_MODE}
        if self._profile.is_graphical:
            actions.add(Action.TOGGLE_SOUND)
        if self._profile.accepts_photos:
            actions.add(Action.CHOOSE_PHOTO)
        return frozenset(actions)

    def _invoke_action(self, action: Action) -> None:
        machine = self.view_state.machine
        # ADVANCE does nothing at game over, so that fast tapping cannot skip it.
        if action is Action.DEAL and machine.is_game_over:
            action = Action.NEW_GAME
        elif action is Action.ADVANCE:
            action = Action.DRAW if machine.can_hold else Action.DEAL
        if action not in self._get_enabled_actions():
            return
        match action:
            case Action.NEW_GAME:
                self._prompt_new_game()
            case Action.QUIT:
                self._prompt_quit()
            case Action.END_DRILL:
                self._end_drill()
            case Action.TOGGLE_TEST_MODE:
                self._emit_events(*self._session.toggle_test_mode())
            case Action.TOGGLE_SOUND:
                is_sound_on = self._session.settings.is_sound_on
                self._session.change_setting("is_sound_on", not is_sound_on)
            case Action.CHOOSE_PHOTO:
                from .photo import request_photo

                request_photo(self._context, self._photo_runner)
            case Action.SHOW_HELP:
                report = build_help_report(self._profile)
                self._emit_events(events.ReportShown("How to play", report))
            case Action.SHOW_ABOUT:
                from .about import build_about_report

                self._emit_events(events.ReportShown("About", build_about_report()))
            case _:
                self._emit_events(*self._controller.perform_action(action))
                if self._drill and self._drill.is_finished:
                    self._end_drill()

    def _prompt_new_game(self) -> None:
        balances = self.view_state.machine.starting_balances
        if self._session.settings.rules.is_staked:
            labels = [f"{credits:,} Credits" for credits in balances]
            detail = "Choose a starting balance. Your history stays."
        else:
            labels = ["New Game"]
            detail = "Your points return to 0. Your history stays."
        choices = map(PromptChoice, labels, _NEW_GAME_KEYS)
        self._interaction.open_prompt(
            "Start a new game?",
            detail,
            {
                choice: partial(self._start_new_game, credits)
                for choice, credits in zip(choices, balances)
            },
        )

    def _start_new_game(self, credits: int) -> None:
        self._emit_events(*self._session.start_new_game(credits))

    def _prompt_quit(self) -> None:
        request_quit = partial(self._emit_events, events.QuitRequested())
        self._interaction.open_prompt(
            "Leave the machine?",
            self._session.format_summary(),
            {PromptChoice("Quit", CONFIRM_KEY): request_quit},
        )

    def _show_pay_line(self, index: int) -> None:
        machine, pay_table = self.view_state.machine, self._controller.pay_table
        index = require_integer(index, "the pay line", 0, len(pay_table.lines) - 1)

        def build_event() -> Event:
            from ..reports.pay_line import build_pay_line_report

            report = build_pay_line_report(
                pay_table, index, machine.bet, machine.hand_count
            )
            return events.ReportShown(pay_table.lines[index].name, report)

        self._job_runner.submit_job(build_event, self._emit_events)

    def _switch_drill(self, drill: Controller | None) -> None:
        self._drill = drill
        self._emit_events(events.MachineSwitched())

    def _end_drill(self) -> None:
        if tool_kind := self._controller.parent_tool_kind:
            self._toolbox.open_tool(tool_kind)
            # MachineSwitched would move the focus from the tool to the machine.
            self._drill = None
            return
        if self._is_drill_only:
            self._emit_events(events.QuitRequested())
            return
        report = self._controller.build_summary()
        self._switch_drill(None)
        self._emit_events(events.ReportShown("Drill", report))
