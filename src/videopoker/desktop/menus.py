"""Tk menus that show the application's ``MenuItem`` data."""
from __future__ import annotations

import tkinter as tk
from functools import partial
from typing import Callable, Sequence

from ..play.commands import Command
from ..play.key_bindings import format_key
from ..play.menus import MENU_TITLES, MenuItem


class MenuBar(tk.Menu):
    """The top-level menus. Each gets its items from ``build_menu`` as it is posted."""

    def __init__(
        self,
        root: tk.Tk,
        build_menu: Callable[[str], Sequence[MenuItem]],
        handle_command: Callable[[Command], None],
    ) -> None:
        super().__init__(root)
        self.menus = {title: ItemMenu(self, handle_command) for title in MENU_TITLES}
        self._build_menu = build_menu
        for title, menu in self.menus.items():
            menu.configure(postcommand=partial(self._refresh_menu, title))
            self.add_cascade(label=title, menu=menu, underline=0)

    def refresh_menus(self) -> None:
        """Show the current items in every menu."""
        for title in self.menus:
            self._refresh_menu(title)

    def _refresh_menu(self, title: str) -> None:
        self.menus[title].show_items(self._build_menu(title))


class ItemMenu(tk.Menu):
    """A menu that passes the command of the invoked item to ``handle_command``."""

    def __init__(
        self, parent: tk.Menu, handle_command: Callable[[Command], None]
    ) -> None:
        super().__init__(parent)
        self.submenus: dict[int, ItemMenu] = {}
        self._handle_command = handle_command
        self._signature: list[tuple[str, Command | None]] = []
        #: The index of the Tk entry of each item; separators are entries too.
        self._entry_indices: list[int] = []
        self._check_variables: dict[int, tk.BooleanVar] = {}

    def show_items(self, items: Sequence[MenuItem]) -> None:
        """Show ``items``, reusing the entries if labels and commands are the same."""
        signature = [(item.label, item.command) for item in items]
        if signature != self._signature:
            self._signature = signature
            self._create_entries(items)
        for index, item in zip(self._entry_indices, items):
            self.entryconfigure(
                index, state="normal" if item.is_enabled else "disabled"
            )
            if index in self._check_variables:
                self._check_variables[index].set(bool(item.is_checked))
            if index in self.submenus:
                self.submenus[index].show_items(item.children)

    def destroy(self) -> None:
        """Free the Tcl variables now, since garbage collection runs in any thread."""
        self._check_variables.clear()
        super().destroy()

    def _create_entries(self, items: Sequence[MenuItem]) -> None:
        self.delete(0, "end")
        for submenu in self.submenus.values():
            submenu.destroy()
        self.submenus = {}
        self._check_variables = {}
        self._entry_indices = []
        index = 0
        for item in items:
            if item.starts_group:
                self.add_separator()
                index += 1
            self._create_entry(item, index)
            self._entry_indices.append(index)
            index += 1

    def _create_entry(self, item: MenuItem, index: int) -> None:
        if item.command is None:
            submenu = self.submenus[index] = ItemMenu(self, self._handle_command)
            self.add_cascade(label=item.label, menu=submenu, underline=0)
            return
        callback = partial(self._handle_command, item.command)
        key = format_key(item.key)
        if item.is_checked is None:
            self.add_command(
                label=item.label, command=callback, accelerator=key, underline=0
            )
        else:
            variable = self._check_variables[index] = tk.BooleanVar(self)
            self.add_checkbutton(
                label=item.label, command=callback, accelerator=key, variable=variable
            )
