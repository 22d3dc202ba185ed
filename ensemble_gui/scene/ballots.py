"""How each member votes at one point, and what the tally comes to."""

from dataclasses import dataclass

import numpy as np

from ..algorithms.arrays import Floats
from ..algorithms.combining import TIE, HardVote, LogOdds, Sum, winners
from ..algorithms.trees.forest import leaves_of
from .moment import member_kind
from .questions import question
from .story import SplitStory, Story
from .words import clipped, listed, number, percent, plus, signed


@dataclass(frozen=True)
class Ballot:
    voter: str
    choice: str
    ink: int | None = None  # of the class chosen
    amount: str = ""
    round: int | None = None


@dataclass(frozen=True)
class Poll:
    ballots: list[Ballot]
    shares: tuple[float, ...]  # of each class; empty for regression
    verdict: str


def poll(story: Story, point: Floats, members: int) -> Poll:
    if isinstance(story, SplitStory):
        return _path_poll(story, point, members)
    run = story.run
    records = run.records[:members]
    cast = [ballot[:, 0] for ballot in run.combiner.ballots(records, point[:, None])]
    if isinstance(run.combiner, Sum | LogOdds):
        return _sum_poll(story, cast, run.combiner.combine(records, point[:, None])[:, 0])
    if not members:
        return Poll([], (), "No member has voted yet.")
    outcome = run.combiner.combine(records, point[:, None])[:, 0]
    has_say, kind = "say" in story.phase_names, member_kind(run).capitalize()
    ballots = []
    for index, (record, ballot) in enumerate(zip(records, cast, strict=True)):
        amount = f"α {number(record.say)}" if has_say else ""
        if story.study.has_classes:
            label = _winner(ballot)
            amount = amount if isinstance(run.combiner, HardVote) else percent(ballot[label] / record.say)
            ballots.append(
                Ballot(f"{kind} {index + 1}", story.study.class_names[label], label, amount, index)
            )
        else:
            ballots.append(Ballot(f"{kind} {index + 1}", story.plane.amount(ballot[0]), None, amount, index))
    if not story.study.has_classes:
        return Poll(ballots, (), f"The {story.painter.combination} is {story.plane.amount(outcome[0])}")
    totals = np.sum(cast, axis=0)
    texts = [
        number(t) if isinstance(run.combiner, HardVote) else percent(s)
        for t, s in zip(totals, outcome, strict=True)
    ]
    return Poll(ballots, tuple(outcome), _class_verdict(story, outcome, texts))


def _winner(shares: Floats) -> int:
    return int(winners(shares[:, None])[0])


def _class_verdict(story: Story, shares: Floats, amounts: list[str]) -> str:
    names = [clipped(name, 18) for name in story.study.class_names]
    winner = _winner(shares)
    leaders = np.flatnonzero(shares >= shares.max() - TIE)
    if len(leaders) > 1:
        tied = listed([names[label] for label in leaders])
        return f"{tied} tie at {amounts[winner]} each; scored as {names[winner]}"
    rivals = [label for label in np.argsort(-shares, kind="stable") if label != winner]
    beaten = [amounts[label] for place, label in enumerate(rivals[:3]) if shares[label] or not place]
    return " to ".join([f"{names[winner]} wins {amounts[winner]}", *beaten])


def _sum_poll(story: Story, cast: list[Floats], outcome: Floats) -> Poll:
    """With a sum for each class, that of the winner is written out."""
    start, kind = story.run.combiner.start, member_kind(story.run).capitalize()
    has_classes = story.study.has_classes
    layer = _winner(outcome) if len(start) > 1 else 0
    amount = number if has_classes else story.plane.amount
    running = start[layer] + np.cumsum([0.0, *(ballot[layer] for ballot in cast)])
    ballots = [Ballot("Start", amount(start[layer]))]
    for index, ballot in enumerate(cast):
        ink = (layer if len(start) > 1 else int(ballot[0] > 0)) if has_classes else None
        ballots.append(
            Ballot(
                f"{kind} {index + 1}", signed(ballot[layer]), ink, f"= {amount(running[index + 1])}", index
            )
        )
    total = f"{amount(start[layer])} {plus(running[-1] - start[layer])} = {amount(running[-1])}"
    if not has_classes:
        return Poll(ballots, (), total)
    name = clipped(story.study.class_names[layer if len(start) > 1 else 1], 18)
    verdict = _class_verdict(story, outcome, [percent(share) for share in outcome])
    return Poll(
        ballots, tuple(outcome), f"{verdict}\n{'score' if len(start) > 1 else 'log-odds'} of {name}: {total}"
    )


def _path_poll(story: Story, point: Floats, splits: int) -> Poll:
    """A lone tree holds no vote, so its questions and their answers are listed."""
    tree = story.run.rounds[0].member.after(splits)
    path = tree.path(int(leaves_of(tree, point[:, None])[0]))
    ballots = []
    for node, child in zip(path, path[1:], strict=False):  # noqa: RUF007
        asked = question(story.study.dataset.features[tree.feature[node]], float(tree.threshold[node]))
        answer = "yes" if child == tree.left[node] else "no"
        gap = "missing" if np.isnan(point[tree.feature[node]]) else ""
        ballots.append(Ballot(f"{asked}?", answer, None, gap, int(tree.left[node]) // 2))
    value, rows = tree.value[:, path[-1]], int(tree.rows[path[-1]])
    if not story.study.has_classes:
        return Poll(ballots, (), f"The leaf's mean of {rows:,} is {story.plane.amount(value[0])}")
    return Poll(
        ballots, tuple(value), _class_verdict(story, value, [f"{round(share * rows):,}" for share in value])
    )
