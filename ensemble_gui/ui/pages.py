"""The window's pages, in the order of their tabs. Each is imported when first opened, to start quickly."""

from dataclasses import replace
from importlib import import_module

from ..scene.experiment import Experiment
from .page import Page
from .session import Session

# Name: title, module, class.
PAGES = {
    "explore": ("Explore", ".explore", "ExplorePage"),
    "compare": ("Compare", ".compare.page", "ComparePage"),
    "evaluate": ("Evaluate", ".evaluate.page", "EvaluatePage"),
    "labs": ("Labs", ".labs.page", "LabsPage"),
    "lessons": ("Lessons", ".lessons.page", "LessonsPage"),
}


def with_known_page(experiment: Experiment) -> Experiment:
    """A saved file may name a page that this version lacks."""
    return experiment if experiment.page in PAGES else replace(experiment, page="explore")


def make_page(name: str, session: Session) -> Page:
    _, module, kind = PAGES[name]
    page: Page = getattr(import_module(module, __package__), kind)(session)
    return page
