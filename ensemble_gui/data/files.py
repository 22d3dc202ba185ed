"""Bytes from and to the disk, with one plain sentence for whatever goes wrong."""

import os
import shutil
import stat
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TextIO

from .errors import DataError
from .grid import MAX_FILE_BYTES
from .wording import quoted


def content_of(path: Path, most_bytes: int = MAX_FILE_BYTES) -> bytes:
    name = quoted(path.name or str(path))
    try:
        status = path.stat()
        if stat.S_ISDIR(status.st_mode):
            raise DataError(f"{name} is a folder, not a file.")
        if status.st_size > most_bytes:
            raise DataError(f"{name} is larger than {most_bytes // 10**6:,} MB, the most that can be read.")
        with path.open("rb") as file:
            content = file.read(status.st_size or most_bytes)  # a pipe has no size
    except FileNotFoundError as error:
        raise DataError(f"There is no file named {name}.") from error
    except DataError:
        raise
    except (OSError, ValueError) as error:
        raise DataError(f"{name} cannot be opened: {getattr(error, 'strerror', error)}.") from error
    if not content:
        raise DataError(f"{name} is empty.")
    return content


@contextmanager
def writing(path: Path, encoding: str = "utf-8") -> Iterator[TextIO]:
    """The file appears whole or not at all, and a failure leaves one already there as it was."""
    target, draft = Path(os.path.realpath(path)), _draft_of(path, os.getpid())
    try:
        if target.exists() and not (target.is_file() and os.access(target, os.W_OK)):
            raise DataError(f"{quoted(path.name)} could not be written: it is read-only or not a file.")
        with draft.open("w", encoding=encoding, errors="replace", newline="") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        if target.exists():
            shutil.copymode(target, draft)
        try:
            draft.replace(target)
        except PermissionError as error:  # Windows refuses while a spreadsheet has the file open
            raise DataError(
                f"{quoted(path.name)} could not be replaced; close it in any program that has it open."
            ) from error
    except OSError as error:
        raise DataError(f"{quoted(path.name)} could not be written: {error.strerror}.") from error
    finally:
        discard_draft(path, os.getpid())


def discard_draft(path: Path, process_id: int) -> None:
    """Remove what a process that was stopped while `writing` has left behind."""
    with suppress(OSError):
        _draft_of(path, process_id).unlink()


def _draft_of(path: Path, process_id: int) -> Path:
    return Path(os.path.realpath(path)).parent / f".{path.name[:40]}.{process_id}.part"
