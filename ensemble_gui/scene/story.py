"""A run told as a timeline: `frame(playhead)` is the same however the playhead got there."""

from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache, partial

from ..algorithms import Round
from ..algorithms.arrays import Floats
from ..algorithms.scoring import Errors
from .experiment import View
from .frame import Frame, Plot, Step, Thumbnail
from .maps import TreeMap
from .moment import Cue, Moment, member_kind
from .painter import Painter
from .phases import PHASES
from .phases.corrections import correction_thumbnail
from .phases.lone_tree import outcome_after, tree_so_far
from .phases.weighting import with_weights
from .plane import Plane
from .playhead import START, Playhead
from .study import Study, grows_by_splits
from .tween import ease, tween
from .words import counted, number


class Story:
    """The timeline of an ensemble, with a round for each member."""

    unit = "Round"
    strip_title = "Members"
    strip_joiner = "+"

    def __init__(self, study: Study, view: View) -> None:
        self.study = study
        self.run = study.run
        self.plane = Plane(study, view.axes)
        self.painter = Painter(self.plane, view.shows_test)
        self.phase_names = self.run.method.phases(self.run.data)
        self._round = lru_cache(maxsize=4)(self._find_round)
        self.moment: Callable[[int, int], Moment] = lru_cache(maxsize=8)(self._moment)
        self._member_at_rest = lru_cache(maxsize=64)(partial(self._member, progress=1.0))
        self._steps_at_rest = lru_cache(maxsize=4)(self._steps)

    @staticmethod
    def of(study: Study, view: View) -> "Story":
        return (SplitStory if grows_by_splits(study.run) else Story)(study, view)

    @property
    def length(self) -> int:
        """The rounds that can be played so far."""
        return len(self.run)

    @property
    def planned(self) -> int:
        return self.run.method.members if self.study.is_training else self.length

    @property
    def errors(self) -> list[Errors]:
        """After each round."""
        return self.study.errors

    def cues(self, index: int) -> list[Cue]:
        round_ = self._find_round(index)
        return [cue for name in self.phase_names for cue in PHASES[name].cues(name, round_)]

    def clamp(self, playhead: Playhead) -> Playhead:
        """The nearest position that exists."""
        if not self.length or playhead == START:
            return START
        index = min(playhead.round, self.length - 1)
        last = len(self.cues(index)) - 1
        if playhead.round > index or playhead.step > last:
            return Playhead(index, last, 1.0)
        return playhead

    def find(self, number: int | None, label: str | None = None) -> Playhead:
        """A round, counted from 1 with None for the last, at the end of the step with this label."""
        number = self.length if number is None else number
        if not 0 <= number <= self.length:
            reason = f" ({self.run.stop_reason})" if self.run.stop_reason else ""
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

    def cue_at(self, playhead: Playhead) -> tuple[Cue, Moment]:
        cue = self.cues(playhead.round)[playhead.step]
        return cue, self.moment(playhead.round, cue.part)

    def seconds(self, playhead: Playhead) -> float:
        cue, moment = self.cue_at(playhead)
        return PHASES[cue.phase].seconds(moment)

    def progress(self, playhead: Playhead) -> float:
        lead_in = PHASES[self.cue_at(playhead)[0].phase].lead_in
        return (
            1.0
            if lead_in >= 1 or playhead.fraction >= 1
            else max(0.0, playhead.fraction - lead_in) / (1 - lead_in)
        )

    def reached(self, playhead: Playhead) -> set[str]:
        """The phases of the playhead's round that have begun."""
        cues = [] if playhead == START else self.cues(playhead.round)[: playhead.step + 1]
        return {cue.phase for cue in cues}

    def splits_shown(self, playhead: Playhead) -> int:
        """How much of the current member's tree has grown."""
        cue, moment = self.cue_at(playhead)
        if not any(PHASES[name].shows_model for name in self.reached(playhead)):
            return 0
        growing = PHASES[cue.phase].splits_shown(moment, self.progress(playhead))
        return moment.tree.splits if growing is None else growing

    def outcome(self, members: int) -> Floats:
        """On the training rows followed by the test rows."""
        return self.run.watched_outcome(members)

    def frame(self, playhead: Playhead, by_round: bool = False) -> Frame:
        """With `by_round`, the last step of a round eases in from the end of the round before."""
        playhead = self.clamp(playhead)
        if playhead == START:
            return self._opening()
        index, step = playhead.round, playhead.step
        cue, moment = self.cue_at(playhead)
        phase, progress = PHASES[cue.phase], self.progress(playhead)
        leaps = by_round and phase.adds_member
        progress = 1.0 if leaps else progress
        member = self._member_at_rest(index, step) if progress >= 1 else self._member(index, step, progress)
        ensemble = phase.ensemble(moment)
        if playhead.fraction < 1:
            before = self._plots_at_rest(self.preceding(replace(playhead, step=0) if leaps else playhead))
            member = tween(before[0], member, ease(playhead.fraction / (1.0 if leaps else phase.lead_in)))
            ensemble = tween(before[1], ensemble, ease(playhead.fraction * (1 if phase.adds_member else 4)))
        return Frame(
            heading=f"{self.unit} {index + 1:,} of {self.planned:,} · {phase.label}",
            caption=phase.caption(moment, progress),
            member=member,
            ensemble=ensemble,
            steps=self._steps_at_rest(index, step, progress),
            current=index,
            members=index + phase.adds_member,
        )

    def thumbnail(self, index: int) -> Thumbnail:
        moment = Moment(self.painter, self.run.rounds[index], index, 0)
        if "residuals" in self.phase_names:
            return correction_thumbnail(moment)
        map_ = TreeMap(moment.tree, self.painter.member_look)
        if "say" in self.phase_names:
            loudest = max(record.say for record in self.run.records)
            return Thumbnail(map_, f"α {number(moment.round.say, 3)}", moment.round.say / loudest)
        return Thumbnail(map_, counted(moment.tree.leaves, "leaf", "leaves"))

    def _find_round(self, index: int) -> Round:
        return self.run.rounds[index]

    def _moment(self, index: int, part: int) -> Moment:
        return Moment(self.painter, self._round(index), index, part)

    def _member(self, index: int, step: int, progress: float) -> Plot:
        cue, moment = self.cue_at(Playhead(index, step))
        if step:
            plot = self._member_at_rest(index, step - 1)
        else:
            plot, weights = self.painter.points, moment.round.weights_before
            plot = plot if weights is None else with_weights(plot, weights)
        return PHASES[cue.phase].member(moment, plot, progress)

    def _plots_at_rest(self, playhead: Playhead) -> tuple[Plot, Plot]:
        if playhead == START:
            opening = self._opening()
            return opening.member, opening.ensemble
        cue, moment = self.cue_at(playhead)
        return self._member_at_rest(playhead.round, playhead.step), PHASES[cue.phase].ensemble(moment)

    def _steps(self, index: int, live: int, progress: float) -> tuple[Step, ...]:
        """A line for each phase; one that comes several times in a round stands for its latest cue."""
        cues, steps = self.cues(index), []
        for name in self.phase_names:
            places = [place for place, cue in enumerate(cues) if cue.phase == name]
            reached = [place for place in places if place <= live]
            place = reached[-1] if reached else places[0] if places else -1
            phase, moment = PHASES[name], self.moment(index, cues[place].part if places else 0)
            formula = (
                phase.working(moment, progress if place == live else 1.0) if reached else phase.rule(moment)
            )
            is_reached = bool(reached) or not places
            steps.append(
                Step(
                    phase.label,
                    phase.heading(moment),
                    formula,
                    place,
                    is_reached,
                    bool(reached) and place == live,
                )
            )
        return tuple(steps)

    def _opening(self) -> Frame:
        """The data, beside where the run is heading."""
        method, painter = self.run.method, self.painter
        if not self.length:
            caption = "Training…" if self.study.is_training else self._nothing_to_play()
            return Frame(method.title, caption, painter.points, self._without_rounds(), (), None, 0)
        final = painter.ensemble(self.length)
        preview = replace(final, title=f"Where it ends: {final.title[0].lower()}{final.title[1:]}")
        return Frame(
            method.title,
            self._invitation(),
            painter.points,
            preview,
            self._steps_at_rest(0, -1, 1.0),
            None,
            0,
        )

    def _invitation(self) -> str:
        members = counted(self.planned, member_kind(self.run))
        if len(self.run.records[0].models) > 1:
            members = f"{counted(self.planned, 'round')} of {member_kind(self.run)}s"
        return f"Press Play to see {members} learn from the points on the left and become the model on the right."

    def _nothing_to_play(self) -> str:
        return self.run.stop_reason or ""

    def _without_rounds(self) -> Plot:
        return self.painter.no_members


class SplitStory(Story):
    """The timeline of a lone tree, with a round for each split."""

    unit = "Split"
    strip_title = "The tree after each split"
    strip_joiner = "›"

    def __init__(self, study: Study, view: View) -> None:
        super().__init__(study, view)
        self.painter.ensemble = lru_cache(maxsize=4)(partial(tree_so_far, self.painter))

    @property
    def length(self) -> int:
        return self.run.rounds[0].member.splits if len(self.run) else 0

    @property
    def planned(self) -> int:
        return self.length

    @property
    def errors(self) -> list[Errors]:
        return self.study.errors[1:]

    def outcome(self, members: int) -> Floats:
        return outcome_after(self.run, members)

    def thumbnail(self, index: int) -> Thumbnail:
        return Thumbnail(
            TreeMap(self.run.rounds[0].member, self.painter.look, index + 1), f"{index + 2:,} leaves"
        )

    def _find_round(self, index: int) -> Round:
        return self.run.rounds[0]

    def _invitation(self) -> str:
        return f"Press Play to see one tree divide the points with {counted(self.length, 'question')}."

    def _nothing_to_play(self) -> str:
        return self.run.stop_reason or "No split is possible or needed, so the tree is a single leaf."

    def _without_rounds(self) -> Plot:
        return self.painter.ensemble(0) if len(self.run) else self.painter.no_members
