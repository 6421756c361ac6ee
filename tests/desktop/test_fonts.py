import pytest
from PIL import Image, ImageChops, ImageDraw

from videopoker.art import fonts
from videopoker.art.fonts import (
    Typeface,
    fit_text,
    measure_text,
    render_text_mask,
    wrap_text,
)


@pytest.mark.parametrize("typeface", Typeface)
@pytest.mark.parametrize("text", ["", "A jiffy: J♥ 10♠ costs 1,234.5% (é)"])
def test_cached_glyphs_match_pillows_own_layout(text, typeface):
    expected_image = Image.new("L", (600, 60))
    font = fonts._load_font(19, typeface)
    ImageDraw.Draw(expected_image).text((20, 40), text, 255, font, anchor="ls")
    mask, (left, top) = render_text_mask(text, 19, typeface)
    image = Image.new("L", expected_image.size)
    image.paste(mask, (20 + left, 40 + top))
    # Where two glyphs overlap, Pillow takes the maximum rather than blending.
    assert ImageChops.difference(image, expected_image).getextrema()[1] <= 64
    expected_width = pytest.approx(font.getlength(text), abs=1)
    assert measure_text(text, 19, typeface) == expected_width


@pytest.mark.parametrize("length", [40, 100_000])
def test_truncation_keeps_the_longest_prefix_that_fits(length):
    text, font_size = fit_text("W" * length, 20, Typeface.BOLD, 200)
    assert text.lstrip("W") == "…"
    assert measure_text(text, font_size, Typeface.BOLD) <= 200
    assert measure_text("W" + text, font_size, Typeface.BOLD) > 200


@pytest.mark.parametrize(
    "number", ["1,000,000,000", "$12,345,678.90", "497944/1533939"]
)
def test_number_shrinks_instead_of_being_truncated(number):
    text, font_size = fit_text(number, 25, Typeface.BOLD, 80)
    assert text == number and measure_text(text, font_size, Typeface.BOLD) <= 80


def test_word_wider_than_a_text_line_is_split_with_nothing_lost():
    path = r"C:\Users\someone\OneDrive\Documents\strategy-cards\jacks.txt"
    text_lines = wrap_text(f"Saved {path}", 14, 120)
    assert text_lines[0] == "Saved" and "".join(text_lines[1:]) == path
    assert all(measure_text(text_line, 14) <= 120 for text_line in text_lines)
