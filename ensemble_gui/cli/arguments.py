"""Command-line arguments, and the experiment that they describe."""

import argparse
import re
from dataclasses import fields, replace
from importlib import metadata
from typing import Any, NoReturn

from ..algorithms import METHODS, Method
from ..algorithms.settings import parse_value
from ..data import ReadOptions, Recipe, Roles
from ..scene.experiment import Data, Experiment, open_source

COMMANDS = {
    "fit": "train and report; needs no display",
    "export": "save a picture; needs no display",
    "list": "list the methods, their settings, the samples and the generators",
}
_RECIPE_FLAGS = {
    "size": "points",
    "noise": "noise",
    "flipped": "flipped",
    "classes": "classes",
    "rotation": "rotation",
}


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise ValueError(f"{message[0].upper()}{message[1:]}; see {self.prog} --help.")


class _Version(argparse.Action):
    def __call__(self, parser: argparse.ArgumentParser, *_: object, **__: object) -> None:
        print(f"ensemble-gui {metadata.version('ensemble-gui')}")
        parser.exit()


def parser_for(command: str | None) -> argparse.ArgumentParser:
    """No command means the window."""
    others = "other commands:\n" + "\n".join(
        f"  ensemble-gui {name:<8}{job}" for name, job in COMMANDS.items()
    )
    parser = _Parser(
        prog=f"ensemble-gui {command or ''}".strip(),
        description=COMMANDS[command] if command else "Watch ensembles learn, step by step.",
        epilog=None if command else others,
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    if command == "list":
        return parser
    add = parser.add_argument
    add(
        "data",
        metavar="DATA",
        nargs=None if command else "?",
        help="a table, or a sample or generator's name",
    )
    add("--method", metavar="NAME", default=Experiment().method.name, help="%(default)s by default")
    add(
        "--set",
        metavar="KEY=VALUE",
        action="append",
        default=[],
        help="a setting of the method; may be repeated",
    )
    add("--target", metavar="COLUMN", help="the column to predict")
    add("--features", metavar="A,B", help="the columns to learn from")
    add("--task", type=str.lower, choices=["classification", "regression"])
    add("--test-share", type=float, metavar="SHARE", help="rows held out for testing; 0.25 for a file")
    add("--seed", type=int, default=0, help="for the data, the split and the method")
    if command is None:
        add("--version", action=_Version, nargs=0, help="print the version")
    elif command == "fit":
        add("--json", action="store_true", help="print one JSON object")
    else:
        add("-o", "--output", metavar="FILE", required=True, help="a .png file")
        add("--round", type=int, metavar="N", help="the last by default; 0 is the opening picture")
        add("--phase", metavar="NAME", help="a step of that round; its last by default")
        add("--size", type=_size, default=(1280, 720), metavar="WxH", help="in pixels; 1280x720 by default")
        add("--theme", type=str.lower, choices=["light", "dark"], default="light")

    add = parser.add_argument_group("reading a file (each is detected if not given)").add_argument
    add("--sheet", help="a name, or a position from 1")
    add("--header-row", type=int, metavar="N", help="0 for none")
    add("--separator", metavar="CHARACTER", help="or tab, or space")
    add("--decimal", metavar="MARK", help="point or comma")
    add("--encoding", metavar="NAME")
    add("--missing", metavar="MARKER", action="append", default=[], help="a further way to write a gap")
    add("--date-order", metavar="ORDER", help="dmy, mdy or ymd")

    add = parser.add_argument_group("generators").add_argument
    add("--points", type=int, metavar="N", help="training points")
    add("--noise", type=float)
    add("--flipped", type=float, metavar="SHARE", help="of the training labels")
    add("--classes", type=int, metavar="N")
    add("--rotation", type=float, metavar="DEGREES")
    return parser


def _size(text: str) -> tuple[int, int]:
    match = re.fullmatch(r"(\d+)[x×](\d+)", text.lower())
    if not match or not all(100 <= int(side) <= 8192 for side in match.groups()):
        raise argparse.ArgumentTypeError(f"{text!r} is not WIDTHxHEIGHT with each from 100 to 8192")
    return int(match[1]), int(match[2])


def method_from(arguments: argparse.Namespace) -> Method:
    name = arguments.method.lower().replace("_", "-")
    if name not in METHODS:
        raise ValueError(f"There is no method {arguments.method!r}; choose from {', '.join(METHODS)}.")
    values: dict[str, object] = {"random_state": arguments.seed}
    for pair in arguments.set:
        key, equals, value = pair.partition("=")
        if not equals:
            raise ValueError(f"--set takes KEY=VALUE, not {pair!r}.")
        values[key.strip().lower().replace("-", "_")] = parse_value(value)
    return METHODS[name]().changed(values)


def data_from(arguments: argparse.Namespace) -> Data:
    reading: dict[str, Any] = {
        entry.name: getattr(arguments, entry.name) for entry in fields(ReadOptions) if entry.name != "kinds"
    }
    reading["missing"] = tuple(arguments.missing)
    options = ReadOptions(**reading)
    source = open_source(arguments.data or "moons", options)
    shape = {
        key: value for key, flag in _RECIPE_FLAGS.items() if (value := getattr(arguments, flag)) is not None
    }
    if isinstance(source, Recipe):
        source = replace(source, **shape)
    elif shape:
        raise ValueError(f"--{_RECIPE_FLAGS[next(iter(shape))]} applies to generators, not to a table.")
    features = None
    if arguments.features is not None:
        features = tuple(name.strip() for name in arguments.features.split(",") if name.strip())
    return Data(
        source, Roles(arguments.target, features, arguments.task), arguments.test_share, arguments.seed
    )


def experiment_from(arguments: argparse.Namespace) -> Experiment:
    return Experiment(method=method_from(arguments)).with_data(data_from(arguments))
