"""The table of rows at one position: their weights, draws, residuals and predictions."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np

from ..algorithms.arrays import Floats
from ..algorithms.combining import winners
from .frame import Frame
from .phases.residuals import has_many_trees, shown_residuals
from .playhead import START, Playhead
from .story import Story
from .study import grows_by_splits
from .words import number, short, signed, small_fraction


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
    ]
    if study.is_labelled:
        facts.append(
            prediction(study.dataset.target.name, "The true value", run.watched_y.astype(np.float64))
        )
    if playhead != START:
        facts += _round_facts(story, playhead, frame)
        moment = story.cue_at(playhead)[1]
        is_whole = story.has_model(playhead) and (
            not moment.has_tree or story.splits_shown(playhead) == moment.tree.splits
        )
        if is_whole and not grows_by_splits(run) and moment.round.residuals is None:
            answers, help_ = decided(moment.round.output), "What this round's member predicts"
            if not study.is_labelled:
                facts.append(
                    Fact("Path", "The cuts that this round's tree needs to isolate the row", answers)
                )
            elif moment.round.labels is not None:
                facts.append(Fact("Member", help_, 2 * answers - 1, signed))
            else:
                facts.append(prediction("Member", help_, answers))
    if members := (story.members if frame.current is None else frame.members):
        outcome = story.outcome(members)
        if not study.is_labelled:
            facts.append(
                Fact(
                    "Score so far",
                    "From the members that have joined; near 1 for an outlier",
                    outcome[0, :rows],
                    sorts_down=True,
                )
            )
        else:
            facts.append(prediction("Model", "What the model so far predicts", decided(outcome)))
        if run.task == "regression":
            facts.append(Fact("Miss", "The true value less the model's", (run.watched_y - outcome[0])[:rows]))
    for index in (*story.plane.plotted, *story.plane.held[:30]):
        column = study.dataset.features[index]
        text = column.text if column.kind != "number" or _is_typed(column.values) else _rounded
        facts.append(Fact(column.name, "A feature", run.watched[index, :rows], text))
    return facts


def _round_facts(story: Story, playhead: Playhead, frame: Frame) -> Iterator[Fact]:
    moment, reached = story.cue_at(playhead)[1], story.reached(playhead)
    round_ = moment.round
    weights = round_.weights if "reweight" in reached else round_.weights_before
    if "error" not in reached and round_.draw_weights is not None:
        weights = round_.draw_weights
    if weights is not None:
        yield Fact(
            "Weight", "The row's share of all the weight", weights, _weight_text(weights), sorts_down=True
        )
    if round_.counts is not None:
        is_drawing = frame.member.spotlight is not None
        counts = (frame.member.marks.digit if is_drawing else round_.counts).astype(np.float64)
        title = "Copies" if round_.draws is None else "Draws"
        yield Fact(title, "How many times this round's member sees the row", counts, sorts_down=True)
    if round_.labels is not None:
        yield Fact("Label", "In this round's two-class problem", round_.labels.astype(np.float64), signed)
    if "residuals" in reached:
        by_class = story.cue_at(playhead)[0].phase == "fit-residuals"
        title = "Residual"
        if has_many_trees(moment):
            title = f"r for {moment.class_name(moment.part)}" if by_class else "r for its class"
        yield Fact(
            title, "What this round's tree is fitted to", shown_residuals(moment, by_class), sorts_down=True
        )


def _weight_text(weights: Floats) -> Callable[[float], str]:
    """Fractions only if all of them are."""
    return short if all(small_fraction(weight) is not None for weight in weights[:201].tolist()) else number


def _is_typed(values: Floats) -> bool:
    """Whether the values are short decimals, as in a file, and not raw random numbers."""
    return all(np.isnan(value) or float(f"{value:.12g}") == value for value in values[:8])


def _rounded(value: float) -> str:
    return "missing" if np.isnan(value) else number(value, 6)
