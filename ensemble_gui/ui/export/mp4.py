"""MP4 in the form that slide programs and browsers play: H.264 at a steady rate."""

from fractions import Fraction
from typing import BinaryIO

import av
import numpy as np
from av.video.reformatter import ColorRange, Colorspace

from ...scene.raster import Pixels

_BT709 = 1


class Mp4Writer:
    def __init__(self, file: BinaryIO, size: tuple[int, int], fps: float) -> None:
        self._container = av.open(file, "w", format="mp4")
        self._stream = self._container.add_stream(
            "libx264", Fraction(fps).limit_denominator(100), options={"crf": "17", "preset": "veryfast"}
        )
        # H.264 needs even sides.
        self._width, self._height = (side - side % 2 for side in size)
        codec = self._stream.codec_context
        codec.width, codec.height, codec.pix_fmt = self._width, self._height, "yuv420p"
        codec.colorspace = codec.color_primaries = codec.color_trc = _BT709
        codec.color_range = ColorRange.MPEG
        self._fps, self._seconds, self._frames = fps, 0.0, 0

    def add(self, pixels: Pixels, seconds: float) -> None:
        even = np.ascontiguousarray(pixels[: self._height, : self._width])
        frame = av.VideoFrame.from_ndarray(even.view(np.uint8).reshape(*even.shape, 4), "bgra").reformat(
            format="yuv420p", dst_colorspace=Colorspace.ITU709, dst_color_range=ColorRange.MPEG
        )
        self._seconds += seconds
        for _ in range(max(1, round(self._seconds * self._fps) - self._frames)):
            frame.pts, self._frames = self._frames, self._frames + 1
            self._container.mux(self._stream.encode(frame))

    def finish(self) -> None:
        self._container.mux(self._stream.encode(None))

    def close(self) -> None:
        self._container.close()
