"""The keys that every view shares, and the help that lists them."""
from __future__ import annotations

from ..reports.blocks import HeadingBlock, Report, TableBlock, TextBlock
from ..rules.cards import HAND_SIZE
from .commands import Action, Command, Invoke, OpenTool, ToggleHold, ToolKind
from .profile import ViewProfile

KEY_BINDINGS: dict[str, Command] = {
    "space": Invoke(Action.ADVANCE),
    "enter": Invoke(Action.ADVANCE),
    **{str(position + 1): ToggleHold(position) for position in range(HAND_SIZE)},
    "d": Invoke(Action.DEAL),
    "r": Invoke(Action.DRAW),
    "b": Invoke(Action.BET_ONE),
    "m": Invoke(Action.BET_MAX),
    "h": Invoke(Action.HINT),
    "a": OpenTool(ToolKind.ANALYZER),
    "c": OpenTool(ToolKind.STRATEGY),
    "p": OpenTool(ToolKind.PAY_TABLE_CHOOSER),
    "v": OpenTool(ToolKind.REVIEW),
    "g": OpenTool(ToolKind.LESSONS),
    "l": OpenTool(ToolKind.DRILL),
    "y": OpenTool(ToolKind.HISTORY),
    "e": OpenTool(ToolKind.LAB),
    "k": OpenTool(ToolKind.BANKROLL),
    "w": OpenTool(ToolKind.MACHINES),
    "n": Invoke(Action.NEW_GAME),
    "t": Invoke(Action.TOGGLE_TEST_MODE),
    "s": Invoke(Action.TOGGLE_SOUND),
    "?": Invoke(Action.SHOW_HELP),
    "q": Invoke(Action.QUIT),
    "escape": Invoke(Action.END_DRILL),
}
_KEY_DESCRIPTIONS = (
    ("Space, Enter", "Deal or draw, whichever is next"),
    ("1 to 5", "Hold a card, or release it"),
    ("D, R", "Deal; draw (replace)"),
    ("B, M", "Bet one more; bet the most that you can afford"),
    ("H", "Hint: show the best hold"),
    ("V", "Why? The figures behind a verdict, and earlier rounds"),
    ("G", "Guided lessons, from the first hand"),
    ("A", "All 32 holds, with their odds"),
    ("C", "The strategy card for this table and bet"),
    ("P", "Choose a pay table"),
    ("L", "Learn: a drill of the decisions that matter most"),
    ("Y", "Your history"),
    ("E", "Edit the pays, in the pay table lab"),
    ("K", "Bankroll: how much to bring"),
    ("W", "Which machine? Compare what they cost an hour"),
    ("N", "New game"),
    ("T", "Test mode on or off: free play on a practice balance"),
    ("Q", "Quit; in a drill, Q or Escape ends the drill"),
)
_POINTER_BLOCK = TableBlock(
    ("Click or tap", "To"),
    "<<",
    (
        ("A card", "Hold it, or release it"),
        ("A button", "Bet, deal, draw, or get a hint"),
        ("A line of the pay table", "See an example, and its odds"),
        ("Why?", "See the figures behind the coach's advice"),
        ("The Learn menu", "Open the lessons, drills, strategy card or history"),
        ("The Pay Table menu", "Play another game"),
        ("The File menu", "Start a new game"),
    ),
)


def get_key(command: Command) -> str:
    """Return the key that is bound to ``command``, or "" if there is none."""
    return next((key for key in KEY_BINDINGS if KEY_BINDINGS[key] == command), "")


def format_key(key: str) -> str:
    """Return ``key`` as a keyboard labels it."""
    return "Esc" if key == "escape" else key.capitalize()


def build_help_report(profile: ViewProfile) -> Report:
    """Return the rules in brief, and the controls of the view that has ``profile``."""
    sound_keys = [("S", "Sound on or off")] if profile.is_graphical else []
    rows = [*_KEY_DESCRIPTIONS, *sound_keys, *profile.extra_keys]
    return [
        HeadingBlock("How to play"),
        TextBlock(
            "Choose a bet of 1 to 5 credits, and deal five cards. Hold the ones that "
            "you want to keep: any, all or none. Then draw, once, to replace the rest."
        ),
        TextBlock(
            "You have no opponent. The final five cards win the best line of the pay "
            "table that they make, in the column of your bet, or else nothing. "
            '"Jacks or better" is a pair of jacks, queens, kings or aces. A straight '
            "is five ranks in a row, a flush is five of one suit, and a full house is "
            "three of a kind and a pair. A wild card stands for any other."
        ),
        TextBlock(
            "The game ends when your credits run out. They are play money. "
            "New to poker? The lessons show every hand."
        ),
        *([_POINTER_BLOCK] if profile.is_graphical else []),
        TableBlock(("Key", "Action"), "<<", rows),
    ]
