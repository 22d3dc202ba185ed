"""GIF, written a frame at a time, so that a long one needs no more memory than a short one."""

from typing import BinaryIO

import numpy as np
from numpy.typing import NDArray
from PIL import GifImagePlugin, Image

from ...scene.raster import Pixels

_CLEAR = 255  # the colour that leaves a pixel as it was
_MOST_EXACT = 128
_SAMPLE = 20_000
_KEEP_FRAME = 1
# The opening has more colours than one palette holds, so the next few frames repaint those that came out wrong.
_FRAMES_TO_SETTLE, _NEAR = 3, 3


class GifWriter:
    """Each frame holds only the pixels that changed, with a palette of its own."""

    def __init__(self, file: BinaryIO) -> None:
        self._file = file
        self._last: Pixels | None = None
        self._seconds, self._frames = 0.0, 0
        self._places = np.zeros(1 << 24, dtype=np.uint8)  # each exact colour's place in the palette, plus 1

    def add(self, pixels: Pixels, seconds: float) -> None:
        changed = np.ones(pixels.shape, dtype=bool) if self._last is None else pixels != self._last
        if not changed.any():
            changed[0, 0] = True
        rows, columns = (np.flatnonzero(changed.any(axis=axis)) for axis in (1, 0))
        patch = slice(rows[0], rows[-1] + 1), slice(columns[0], columns[-1] + 1)
        changed = changed[patch]
        indices = np.full(changed.shape, _CLEAR, dtype=np.uint8)
        indices[changed], palette = self._quantised(pixels[patch][changed] & 0xFFFFFF)
        image = Image.fromarray(indices)
        image.putpalette(palette.ljust(768, b"\0"))
        if self._last is None:
            self._file.writelines(GifImagePlugin.getheader(image.copy(), info={"loop": 0})[0])
        # A GIF counts in hundredths, and browsers slow down any frame of less than two.
        before, self._seconds = self._seconds, self._seconds + seconds
        hundredths = max(2, round(100 * self._seconds) - round(100 * before))
        parts = GifImagePlugin.getdata(
            image,
            (int(columns[0]), int(rows[0])),
            duration=10 * hundredths,
            transparency=_CLEAR,
            disposal=_KEEP_FRAME,
            include_color_table=True,
        )
        self._file.writelines(parts)
        self._last, self._frames = pixels, self._frames + 1
        if self._frames <= _FRAMES_TO_SETTLE:
            shown = np.asarray(image.convert("RGB"), dtype=np.int16)
            wanted = np.stack([pixels[patch] >> shift & 0xFF for shift in (16, 8, 0)], axis=-1)
            self._last = pixels.copy()
            self._last[patch][changed & (np.abs(shown - wanted).max(axis=-1) > _NEAR)] ^= 1

    def finish(self) -> None:
        self._file.write(b";")

    def close(self) -> None:
        self._last = None

    def _quantised(self, colours: Pixels) -> tuple[NDArray[np.uint8], bytes]:
        """The commonest colours stay exact: an octree alone merges the card's white with the page's grey."""
        distinct, counts = np.unique(colours[:: (len(colours) // _SAMPLE) | 1], return_counts=True)
        exact = distinct[np.argsort(-counts, kind="stable")[:_MOST_EXACT]]
        self._places[exact] = np.arange(1, len(exact) + 1)
        indices = self._places.take(colours)
        self._places[exact] = 0
        rare = (indices == 0).nonzero()[0]
        indices -= 1
        palette = _row_of(exact).tobytes()
        if len(rare):
            rest = _row_of(colours[rare]).quantize(_CLEAR - len(exact), Image.Quantize.FASTOCTREE)
            indices[rare] = np.asarray(rest)[0] + len(exact)
            palette += bytes(rest.getpalette() or ())[: 3 * (_CLEAR - len(exact))]
        return indices, palette


def _row_of(colours: Pixels) -> Image.Image:
    return Image.frombytes("RGB", (len(colours), 1), colours.astype("<u4").tobytes(), "raw", "BGRX")
