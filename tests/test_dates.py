"""Dates as people type them."""
from datetime import date

import pytest

from videopoker import InputError
from videopoker.dates import parse_past_date

TODAY = date(2022, 6, 15)


@pytest.mark.parametrize(
    "text, expected",
    [
        ("2022-03-04", "2022-03-04"),
        ("2022/3/4", "2022-03-04"),
        ("20220304", "2022-03-04"),
        ("2022-03-04T10:20:30Z", "2022-03-04"),
        ("3/25/2022", "2022-03-25"),
        ("25.03.2022", "2022-03-25"),
        ("3/25/22", "2022-03-25"),
        ("4/4/2022", "2022-04-04"),
        ("\u200e3/\u200e25/\u200e2022", "2022-03-25"),
        ("Friday, March 4th, 2022", "2022-03-04"),
        ("Mar 4, 2022 at 9:41\u202fPM", "2022-03-04"),
        ("4 March", "2022-03-04"),
        ("Dec 25", "2021-12-25"),
        ("March 2021", "2021-03-01"),
        ("may", "2022-05-01"),
        ("2021", "2021-01-01"),
        (" Today ", "2022-06-15"),
        ("yesterday", "2022-06-14"),
        ("7 days", "2022-06-08"),
        ("2 weeks ago", "2022-06-01"),
        ("3 months", "2022-03-15"),
        ("1 year ago", "2021-06-15"),
    ],
)
def test_a_date_is_parsed(text, expected):
    assert parse_past_date(text, TODAY).isoformat() == expected


@pytest.mark.parametrize("text", ["3/4/2022", "03.04.22", "3/4"])
def test_an_ambiguous_date_is_refused_with_both_readings(text):
    with pytest.raises(InputError, match="4 March 2022 or 3 April 2022"):
        parse_past_date(text, TODAY)


@pytest.mark.parametrize(
    "text", ["", "soon", "7", "monday", "2022-02-30", "10:30", "9" * 50, "1 " * 999]
)
def test_other_text_is_refused(text):
    with pytest.raises(InputError, match="is not a date"):
        parse_past_date(text, TODAY)


@pytest.mark.parametrize("text", ["2022-06-16", "1969-01-01"])
def test_a_date_out_of_range_is_refused(text):
    with pytest.raises(InputError, match="from 1971 to today"):
        parse_past_date(text, TODAY)
