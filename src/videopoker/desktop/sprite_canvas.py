"""A canvas that shows sprites, and redraws only those that changed."""
from __future__ import annotations

import tkinter as tk
from collections import OrderedDict
from typing import Hashable, Mapping, NamedTuple

from PIL import ImageTk

from .. import palette
from .drawing.sprite import Sprite

#: The cache's limit in pixels, as a multiple of the canvas's area.
_MAX_CACHE_AREA_RATIO = 6
_MAX_CACHED_IMAGE_COUNT = 1000


class _CanvasItem(NamedTuple):
    item_id: int
    sprite: Sprite
    #: Tk shows an image only while Python has a reference to it.
    image: ImageTk.PhotoImage


class SpriteCanvas(tk.Canvas):
    """A canvas with a least-recently-used cache of the images of its sprites."""

    def __init__(self, parent: tk.Misc) -> None:
        super().__init__(parent, background=palette.BACKGROUND, highlightthickness=0)
        self._items: dict[Hashable, _CanvasItem] = {}
        self._image_cache: OrderedDict[Hashable, ImageTk.PhotoImage] = OrderedDict()
        self._cached_pixel_count = 0

    def show_sprites(self, sprites: Mapping[Hashable, Sprite]) -> None:
        """Show only ``sprites``. One with a new key is stacked above the others."""
        for key in self._items.keys() - sprites.keys():
            self.delete(self._items.pop(key).item_id)
        for key, sprite in sprites.items():
            item = self._items.get(key)
            if item and item.sprite == sprite:
                continue
            image = self._get_image(sprite)
            if item:
                item_id = item.item_id
                self.itemconfigure(item_id, image=image)
                if sprite.box != item.sprite.box:
                    self.coords(item_id, *sprite.box.origin)
            else:
                item_id = self.create_image(
                    *sprite.box.origin, anchor="nw", image=image
                )
            self._items[key] = _CanvasItem(item_id, sprite, image)
        self._evict_images()

    def destroy(self) -> None:
        """Free the Tk images now, since garbage collection runs in any thread."""
        self._items.clear()
        self._image_cache.clear()
        super().destroy()

    def _get_image(self, sprite: Sprite) -> ImageTk.PhotoImage:
        key = sprite.box.size, sprite.renderer, sprite.arguments
        if key not in self._image_cache:
            image = sprite.renderer(sprite.box.size, *sprite.arguments)
            self._image_cache[key] = ImageTk.PhotoImage(image, master=self)
            self._cached_pixel_count += image.width * image.height
        self._image_cache.move_to_end(key)
        return self._image_cache[key]

    def _evict_images(self) -> None:
        max_pixel_count = (
            _MAX_CACHE_AREA_RATIO * self.winfo_width() * self.winfo_height()
        )
        while (
            self._cached_pixel_count > max_pixel_count
            or len(self._image_cache) > _MAX_CACHED_IMAGE_COUNT
        ):
            _, image = self._image_cache.popitem(last=False)
            self._cached_pixel_count -= image.width() * image.height()
