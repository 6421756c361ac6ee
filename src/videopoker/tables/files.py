"""The pay table file format: TOML text to a PayTable, and back."""
from __future__ import annotations

import difflib
import json
import os
import re
from contextlib import contextmanager
from typing import Any, BinaryIO, Iterator, Mapping, Sequence

import tomli

from ..rules import (
    BETS,
    DeckSpec,
    HandCondition,
    HandKind,
    InputError,
    PayLine,
    PayTable,
    RoyalOrder,
    TableError,
)
from ..rules.features import RoundFeature, decode_feature
from ..rules.ranks import (
    JOKER_RANK,
    format_rank_letter,
    format_ranks,
    parse_rank,
    parse_ranks,
)
from ..rules.text import join_words, quote_input, sanitize_text

MAX_FILE_BYTES = 1 << 20
_MAX_TOKEN_SIZE = 200
_PAY_TABLE_KEYS = ("name", "wild", "fee", "feature", "pays")
_PAY_LINE_KEYS = (
    "name",
    "hand",
    "ranks",
    "kicker",
    "natural",
    "wild_count",
    "order",
    "pay",
    "multiplier",
)
_HAND_KIND_NAMES = [hand_kind.value for hand_kind in HandKind]
# TOML would reject True, and would split [[pays]] and [[Pays]] into two lists.
_CASE_SENSITIVE_SYNTAX = re.compile(
    r"(?im)^[ \t]*(natural[ \t]*=[ \t]*(true|false)|\[\[[ \t]*pays[ \t]*\]\])"
)
_TOML_SYNTAX = re.compile(
    r"(?im)(^|\r)[^\S\r\n]*(\[\[|['\"]?(name|wild|pays)['\"]?[^\S\r\n]*=)"
)


def read_text(file: BinaryIO, max_bytes: int = MAX_FILE_BYTES) -> str:
    """Return the UTF-8, UTF-16 or UTF-32 text in ``file``, of at most ``max_bytes``."""
    data = file.read(max_bytes + 1)
    if len(data) > max_bytes:
        raise InputError(f"the file is larger than {max_bytes >> 20} MB")
    try:
        return data.decode(json.detect_encoding(data))
    except UnicodeDecodeError:
        raise InputError("the file is not Unicode text; save it as UTF-8") from None


def read_text_file(path: str, max_bytes: int = MAX_FILE_BYTES) -> str:
    """Return :func:`read_text` of the file at ``path``."""
    try:
        with open(os.path.expanduser(path), "rb") as file:
            return read_text(file, max_bytes)
    except OSError as error:
        raise InputError(error.strerror) from None


def read_pay_table_file(path: str) -> PayTable:
    """Return the pay table at ``path``. Errors name the file, pay line and cause."""
    with prefix_errors(path):
        return parse_pay_table(read_text_file(path), get_file_stem(path))


def get_file_stem(path: str) -> str:
    """Return the name of the file at ``path``, without its suffix."""
    return os.path.splitext(os.path.basename(path))[0]


@contextmanager
def prefix_errors(
    source: str, error_class: type[InputError] = TableError
) -> Iterator[None]:
    """Raise any ValueError again as an ``error_class`` that names ``source``.

    The name does not come first, since views capitalize a message's first letter.
    """
    try:
        yield
    except ValueError as error:
        raise error_class(f"cannot use {sanitize_text(source)}: {error}") from None


def is_toml(text: str) -> bool:
    """Return whether ``text`` has a section or key of the TOML format."""
    return bool(_TOML_SYNTAX.search(text))


def parse_pay_table(text: str, default_name: str = "Unnamed") -> PayTable:
    """Return the pay table in the TOML ``text``, named ``default_name`` if unnamed."""
    # Text pasted from a web page contains non-breaking spaces.
    normalized_text = _CASE_SENSITIVE_SYNTAX.sub(
        lambda match: match[0].lower(),
        re.sub("\r\n?", "\n", text.replace("\u00a0", " ")),
    )
    _check_syntax_limits(normalized_text)
    try:
        document = tomli.loads(normalized_text)
    except (ValueError, RecursionError) as error:
        raise TableError(f"not valid TOML: {sanitize_text(str(error))}") from None
    return decode_pay_table(document, default_name)


def _check_syntax_limits(text: str) -> None:
    """Raise TableError for a dotted key or an integer whose cost would be quadratic."""
    text = re.sub(r"(?m)^[ \t]*#.*", "", text)
    if any(line.count(".") > _MAX_TOKEN_SIZE for line in text.split("\n")):
        raise TableError(f"a text line can have at most {_MAX_TOKEN_SIZE} dots")
    if re.search(rf"\b\d\w{{{_MAX_TOKEN_SIZE}}}", text, re.ASCII):
        raise TableError(f"a number can have at most {_MAX_TOKEN_SIZE} digits")


def decode_pay_table(document: Mapping[str, Any], default_name: str = "") -> PayTable:
    """Return the pay table in the plain data ``document``, or raise InputError."""
    fields = _normalize_keys(document, _PAY_TABLE_KEYS)
    pay_lines = decode_pay_lines(fields.get("pays"))
    return PayTable(
        _get_text(fields, "name") or default_name,
        pay_lines,
        _decode_deck_spec(fields),
        _decode_feature_section(fields.get("feature", {})),
        fields.get("fee", 0),
    )


def encode_pay_table(pay_table: PayTable) -> dict[str, Any]:
    """Return ``pay_table`` as the plain data that :func:`decode_pay_table` takes."""
    document: dict[str, Any] = {"name": pay_table.name}
    if pay_table.wild_ranks:
        document["wild"] = _encode_wild_cards(pay_table.deck_spec)
    if pay_table.fee:
        document["fee"] = pay_table.fee
    if feature_parameters := pay_table.feature.encode_parameters():
        document["feature"] = feature_parameters
    document["pays"] = [_encode_pay_line(pay_line) for pay_line in pay_table.lines]
    return document


def format_pay_table(pay_table: PayTable) -> str:
    """Return ``pay_table`` as the text of a file to edit."""
    document = encode_pay_table(pay_table)
    sections: list[tuple[str, Mapping[str, object]]] = [
        ("[[pays]]", fields) for fields in document.pop("pays")
    ]
    if "feature" in document:
        sections.insert(0, ("[feature]", document.pop("feature")))
    return _format_assignments(document) + "".join(
        f"\n{header}\n{_format_assignments(fields)}" for header, fields in sections
    )


def escape_non_ascii(toml_text: str) -> str:
    """Return ``toml_text`` with a TOML escape for each non-ASCII character."""

    def escape_character(match: re.Match[str]) -> str:
        code_point = ord(match[0])
        return (
            f"\\u{code_point:04X}" if code_point <= 0xFFFF else f"\\U{code_point:08X}"
        )

    return re.sub(r"[^\x00-\x7f]", escape_character, toml_text)


def _format_assignments(fields: Mapping[str, object]) -> str:
    return "".join(f"{key} = {_format_value(value)}\n" for key, value in fields.items())


def _format_value(value: object) -> str:
    """Return ``value`` as TOML on one text line, where a list of pays is legible."""
    if isinstance(value, Mapping):
        items = (f"{_format_value(key)} = {_format_value(value[key])}" for key in value)
        return f"{{{', '.join(items)}}}"
    if isinstance(value, (list, tuple)):
        return f"[{', '.join(map(_format_value, value))}]"
    # Strings, numbers and booleans have the same syntax in JSON.
    return json.dumps(value, ensure_ascii=False)


def _encode_wild_cards(deck_spec: DeckSpec) -> list[str]:
    ranks = sorted(deck_spec.wild_ranks - {JOKER_RANK})
    ranks += [JOKER_RANK] * deck_spec.joker_count
    return [format_rank_letter(rank) for rank in ranks]


def _encode_pay_line(pay_line: PayLine) -> dict[str, Any]:
    condition = pay_line.condition
    is_proportional = pay_line.pays == _scale_pay(pay_line.pays[0])
    fields = {
        "name": "" if pay_line.name == condition.name else pay_line.name,
        "hand": condition.hand_kind.value,
        "ranks": format_ranks(condition.ranks or ()),
        "kicker": format_ranks(condition.kickers or ()),
        "natural": condition.is_natural,
        "order": condition.order and condition.order.value,
    }
    document: dict[str, Any] = {key: value for key, value in fields.items() if value}
    if condition.wild_count is not None:
        document["wild_count"] = condition.wild_count
    document["pay"] = pay_line.pays[0] if is_proportional else list(pay_line.pays)
    if multipliers := list(pay_line.multipliers):
        document["multiplier"] = multipliers if multipliers[1:] else multipliers[0]
    return document


def _decode_deck_spec(fields: Mapping[str, Any]) -> DeckSpec:
    if not fields.get("wild"):
        return DeckSpec()
    wild_ranks = _decode_ranks(fields, "wild") or frozenset()
    # A set of ranks loses the repetition that gives the number of jokers.
    rank_tokens = re.findall(r"\w+", _join_values(fields["wild"]))
    joker_count = [parse_rank(token) for token in rank_tokens].count(JOKER_RANK)
    try:
        return DeckSpec(wild_ranks, joker_count)
    except InputError as error:
        raise TableError(f"'wild': {error}") from None


def _decode_feature_section(section: object) -> RoundFeature:
    if not isinstance(section, Mapping):
        raise TableError("'feature' must be a section that starts with [feature]")
    try:
        return decode_feature(_normalize_keys(section))
    except InputError as error:
        raise TableError(f"[feature]: {error}") from None


def decode_pay_lines(sections: object) -> tuple[PayLine, ...]:
    """Return the pay lines in ``sections``, the list under the key ``pays``."""
    if not isinstance(sections, list):
        raise TableError("there are no pay lines; each starts with [[pays]]")
    pay_lines = []
    for pay_line_number, section in enumerate(sections, 1):
        try:
            pay_lines.append(_decode_pay_line(section))
        except InputError as error:
            location = f"pay line {pay_line_number}{_format_hand_suffix(section)}"
            raise TableError(f"{location}: {error}") from None
    return tuple(pay_lines)


def _decode_pay_line(section: object) -> PayLine:
    fields = _normalize_keys(section, _PAY_LINE_KEYS)
    for key in ("hand", "pay"):
        if key not in fields:
            raise TableError(f"'{key}' is missing")
    hand_kind = _parse_hand_kind(_get_text(fields, "hand"))
    is_natural = fields.get("natural", False)
    if not isinstance(is_natural, bool):
        raise TableError("'natural' must be true or false, without quotes")
    ranks = _decode_ranks(fields, "ranks")
    kickers = _decode_ranks(fields, "kicker")
    pays = _decode_pays(fields["pay"])
    wild_count = fields.get("wild_count")
    order = _decode_order(fields)
    condition = HandCondition(hand_kind, ranks, kickers, is_natural, wild_count, order)
    multipliers = decode_multipliers(fields.get("multiplier", []))
    return PayLine(condition, pays, _get_text(fields, "name"), multipliers)


def decode_multipliers(value: Any) -> tuple[int, ...]:
    """Return ``value``, one multiplier or a list, for PayLine to validate."""
    return tuple(value) if isinstance(value, list) else (value,)


def _decode_order(fields: Mapping[str, Any]) -> RoyalOrder | None:
    if "order" not in fields:
        return None
    name = _get_text(fields, "order").lower()
    names = [order.value for order in RoyalOrder]
    if name not in names:
        raise TableError(
            f"unknown order {quote_input(name)}; {_format_suggestion(name, names)}"
        )
    return RoyalOrder(name)


def _parse_hand_kind(text: str) -> HandKind:
    name = " ".join(text.lower().replace("-", " ").split())
    if name not in _HAND_KIND_NAMES:
        suggestion = _format_suggestion(name, _HAND_KIND_NAMES)
        raise TableError(f"unknown hand {quote_input(name)}; {suggestion}")
    return HandKind(name)


def _decode_pays(value: object) -> tuple[int, ...]:
    """Return the pay at each bet, from a list of them or from the pay per credit."""
    if isinstance(value, list):
        return tuple(map(_require_integer_pay, value))
    return _scale_pay(_require_integer_pay(value))


def _require_integer_pay(value: object) -> int:
    if not isinstance(value, int) or isinstance(value, bool):
        raise TableError(
            f"a pay must be a whole number, unquoted: {quote_input(value)}"
        )
    return value


def _scale_pay(pay_per_credit: int) -> tuple[int, ...]:
    return tuple(pay_per_credit * bet for bet in BETS)


def _normalize_keys(
    section: object, valid_keys: Sequence[str] | None = None
) -> dict[str, Any]:
    """Return ``section`` with lower-case keys, which must be among ``valid_keys``."""
    if not isinstance(section, Mapping):
        raise TableError("each pay line starts with [[pays]]")
    fields: dict[str, Any] = {}
    for raw_key, value in section.items():
        key = raw_key.strip().lower()
        if valid_keys is not None and key not in valid_keys:
            suggestion = _format_suggestion(key, valid_keys)
            raise TableError(f"unknown key {quote_input(key)}; {suggestion}")
        if key in fields:
            raise TableError(f"{quote_input(key)} is given twice")
        fields[key] = value
    return fields


def _get_text(fields: Mapping[str, Any], key: str) -> str:
    value = fields.get(key, "")
    if not isinstance(value, str):
        raise TableError(f"'{key}' must be text in quotes")
    return value.strip()


def _decode_ranks(fields: Mapping[str, Any], key: str) -> frozenset[int] | None:
    if key not in fields:
        return None
    try:
        return parse_ranks(_join_values(fields[key]))
    except InputError as error:
        raise TableError(f"'{key}': {error}") from None


def _join_values(value: object) -> str:
    return " ".join(map(str, value)) if isinstance(value, list) else str(value)


def _format_hand_suffix(section: object) -> str:
    hand_name = section.get("hand") if isinstance(section, dict) else None
    return f" ({hand_name})" if hand_name in _HAND_KIND_NAMES else ""


def _format_suggestion(word: str, valid_words: Sequence[str]) -> str:
    if matches := difflib.get_close_matches(word[:50], valid_words, n=1):
        return f"did you mean '{matches[0]}'?"
    return f"use {join_words(valid_words)}"
