"""How long each frame of an animation lasts."""

from collections.abc import Sequence
from dataclasses import dataclass

from ..displays.base import Take

_READING_SECONDS = 1.5  # the pause after each phase
_GLANCE_SECONDS = 0.7  # and after each round
_CLOSING_SECONDS = 2.5
# By round, a long run is hurried to last about this long, though every round gets a frame.
_USUAL_SECONDS = 20.0


@dataclass(frozen=True)
class Shot:
    take: Take
    fraction: float
    seconds: float


def shots_of(takes: Sequence[Take], by_round: bool, fps: float, speed: float) -> list[Shot]:
    pause = _GLANCE_SECONDS if by_round else _READING_SECONDS
    if by_round:
        speed *= max(1.0, sum(take.seconds + pause for take in takes) / _USUAL_SECONDS)
    shots = []
    for take in takes:
        moving = max(1, round(take.seconds / speed * fps))
        shots += [Shot(take, frame / moving, 1 / fps) for frame in range(1, moving)]
        rest = max(1 / fps, (take.seconds + pause) / speed - (moving - 1) / fps)
        shots.append(Shot(take, 1.0, max(rest, _CLOSING_SECONDS) if take is takes[-1] else rest))
    return shots
