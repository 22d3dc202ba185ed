"""Showing a tree's splits, for every phase that grows one."""

from dataclasses import replace

from ...algorithms.trees.explain import Candidate
from ..frame import Line, Plot, Stroke
from ..maps import Look, TreeMap
from ..moment import Moment
from ..questions import question
from ..tween import ease
from ..words import clipped, exact, listed, number

_MOST_LISTED = 4
OFFER_HINT = "dashed: on offer"


def growth_seconds(splits: int) -> float:
    return min(0.7 + 0.42 * splits, 5.0)


def splits_made(moment: Moment, progress: float) -> float:
    """The first splits can be followed one by one; the rest come ever faster."""
    splits = moment.tree.splits
    return splits if progress >= 1 else float(4 * (splits / 4 + 1) ** progress - 4)


def node_being_split(moment: Moment, progress: float) -> int | None:
    made = int(splits_made(moment, progress))
    return int(moment.tree.split_nodes()[made]) if made < moment.tree.splits else None


def growing(moment: Moment, plot: Plot, look: Look, progress: float) -> Plot:
    """The tree part grown: a cut is drawn across one leaf, and its halves then take their colours."""
    node = node_being_split(moment, progress)
    if node is None:
        return replace(plot, map=TreeMap(moment.tree, look))
    made, within = divmod(splits_made(moment, progress), 1)
    box = moment.box(node)
    span = moment.plane.cut(int(moment.tree.feature[node]), float(moment.tree.threshold[node]), box)
    cut: tuple[Line, ...] = () if span is None else (Line(span, Stroke.CHOSEN, drawn=ease(2 * within)),)
    if shows_offers(moment):
        cut = (*(replace(line, label="") for line in candidate_lines(moment, node, is_decided=False)), *cut)
    return replace(
        plot,
        earlier_map=TreeMap(moment.tree, look, int(made)),
        map=TreeMap(moment.tree, look, int(made) + 1),
        mix=ease(2 * within - 1),
        lines=(*plot.lines, *cut),
        banner=f"offered: {offer_text(moment, node)}" if draws_features(moment) else plot.banner,
    )


def draws_features(moment: Moment) -> bool:
    return moment.growth.max_features is not None and moment.growth.is_scored


def shows_offers(moment: Moment) -> bool:
    """Whether chance decides what a node may choose from."""
    return draws_features(moment) or (moment.growth.has_random_thresholds and moment.growth.is_scored)


def offer_text(moment: Moment, node: int) -> str:
    offered = [clipped(moment.feature(one.feature).name, 16) for one in moment.explain(node).candidates]
    return listed(offered)


def ranked(moment: Moment, node: int) -> list[Candidate]:
    """The splits that the node considered, the chosen one first and then from best to worst."""
    usable = [one for one in moment.explain(node).candidates if one.score is not None]
    return sorted(usable, key=lambda one: (one.feature != moment.tree.feature[node], one.score))


def is_tied(moment: Moment, node: int) -> bool:
    scores = [one.score or 0.0 for one in ranked(moment, node)[:2]]
    return len(scores) == 2 and abs(scores[1] - scores[0]) <= 1e-12 * moment.explain(node).impurity


def candidate_question(moment: Moment, candidate: Candidate) -> str:
    return question(moment.feature(candidate.feature), candidate.threshold)


def candidate_lines(moment: Moment, node: int, is_decided: bool) -> tuple[Line, ...]:
    """Each plotted feature's best cut across the node, labelled with its score."""
    lines, box = [], moment.box(node)
    for place, candidate in enumerate(ranked(moment, node)):
        span = moment.plane.cut(candidate.feature, candidate.threshold, box)
        if span is not None:
            label = (
                f"{candidate_question(moment, candidate)} · {moment.criterion} {number(candidate.score or 0)}"
            )
            lines.append(Line(span, Stroke.CHOSEN if is_decided and not place else Stroke.CANDIDATE, label))
    return tuple(lines)


def hidden_note(moment: Moment, node: int) -> str:
    """Says so when the node's split cannot be drawn on these axes."""
    feature, threshold = int(moment.tree.feature[node]), float(moment.tree.threshold[node])
    if feature < 0 or moment.plane.cut(feature, threshold, (0, 0, 0, 0)):
        return ""
    if feature in moment.plane.plotted:
        return "this split parts off the points in the margin"
    return f"{clipped(moment.feature(feature).name)} is not on these axes"


def candidate_table(moment: Moment, node: int) -> str:
    candidates = ranked(moment, node)
    lines = [
        f"{candidate_question(moment, one)}: {moment.criterion} {exact(one.score or 0)}"
        for one in candidates[:_MOST_LISTED]
    ]
    if len(candidates) > _MOST_LISTED:
        lines.append(f"and {len(candidates) - _MOST_LISTED} more, none better")
    return "\n".join(lines)
