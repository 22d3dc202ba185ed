"""The `ensemble-gui` command."""

from .commands import main

__all__ = ["main"]
