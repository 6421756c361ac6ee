"""The base of the enums whose values a user can type."""
import enum
import re
from typing import NoReturn

from .errors import InputError
from .text import join_words, quote_input


class ChoiceEnum(enum.Enum):
    """An enum whose lookup of an unknown value raises InputError.

    The message names the class in words, and lists its values.
    """

    @classmethod
    def _missing_(cls, value: object) -> NoReturn:
        noun = " ".join(re.findall("[A-Z][a-z]*", cls.__name__)).lower()
        choices = join_words(quote_input(member.value) for member in cls)
        raise InputError(f"the {noun} must be {choices}, not {quote_input(value)}")
