"""What a member is made of: trees, or any other fitted model."""

from typing import Protocol

from .arrays import Floats


class Model(Protocol):
    @property
    def title(self) -> str: ...

    @property
    def nbytes(self) -> int: ...

    def output(self, values: Floats) -> Floats:
        """[width, row]: class shares, or one number, for each row of `values[feature, row]`."""
        ...
