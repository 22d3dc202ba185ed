"""What runs inside the worker process. A job is a generator function with its arguments."""

import signal
import traceback
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from enum import Enum, auto
from multiprocessing.connection import Connection
from typing import Any

Job = Callable[..., Iterator[Any]]


@dataclass(frozen=True)
class Stage:
    """How far a job has come; without a total, that is not known."""

    text: str
    done: int = 0
    total: int = 0


class Reply(Enum):
    STARTED = auto()
    ITEM = auto()
    DONE = auto()
    FAILED = auto()


def serve(orders: Connection, replies: Connection) -> None:
    """Work on the newest order, leaving a job as soon as another order is waiting."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the window decides when to stop
    with suppress(EOFError, OSError):  # the window has gone
        while True:
            tag, job, arguments = orders.recv()
            if not orders.poll():
                replies.send((tag, Reply.STARTED, None))
                for reply, content in _outcomes(job, arguments):
                    replies.send((tag, reply, content))
                    if orders.poll():
                        break


def _outcomes(job: Job, arguments: tuple[Any, ...]) -> Iterator[tuple[Reply, Any]]:
    try:
        for item in job(*arguments):
            yield Reply.ITEM, item
    except ValueError as error:
        yield Reply.FAILED, error
    except MemoryError:
        yield Reply.FAILED, ValueError("There is not enough memory for this; use fewer rows or members.")
    except Exception:
        yield Reply.FAILED, RuntimeError(traceback.format_exc())
    else:
        yield Reply.DONE, None
