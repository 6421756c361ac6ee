"""Commands as the JSON that a page sends: an array of a name and its arguments."""
from __future__ import annotations

import enum
import json
from dataclasses import astuple
from functools import lru_cache
from typing import Any, get_type_hints

from ..play import commands
from ..play.commands import Command

#: ``ProvideFile`` is absent, so that no client can send a path.
_COMMAND_CLASSES = {
    command_class.__name__: command_class
    for command_class in (
        commands.PressKey,
        commands.Invoke,
        commands.ToggleHold,
        commands.SetBet,
        commands.SetOption,
        commands.SelectPayTable,
        commands.ShowPayLine,
        commands.AnswerPrompt,
        commands.OpenTool,
        commands.EditField,
        commands.PasteText,
        commands.RequestFieldFile,
        commands.PressToolButton,
        commands.CloseTool,
        commands.Poll,
    )
}


def encode_command(command: Command) -> str:
    """Return the JSON text of ``command``."""
    return json.dumps([type(command).__name__, *astuple(command)])


def decode_command(value: object) -> Command:
    """Return the command in the JSON data ``value``, or raise ValueError."""
    match value:
        case [str(name), *arguments] if name in _COMMAND_CLASSES:
            parameter_types = _get_parameter_types(name)
            if len(arguments) == len(parameter_types):
                decoded_arguments = map(_decode_argument, arguments, parameter_types)
                return _COMMAND_CLASSES[name](*decoded_arguments)
    raise ValueError(f"{value!r:.60} is not a command")


@lru_cache(maxsize=None)
def _get_parameter_types(name: str) -> list[Any]:
    return list(get_type_hints(_COMMAND_CLASSES[name]).values())


def _decode_argument(value: object, parameter_type: Any) -> Any:
    if isinstance(parameter_type, type) and issubclass(parameter_type, enum.Enum):
        return parameter_type(value)
    if isinstance(value, bool) or not isinstance(value, parameter_type):
        raise ValueError(f"the argument {value!r:.60} is not of type {parameter_type}")
    # JSON can carry a lone surrogate, which no response could encode.
    return value.encode(errors="replace").decode() if isinstance(value, str) else value
