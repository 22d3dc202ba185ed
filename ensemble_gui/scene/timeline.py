"""The positions that a run has: its rounds, the steps of each, and which follows which."""

from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache

from ..algorithms import Round
from .moment import Cue
from .phases import PHASES
from .phases.acceptance import ATTEMPTS_SHOWN
from .playhead import START, Playhead
from .study import Study

_AFTER_ACCEPTANCE = ("accept", "say", "reweight", "vote")


class Timeline:
    """A round plays its rejected attempts and then its member. A run may end with a round of rejections."""

    unit = "Round"

    def __init__(self, study: Study) -> None:
        self.study = study
        self.run = study.run
        self.phase_names = self.run.method.phases(self.run.data)
        self.cues: Callable[[int], list[Cue]] = lru_cache(maxsize=16)(self._list_cues)

    @property
    def length(self) -> int:
        """The rounds that can be played so far."""
        return len(self.run) + bool(self.run.failures)

    @property
    def planned(self) -> int:
        return self.run.planned_members if self.study.is_training else self.length

    def member_at(self, index: int) -> Round | None:
        return self.run.rounds[index] if index < len(self.run) else None

    def attempts_at(self, index: int) -> list[Round]:
        member = self.member_at(index)
        return self.run.failed_attempts if member is None else member.attempts

    def round_at(self, index: int, attempt: int | None) -> Round:
        round_ = self.member_at(index) if attempt is None else self.attempts_at(index)[attempt]
        assert round_ is not None
        return round_

    def names_in(self, index: int, attempt: int | None) -> tuple[str, ...]:
        """The method's phases; one that never tests its members gains that step when a member fails."""
        if attempt is None or "accept" in self.phase_names:
            return self.phase_names
        return (*self._before_acceptance(), "accept")

    def _before_acceptance(self) -> list[str]:
        return [name for name in self.phase_names if name not in _AFTER_ACCEPTANCE]

    def _list_cues(self, index: int) -> list[Cue]:
        cues = [
            replace(cue, attempt=number)
            for number, attempt in enumerate(self.attempts_at(index)[:ATTEMPTS_SHOWN])
            for name in (*self._before_acceptance(), "accept")
            for cue in PHASES[name].cues(name, attempt)
        ]
        if (member := self.member_at(index)) is not None:
            cues += [cue for name in self.phase_names for cue in PHASES[name].cues(name, member)]
        return cues

    def clamp(self, playhead: Playhead) -> Playhead:
        """The nearest position that exists."""
        if not self.length or playhead == START:
            return START
        index = min(playhead.round, self.length - 1)
        last = len(self.cues(index)) - 1
        return Playhead(index, last, 1.0) if playhead.round > index or playhead.step > last else playhead

    def following(self, playhead: Playhead) -> Playhead | None:
        """The outset of the step after this one."""
        if playhead.step + 1 < len(self.cues(playhead.round)):
            return Playhead(playhead.round, playhead.step + 1, 0.0)
        return Playhead(playhead.round + 1, 0, 0.0) if playhead.round + 1 < self.length else None

    def preceding(self, playhead: Playhead) -> Playhead:
        """The step before this one, finished."""
        if playhead.step:
            return Playhead(playhead.round, playhead.step - 1, 1.0)
        return self.clamp(Playhead.after_round(playhead.round - 1)) if playhead.round else START

    def nearest(self, name: str, playhead: Playhead) -> Playhead:
        """The end of this phase: in the attempt being shown if it has one, or else in the nearest round."""
        attempt = self.cues(playhead.round)[playhead.step].attempt
        for index in (*range(playhead.round, -1, -1), *range(playhead.round + 1, self.length)):
            places = {cue.attempt: at for at, cue in enumerate(self.cues(index)) if cue.phase == name}
            if places:
                step = places.get(attempt) if index == playhead.round else None
                return Playhead(index, max(places.values()) if step is None else step, 1.0)
        return playhead

    def find(self, number: int | None, label: str | None = None) -> Playhead:
        """A round, counted from 1 with None for the last, at the end of the step with this label."""
        number = self.length if number is None else number
        if not 0 <= number <= self.length:
            reason = f" ({self.run.stop_reason.removesuffix('.')})" if self.run.stop_reason else ""
            raise ValueError(
                f"There is no {self.unit.lower()} {number}; the run has {self.length:,}{reason}."
            )
        if not number:
            return START
        labels = [PHASES[cue.phase].label.lower() for cue in self.cues(number - 1)]
        wanted = (label or labels[-1]).lower()
        if wanted not in labels:
            raise ValueError(
                f"There is no phase {label!r} here; choose from {', '.join(dict.fromkeys(labels))}."
            )
        return Playhead(number - 1, len(labels) - 1 - labels[::-1].index(wanted), 1.0)

    def progress(self, playhead: Playhead) -> float:
        """How far the step has come, once it has eased in."""
        lead_in = PHASES[self.cues(playhead.round)[playhead.step].phase].lead_in
        if lead_in >= 1 or playhead.fraction >= 1:
            return 1.0
        return max(0.0, playhead.fraction - lead_in) / (1 - lead_in)

    def reached(self, playhead: Playhead) -> set[str]:
        """The phases of the playhead's attempt that have begun."""
        cues = [] if playhead == START else self.cues(playhead.round)[: playhead.step + 1]
        return {cue.phase for cue in cues if cue.attempt == cues[-1].attempt}

    def has_model(self, playhead: Playhead) -> bool:
        """Whether the current member has begun to be fitted."""
        return any(PHASES[name].shows_model for name in self.reached(playhead))
