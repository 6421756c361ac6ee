"""The product's colours, shared by the views and the charts."""

#: The background of windows and figures.
BACKGROUND = "#0b1437"
PANEL = "#14215a"
#: The background of alternate rows, and grid lines.
STRIPE = "#182866"
#: The background of text fields, meters and plotting areas.
FIELD_BACKGROUND = "#050a20"
BORDER = "#31458f"
GOLD = "#ffd24a"
DARK_GOLD = "#b8902c"
CRIMSON = "#b3202f"
#: The extra suits of the four-colour deck; also next multipliers and free rides.
BLUE = "#1558c9"
GREEN = "#12803f"
WHITE = "#f7f5ee"
MUTED_TEXT = "#a3b0dc"
DISABLED = "#56649b"
GOOD = "#7fe0a0"
BAD = "#ffab85"
LIGHT_BLUE = "#6cb8ff"
#: Text on a light background.
DARK_TEXT = "#15151c"

#: The text colour for each value of ``reports.blocks.Tone``.
TONE_COLORS = {
    "plain": WHITE,
    "lead": WHITE,
    "quiet": MUTED_TEXT,
    "good": GOOD,
    "bad": BAD,
}
