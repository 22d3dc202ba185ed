"""Generators, samples and files become a `Table`; roles and a split make it a `Dataset`."""

from .dataset import Dataset, informative_axes, make_dataset
from .errors import DataError
from .generators import GENERATORS, MAX_POINTS, Generator, Recipe, generate, true_values
from .matching import with_test_rows
from .options import Kind, Origin, ReadOptions
from .reader import read_table, read_text
from .roles import Roles
from .samples import SAMPLES, Sample, load_sample
from .table import Column, Table

__all__ = [
    "GENERATORS",
    "MAX_POINTS",
    "SAMPLES",
    "Column",
    "DataError",
    "Dataset",
    "Generator",
    "Kind",
    "Origin",
    "ReadOptions",
    "Recipe",
    "Roles",
    "Sample",
    "Table",
    "generate",
    "informative_axes",
    "load_sample",
    "make_dataset",
    "read_table",
    "read_text",
    "true_values",
    "with_test_rows",
]
