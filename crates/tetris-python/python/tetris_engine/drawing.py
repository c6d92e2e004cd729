"""A game as a picture."""

import numpy as np
from numpy.typing import NDArray

from ._native import Game, Placement

_CELL = 16
"""In pixels. Video encoders want sizes that are multiples of it."""
_ABOVE = 2
"""The rows shown over the field, where pieces start."""

_SHADES = [
    0x14182E,  # An empty cell; then I, O, T, S, Z, J, L, garbage, and one more for rules files.
    *(0x22C3E6, 0xF2C12E, 0xA855E0, 0x4CC759, 0xEB4454, 0x3D6DF2, 0xF28A2E, 0x80868F, 0xF27EB8),
    0x070A18,  # What is round the field.
    0x3A4166,  # The ghost.
    0xFF6474,  # Garbage that waits.
]
_OUTSIDE, _GHOST, _WAITING = 10, 11, 12
_PALETTE = np.array([list(shade.to_bytes(3, "big")) for shade in _SHADES], np.uint8)


def draw(game: Game) -> NDArray[np.uint8]:
    """The field between the hold and the previews, as an array of height, width and RGB.

    Its size depends only on the rules. A bar beside the field shows the garbage that waits.
    """
    rules = game.rules
    upright = {letter: Placement(letter, rules=rules) for letter in rules.pieces}
    box = np.max([cell for piece in upright.values() for cell in piece.cells], axis=0) + 2
    left = box[0] + 1
    height = max(rules.height + _ABOVE, rules.previews * box[1]) + 1
    # Rows count from the bottom until the end, as a game's do.
    cells = np.full((height, rules.width + 2 * left), _OUTSIDE)
    cells[1 : rules.height + 1, left : left + rules.width] = game.colours[::-1]
    cells[1 : 1 + sum(rows for rows, _ in game.garbage), left - 1] = _WAITING

    def paint(piece: Placement, right: int, up: int, colour: int) -> None:
        for x, y in piece.cells:
            if y + up < height:
                cells[y + up, x + right] = colour

    if game.position and game.ghost:
        paint(game.ghost, left, 1, _GHOST)
        paint(game.position, left, 1, game.position.colour)
    if game.held:
        paint(upright[game.held], 1, height - box[1], upright[game.held].colour)
    for place, letter in enumerate(game.previews, 1):
        piece = upright[letter]
        paint(piece, left + rules.width + 1, height - place * box[1], piece.colour)

    pixels: NDArray[np.uint8] = _PALETTE[cells[::-1]].repeat(_CELL, 0).repeat(_CELL, 1)
    pixels[::_CELL] = pixels[:, ::_CELL] = _PALETTE[_OUTSIDE]
    return pixels
