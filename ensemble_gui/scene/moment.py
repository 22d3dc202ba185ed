"""What a phase is given to work with, and what it must provide."""

from dataclasses import dataclass
from functools import cached_property

from ..algorithms import Round, Run
from ..algorithms.scoring import Errors
from ..algorithms.trees.explain import Explanation, bounds, explain
from ..algorithms.trees.tree import Tree
from ..data import Column
from .frame import Plot
from .painter import Painter
from .plane import Box, Plane
from .questions import question
from .study import Study
from .words import clipped


@dataclass(frozen=True)
class Cue:
    """One step of one round."""

    phase: str
    part: int = 0  # which of the member's models it concerns


class Moment:
    """One round of the timeline, seen from one of its models."""

    def __init__(self, painter: Painter, round_: Round, index: int, part: int) -> None:
        self.painter = painter
        self.plane: Plane = painter.plane
        self.study: Study = painter.study
        self.run: Run = painter.run
        self.round = round_
        self.index = index  # on the timeline, which for a lone tree counts splits
        self.part = part
        self._explanations: dict[int, Explanation] = {}

    @property
    def tree(self) -> Tree:
        return self.round.record.models[self.part]

    @property
    def has_classes(self) -> bool:
        return self.study.has_classes

    @cached_property
    def kind(self) -> str:
        return member_kind(self.run)

    @property
    def name(self) -> str:
        return f"{self.kind.capitalize()} {self.round.index + 1}"

    @property
    def errors(self) -> Errors:
        """The ensemble's, once this round's member has joined."""
        return self.study.errors[self.round.index]

    def class_name(self, label: int) -> str:
        return clipped(self.study.class_names[label])

    def feature(self, index: int) -> Column:
        return self.study.dataset.features[index]

    def question(self, node: int) -> str:
        return question(self.feature(self.tree.feature[node]), float(self.tree.threshold[node]))

    def box(self, node: int) -> Box:
        return self.plane.box(bounds(self.tree, node, self.run.data.features))

    @property
    def criterion(self) -> str:
        return self.run.method.growth(self.run.data).criterion.label

    def explain(self, node: int) -> Explanation:
        if node not in self._explanations:
            data, sample = self.run.data, self.round.samples[self.part]
            self._explanations[node] = explain(
                self.tree, node, data.columns, sample, self.run.method.growth(data)
            )
        return self._explanations[node]


def member_kind(run: Run) -> str:
    growth = run.method.growth(run.data)
    return "stump" if growth.max_depth == 1 or growth.max_leaf_nodes == 2 else "tree"


class Phase:
    """One kind of step. A method lists its phases by name, and they draw from its rounds' shared facts.

    A phase says how the plots stand at a given progress. For the first `lead_in` of its time they ease from
    the step before; progress runs from 0 to 1 over the rest.
    """

    label: str
    lead_in = 1.0
    adds_member = False
    shows_model = False  # the member's model exists from this phase on

    def cues(self, name: str, round_: Round) -> list[Cue]:
        return [Cue(name)]

    def seconds(self, moment: Moment) -> float:
        return 0.9

    def heading(self, moment: Moment) -> str:
        """The line of pseudocode."""
        raise NotImplementedError

    def rule(self, moment: Moment) -> str:
        """Its formula in symbols, shown until the step is reached."""
        raise NotImplementedError

    def working(self, moment: Moment, progress: float) -> str:
        """Its formula with this round's numbers."""
        raise NotImplementedError

    def caption(self, moment: Moment, progress: float) -> str:
        raise NotImplementedError

    def member(self, moment: Moment, plot: Plot, progress: float) -> Plot:
        """The member's plot, given how the step before left it."""
        return plot

    def ensemble(self, moment: Moment) -> Plot:
        painter, members = moment.painter, moment.index + self.adds_member
        has_start = "start" in moment.run.method.phases(moment.run.data)
        return painter.ensemble(members) if members or has_start else painter.no_members

    def splits_shown(self, moment: Moment, progress: float) -> int | None:
        """How much of the member's tree has grown, while it is growing."""
        return None
