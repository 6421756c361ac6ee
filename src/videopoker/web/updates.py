"""A snapshot as HTML regions, and as the effects that the script performs."""
from __future__ import annotations

from pathlib import Path
from typing import Any, Iterator, Mapping

from ..play import events
from ..play.sound_cues import get_event_sound
from ..play.view_state import ViewState, WinSize
from .media import FACES
from .shared_application import Snapshot
from .templating import Templates, get_face_url

#: The name of a function in effects.js, and its arguments.
_Effect = tuple[Any, ...]
_ANNOUNCED_EVENTS = (events.CardsDealt, events.MessageChanged, events.FeedbackChanged)


class UpdateRenderer:
    """Renders snapshots. A region is rendered again only if its data has changed."""

    def __init__(self, templates: Templates) -> None:
        self._render_macro = templates.render_macro
        self._cached_regions: dict[str, tuple[tuple[Any, ...], str]] = {}

    def render_page(self, snapshot: Snapshot) -> str:
        """Return the whole page."""
        regions = self._render_regions(snapshot.view_state)
        appearance = snapshot.view_state.appearance
        start_data = {
            "revision": snapshot.revision,
            "versions": _compute_versions(regions),
            "faceUrls": [get_face_url(face, appearance) for face in FACES.values()],
        }
        return self._render_macro("page", "render_page", regions, start_data)

    def render_update(
        self, snapshot: Snapshot, page_versions: Mapping[str, object]
    ) -> dict[str, Any]:
        """Return the JSON data that updates a page which has ``page_versions``."""
        view_state = snapshot.view_state
        regions = self._render_regions(view_state)
        versions = _compute_versions(regions)
        return {
            "revision": snapshot.revision,
            "isStale": snapshot.is_stale,
            "isBusy": view_state.is_busy,
            "versions": versions,
            "regions": {
                name: html
                for name, html in regions.items()
                if page_versions.get(name) != versions[name]
            },
            "effects": list(self._build_effects(snapshot)),
        }

    def _render_regions(self, view_state: ViewState) -> dict[str, str]:
        """Return the contents of each element that the script updates, by its id."""
        machine, appearance, prompt, tools, _ = view_state
        tool = tools[-1] if tools else None
        # Each region gets only its own data, so that progress elsewhere costs nothing.
        controls = tool and tool._replace(report=[], report_revision=0, is_busy=False)
        tabs = [(tool.tool_kind, tool.title) for tool in tools]
        arguments_by_region = {
            "top_bar": ("page", machine.title, machine.badge, tabs, appearance),
            "machine": ("machine", machine, appearance),
            "prompt": ("page", prompt),
            "tool_tabs": ("tool", tabs),
            "tool_fields": ("tool", controls),
            "tool_report": ("tool", tool and tool.report),
            "tool_status": ("tool", tool),
            "tool_buttons": ("tool", controls),
        }
        return {
            name: self._render_region(name, *arguments)
            for name, arguments in arguments_by_region.items()
        }

    def _render_region(self, name: str, template_name: str, *arguments: Any) -> str:
        cached_arguments, html = self._cached_regions.get(name, ((), ""))
        if arguments != cached_arguments:
            # The tools' templates are not compiled until one opens.
            is_empty = not arguments[0]
            macro = template_name, f"render_{name}"
            html = "" if is_empty else self._render_macro(*macro, *arguments)
            self._cached_regions[name] = arguments, html
        return html

    def _build_effects(self, snapshot: Snapshot) -> Iterator[_Effect]:
        machine, appearance, *_ = snapshot.view_state
        for event in snapshot.events:
            yield from self._build_event_effects(event, appearance.duration_scale)
            if appearance.is_sound_on and (sound := get_event_sound(event)):
                yield "playSound", f"sounds/{sound.value}.wav"
        if any(isinstance(event, _ANNOUNCED_EVENTS) for event in snapshot.events):
            is_dealt = any(isinstance(e, events.CardsDealt) for e in snapshot.events)
            macro = "machine", "render_announcement"
            yield "announceHtml", self._render_macro(*macro, machine, is_dealt)

    def _build_event_effects(
        self, event: events.Event, duration_scale: float
    ) -> Iterator[_Effect]:
        match event:
            case events.CardsDealt() if duration_scale:
                yield "flipCards", event.positions, duration_scale
            case events.RoundSettled(_, WinSize.BIG | WinSize.JACKPOT):
                macro = "machine", "render_celebration"
                yield "celebrateWin", self._render_macro(*macro, event, duration_scale)
            case events.MachineSwitched():
                yield ("showMachine",)
            case events.ToolOpened():
                yield ("showTool",)
            case events.FileSaved(path):
                yield "downloadFile", f"downloads/{Path(path).name}"
            case (
                events.ReportShown()
                | events.InputRejected()
                | events.FileRequested()
                | events.QuitRequested()
            ):
                yield "showDialog", self._render_macro("dialogs", "render_event", event)


def _compute_versions(regions: Mapping[str, str]) -> dict[str, str]:
    return {name: f"{hash(html):x}" for name, html in regions.items()}
