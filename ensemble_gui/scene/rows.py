"""The table of rows at one position: their weights, draws, residuals and predictions."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np

from ..algorithms.arrays import Floats
from ..algorithms.combining import winners
from .frame import Frame
from .phases import PHASES
from .phases.corrections import shown_residuals
from .playhead import START, Playhead
from .story import Story
from .words import number, short


@dataclass(frozen=True, eq=False)
class Fact:
    """A column. It may be shorter than the table, when test rows do not have it."""

    title: str
    help: str
    values: Floats
    text: Callable[[float], str] = number
    are_classes: bool = False
    sorts_down: bool = False  # at the first click


def facts_at(story: Story, playhead: Playhead, frame: Frame) -> list[Fact]:
    study, run = story.study, story.run
    rows = len(run.watched_y) if story.painter.shows_test else study.rows

    def prediction(title: str, help_: str, values: Floats) -> Fact:
        if study.has_classes:
            return Fact(
                title, help_, values[:rows], lambda code: study.class_names[int(code)], are_classes=True
            )
        return Fact(title, help_, values[:rows], story.plane.amount)

    def decided(outcome: Floats) -> Floats:
        return winners(outcome).astype(np.float64) if study.has_classes else outcome[0]

    numbers = study.dataset.row_numbers[study.order[:rows]].astype(np.float64)
    facts = [
        Fact("Row", "The row's number in its table", numbers, lambda value: str(int(value))),
        prediction(study.dataset.target.name, "The true value", run.watched_y.astype(np.float64)),
    ]
    if playhead != START:
        facts += _round_facts(story, playhead, frame)
        moment = story.cue_at(playhead)[1]
        has_grown = story.splits_shown(playhead) == moment.tree.splits and any(
            PHASES[name].shows_model for name in story.reached(playhead)
        )
        if has_grown and run.method.members > 1 and moment.round.residuals is None:
            facts.append(
                prediction("Member", "What this round's member predicts", decided(moment.round.output))
            )
    if frame.members:
        outcome = story.outcome(frame.members)
        facts.append(prediction("Model", "What the model so far predicts", decided(outcome)))
        if not study.has_classes:
            facts.append(Fact("Miss", "The true value less the model's", (run.watched_y - outcome[0])[:rows]))
    for index in (*story.plane.plotted, *story.plane.held[:30]):
        column = study.dataset.features[index]
        text = column.text if column.kind != "number" or _is_typed(column.values) else _rounded
        facts.append(Fact(column.name, "A feature", run.watched[index, :rows], text))
    return facts


def _round_facts(story: Story, playhead: Playhead, frame: Frame) -> Iterator[Fact]:
    moment, reached = story.cue_at(playhead)[1], story.reached(playhead)
    weights = moment.round.weights if "reweight" in reached else moment.round.weights_before
    if weights is not None:
        yield Fact("Weight", "The row's share of all the weight", weights, short, sorts_down=True)
    if moment.round.counts is not None:
        yield Fact(
            "Draws",
            "Times drawn for this member",
            frame.member.marks.digit.astype(np.float64),
            sorts_down=True,
        )
    if "residuals" in reached:
        by_class = story.cue_at(playhead)[0].phase == "fit-residuals"
        yield Fact(
            "Residual",
            "What this round's tree is fitted to",
            shown_residuals(moment, by_class),
            sorts_down=True,
        )


def _is_typed(values: Floats) -> bool:
    """Whether the values are short decimals, as in a file, and not raw random numbers."""
    return all(np.isnan(value) or float(f"{value:.12g}") == value for value in values[:8])


def _rounded(value: float) -> str:
    return "missing" if np.isnan(value) else number(value, 6)
