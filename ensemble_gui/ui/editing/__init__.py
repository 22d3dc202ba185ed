"""Editing points on any scene plot: `PointEditor(session).attach(plot)`, with its `bar` placed nearby."""

from .editor import PointEditor

__all__ = ["PointEditor"]
