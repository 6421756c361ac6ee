"""The animation of a large win: falling coins, and for a jackpot a banner."""
from __future__ import annotations

import math
import random
from typing import Hashable

from ..art.geometry import round_box
from ..play.events import RoundSettled
from ..play.view_state import WinSize
from .drawing.components import render_banner, render_coin
from .drawing.sprite import Sprite
from .layout import Layout

#: The number of coins, and the longest delay in seconds before one falls.
_COIN_SHOWERS = {WinSize.BIG: (18, 0.6), WinSize.JACKPOT: (70, 3.5)}
_COIN_FRAME_COUNT = 6
_COIN_FRAMES_PER_SECOND = 14


def build_celebration(
    result: RoundSettled, layout: Layout, elapsed_seconds: float
) -> dict[Hashable, Sprite]:
    """Return the sprites to show over the machine, ``elapsed_seconds`` after a win."""
    # A feature's panel can have part of the pay table's usual width.
    box = layout.pay_table._replace(width=layout.title.width)
    scale = layout.scale
    sprites: dict[Hashable, Sprite] = {}
    if result.win_size is WinSize.JACKPOT:
        sprites["banner"] = Sprite(box, render_banner, (result.headline, result.detail))
    coin_count, max_delay_seconds = _COIN_SHOWERS[result.win_size]
    rng = random.Random(0)  # A fixed seed gives a coin the same path in every frame.
    for index in range(coin_count):
        start_x = box.x + box.width * rng.random()
        fall_seconds = elapsed_seconds - rng.random() * max_delay_seconds
        speed = 120 + 140 * rng.random()
        diameter = scale * (18 + 4 * round(rng.random() * 3))
        x = start_x + 14 * scale * math.sin(3 * fall_seconds + index)
        y = scale * (fall_seconds * (speed + 90 * abs(fall_seconds)) - 40)
        frame_index = int(elapsed_seconds * _COIN_FRAMES_PER_SECOND + index)
        rotation = frame_index % _COIN_FRAME_COUNT / _COIN_FRAME_COUNT
        coin_box = round_box(x, y, diameter, diameter)
        sprites["coin", index] = Sprite(coin_box, render_coin, (rotation,))
    return sprites
