"""Runs a command. Qt is imported only by those that draw."""

import argparse
import io
import json
import sys
from collections.abc import Sequence
from pathlib import Path

from ..data import DataError
from ..scene.report import report, report_text
from .arguments import COMMANDS, data_from, experiment_from, method_from, parser_for
from .listing import listing


def main(argv: Sequence[str] | None = None) -> int:
    words = list(sys.argv[1:] if argv is None else argv)
    command = words.pop(0) if words and words[0] in COMMANDS else None
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        arguments = parser_for(command).parse_args(words)
        return {None: _window, "fit": _fit, "export": _export, "list": _list}[command](arguments)
    except ValueError as error:
        print(f"ensemble-gui: {_sentence(error)}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130


def _sentence(error: ValueError) -> str:
    """The message, with the option that would settle an ambiguous reading."""
    text = " ".join(str(error).splitlines())
    if not isinstance(error, DataError) or error.option in (None, "kinds"):
        return text
    flag = f"--{error.option}".replace("_", "-")
    remedy = " or ".join(f"{flag} {value!r}" for value, _ in error.choices[:4]) or flag
    return f"{text.removesuffix('.')}; use {remedy}."


def _fit(arguments: argparse.Namespace) -> int:
    method = method_from(arguments)
    dataset = data_from(arguments).dataset()
    outcome = report(dataset, method)
    print(json.dumps(outcome, allow_nan=False) if arguments.json else report_text(outcome, dataset, method))
    return 0


def _list(_: argparse.Namespace) -> int:
    print("\n".join(listing()))
    return 0


def _export(arguments: argparse.Namespace) -> int:
    from ..ui.launch import export

    experiment = experiment_from(arguments)
    export(
        experiment, Path(arguments.output), arguments.round, arguments.phase, arguments.size, arguments.theme
    )
    return 0


def _window(arguments: argparse.Namespace) -> int:
    from ..ui.launch import run_window

    return run_window(experiment_from(arguments))
