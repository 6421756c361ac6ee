"""The menus, as data."""
from __future__ import annotations

from typing import AbstractSet, Container, NamedTuple, Sequence

from ..rules import PayTable
from ..tables.catalog import get_game_families
from .commands import (
    Action,
    Command,
    Invoke,
    OpenTool,
    SelectPayTable,
    SetOption,
    ToolKind,
)
from .key_bindings import get_key
from .options import CARD_BACK_OPTION, OPTIONS, Option
from .profile import ViewProfile
from .settings import Settings

PAY_TABLE_MENU = "Pay Table"
OPTIONS_MENU = "Options"
#: The titles of the top-level menus, in order.
MENU_TITLES = ("File", PAY_TABLE_MENU, OPTIONS_MENU, "Learn", "Help")


class MenuItem(NamedTuple):
    """An item that dispatches ``command``, or a submenu that has ``children``."""

    label: str
    command: Command | None = None
    #: The key that also dispatches ``command``, or "".
    key: str = ""
    is_enabled: bool = True
    #: None for an item without a check mark.
    is_checked: bool | None = None
    children: tuple[MenuItem, ...] = ()
    #: Whether a separator precedes the item.
    starts_group: bool = False


class MenuBuilder(NamedTuple):
    """The state that menus depend on."""

    settings: Settings
    profile: ViewProfile
    enabled_actions: AbstractSet[Action]
    is_test_mode: bool

    def build_menu(self, title: str) -> tuple[MenuItem, ...]:
        """Return the items of the top-level menu ``title``."""
        builders = (
            self._build_file_menu,
            self._build_pay_table_menu,
            self._build_options_menu,
            self._build_learn_menu,
            self._build_help_menu,
        )
        return tuple(builders[MENU_TITLES.index(title)]())

    def _build_file_menu(self) -> list[MenuItem]:
        return [
            self._build_action_item("New Game", Action.NEW_GAME),
            self._build_action_item(
                "Test Mode", Action.TOGGLE_TEST_MODE, self.is_test_mode
            ),
            self._build_action_item("Quit", Action.QUIT),
        ]

    def _build_pay_table_menu(self) -> list[MenuItem]:
        # The menu is built when it opens, so start-up does not need this module.
        from ..tables.feature_catalog import get_feature_families

        current_pay_table = self.settings.setup.pay_table

        def build_submenu(label: str, pay_tables: Sequence[PayTable]) -> MenuItem:
            children = (
                MenuItem(
                    pay_table.name,
                    SelectPayTable(pay_table.name),
                    is_checked=pay_table == current_pay_table,
                )
                for pay_table in pay_tables
            )
            return MenuItem(label, children=tuple(children))

        # One level for every game would be taller than a laptop's screen.
        natural_items: list[MenuItem] = []
        wild_items: list[MenuItem] = []
        for family in get_game_families():
            items = wild_items if family.base_pay_table.wild_ranks else natural_items
            items.append(build_submenu(family.name, family.variations))
        feature_items = (
            build_submenu(family.name, family.usual_pay_tables)
            for family in get_feature_families()
        )
        return [
            _build_tool_item("Browse, Type or Open...", ToolKind.PAY_TABLE_CHOOSER),
            *natural_items,
            MenuItem(
                "Deuces and Jokers", children=tuple(wild_items), starts_group=True
            ),
            MenuItem("Feature Games", children=tuple(feature_items)),
        ]

    def _build_options_menu(self) -> list[MenuItem]:
        items = [
            self._build_option_item(option)
            for option in OPTIONS
            if self.profile.is_graphical or not option.is_graphical
        ]
        if self.profile.is_graphical:
            is_sound_on = self.settings.is_sound_on
            items.append(
                self._build_action_item("Sound", Action.TOGGLE_SOUND, is_sound_on)
            )
        return items

    def _build_learn_menu(self) -> list[MenuItem]:
        return [
            _build_tool_item("Lessons...", ToolKind.LESSONS),
            self._build_action_item("Hint", Action.HINT),
            _build_tool_item("Review Your Rounds...", ToolKind.REVIEW),
            _build_tool_item("Analyze a Hand...", ToolKind.ANALYZER),
            _build_tool_item("Drill...", ToolKind.DRILL),
            self._build_action_item("End Drill", Action.END_DRILL),
            _build_tool_item("Your History...", ToolKind.HISTORY),
            _build_tool_item("Strategy Card...", ToolKind.STRATEGY, starts_group=True),
            _build_tool_item("Pay Table Lab...", ToolKind.LAB),
            _build_tool_item("Bankroll...", ToolKind.BANKROLL),
            _build_tool_item("Which Machine...", ToolKind.MACHINES),
        ]

    def _build_help_menu(self) -> list[MenuItem]:
        return [
            self._build_action_item("How to Play", Action.SHOW_HELP),
            self._build_action_item("About", Action.SHOW_ABOUT),
        ]

    def _build_option_item(self, option: Option[object]) -> MenuItem:
        current_value = getattr(self.settings, option.field_name)
        offered_values: Container[object] = list(option.values.values())
        if option.field_name == "hand_count":
            current_value = self.settings.setup.hand_count
            offered_values = self.settings.hand_counts
        children = [
            MenuItem(
                label,
                SetOption(option.title, label),
                is_enabled=value in offered_values,
                is_checked=value == current_value,
            )
            for label, value in option.values.items()
        ]
        if option is CARD_BACK_OPTION and Action.CHOOSE_PHOTO in self.enabled_actions:
            children.append(self._build_action_item("Photo...", Action.CHOOSE_PHOTO))
        return MenuItem(option.title, children=tuple(children))

    def _build_action_item(
        self, label: str, action: Action, is_checked: bool | None = None
    ) -> MenuItem:
        command = Invoke(action)
        is_enabled = action in self.enabled_actions
        return MenuItem(label, command, get_key(command), is_enabled, is_checked)


def _build_tool_item(
    label: str, tool_kind: ToolKind, starts_group: bool = False
) -> MenuItem:
    command = OpenTool(tool_kind)
    return MenuItem(label, command, get_key(command), starts_group=starts_group)
