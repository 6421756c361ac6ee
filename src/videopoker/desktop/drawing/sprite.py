"""An image that is described first, and rendered only if it is not cached."""
from __future__ import annotations

from typing import Callable, Hashable, Iterator, NamedTuple

from PIL import Image

from ...art.geometry import Box


class Sprite(NamedTuple):
    """The image ``renderer(box.size, *arguments)``, positioned at ``box``."""

    box: Box
    renderer: Callable[..., Image.Image]
    arguments: tuple[Hashable, ...] = ()


#: Sprites, each with the key that identifies it from one frame to the next.
KeyedSprites = Iterator[tuple[Hashable, Sprite]]
