"""Maps as pixels: 0xAARRGGBB, with the first row at the bottom of the plot."""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from ..algorithms.arrays import Array, Bools, Floats
from ..algorithms.combining import TIE, winners
from ..algorithms.limits import MAX_CLASSES
from ..algorithms.trees.painting import Patchwork
from .maps import ClassTints, Field, Look, Outline, Ramp
from .palette import SIDES, SIGNED_RAMP, VALUE_RAMP, Palette, gradient, rgb

Pixels = NDArray[np.uint32]

_LEVELS = 256
_TIED = SIDES
# How much of a class's colour shows, at no lead and at a full one; and in a map without shading.
_TINTS = (0.08, 0.38)
_FLAT_TINT = 0.19
_THUMBNAIL_TINT = 0.46  # at its deepest


def packed(colours: Floats) -> Pixels:
    red, green, blue = np.moveaxis(colours.round().astype(np.uint32), -1, 0)
    pixels: Pixels = np.uint32(0xFF000000) | red << 16 | green << 8 | blue
    return pixels


@lru_cache(maxsize=8)
def _class_table(palette: Palette, is_flat: bool, is_thumbnail: bool) -> Pixels:
    """[class, level], with a last row for ties."""
    tint = np.full(_LEVELS, _FLAT_TINT) if is_flat else np.linspace(*_TINTS, _LEVELS)
    tint = tint * (_THUMBNAIL_TINT / tint.max() if is_thumbnail else 1.0)
    card = rgb(palette.card)
    colours = card + tint[:, None] * (palette.inks[:SIDES, None] - card)
    return packed(np.concatenate([colours, np.broadcast_to(rgb(palette.page), (1, _LEVELS, 3))]))


@lru_cache(maxsize=64)
def ramp_table(palette: Palette, ends: tuple[int, int] | None) -> Pixels:
    if ends is None:
        return packed(gradient(palette.inks[VALUE_RAMP:SIGNED_RAMP], _LEVELS))
    card = rgb(palette.card)
    # Points in a class's own colour must still stand out against its end of the ramp.
    strength = 0.5 if ends[1] < MAX_CLASSES else 1.0
    low, high = (card + strength * (palette.inks[end] - card) for end in ends)
    return packed(gradient(np.array([low, card, high]), _LEVELS))


def pixels(field: Field, look: Look, palette: Palette, line: int) -> Pixels:
    """Boundaries are `line` pixels thick; with none, the colours are strengthened for a thumbnail."""
    patchwork = field.values
    if isinstance(look, Ramp):
        levels = (look.shares(np.nan_to_num(patchwork.cells[0])) * (_LEVELS - 1)).round().astype(np.intp)
        colours, classes = ramp_table(palette, look.ends).take(levels), None
    elif isinstance(look, Outline):
        colours, classes = np.full(patchwork.cells.shape[1:], packed(rgb(palette.card))), None
    else:
        colours, classes = _class_colours(patchwork.cells, look, palette, not line)
    image: Pixels = patchwork.with_cells(colours).expanded()
    if not line:
        return image
    if field.leaves is not None:
        border = packed(rgb(palette.muted if isinstance(look, Outline) else palette.faint))
        np.putmask(
            image, _borders(patchwork.with_cells(field.leaves.astype(np.int32)), max(1, line // 2)), border
        )
    if classes is None:
        return image
    is_boundary = _borders(patchwork.with_cells(classes), line)
    if (classes == _TIED).any():
        # A tie is hatched and thinly edged; the heavy line is kept for where one class meets another.
        tie = patchwork.with_cells(classes == _TIED)
        is_edge = _borders(tie, max(1, line // 2))
        np.putmask(image, tie.expanded() & _stripes(*image.shape, line), packed(rgb(palette.faint)))
        np.putmask(image, is_edge, packed(rgb(palette.muted)))
        is_boundary &= ~_borders(tie, line)
    np.putmask(image, is_boundary, packed(rgb(palette.text)))
    return image


def _class_colours(
    shares: Floats, look: ClassTints, palette: Palette, is_thumbnail: bool
) -> tuple[Pixels, Array]:
    """Each cell's colour, and its winning class or the mark of a tie."""
    winner = winners(shares)
    if look.inks is not None:
        winner = np.take(look.inks, winner)
    table = _class_table(palette, look.full_lead is None, is_thumbnail)
    if look.full_lead is None:
        return table[:, 0].take(winner), winner.astype(np.int8)
    lead = _lead(shares)
    winner[lead <= TIE] = _TIED
    levels = (np.minimum(lead / look.full_lead, 1) * (_LEVELS - 1) + 0.501).astype(np.intp)
    return table.take(winner * _LEVELS + levels), winner.astype(np.int8)


def _lead(shares: Floats) -> Floats:
    """How far the largest share is ahead of the next."""
    top, second = shares[0], np.full_like(shares[0], -np.inf if len(shares) > 1 else 0.0)
    for share in shares[1:]:
        second = np.maximum(second, np.minimum(top, share))
        top = np.maximum(top, share)
    lead: Floats = top - second
    return lead


def _borders(labels: Patchwork, line: int) -> Bools:
    """The pixels within half a line of a change of label."""
    label = labels.expanded()
    is_border = np.zeros(label.shape, dtype=np.bool_)
    is_border[:, 1:] = label[:, 1:] != label[:, :-1]
    is_border[1:] |= label[1:] != label[:-1]
    for step in range(1, line):
        near, far = (slice(None, -1), slice(1, None))[:: 1 if step % 2 else -1]
        is_border[:, near] |= is_border[:, far].copy()
        is_border[near] |= is_border[far].copy()
    return is_border


@lru_cache(maxsize=4)
def _stripes(height: int, width: int, line: int) -> Bools:
    stripes: Bools = (np.arange(height)[:, None] - np.arange(width)) % (4 * line) < max(1, line // 2)
    return stripes
