import subprocess
import sys

import numpy as np
import pytest
from sklearn import datasets

from ensemble_gui.data import SAMPLES, informative_axes, load_sample, make_dataset

EXPECTED = {  # rows, features, classes, test rows
    "penguins": (344, 7, 3, 86),
    "iris": (150, 4, 3, 38),
    "wine": (178, 13, 3, 44),
    "diabetes": (442, 10, 0, 110),
    "marathon": (8, 3, 2, 0),
    "ten-points": (10, 2, 2, 0),
    "body-weight": (6, 3, 0, 0),
}


@pytest.mark.parametrize("name", SAMPLES)
def test_a_sample_is_ready_to_fit(name):
    table = load_sample(name)
    data = make_dataset(table)
    assert (*data.X.shape, len(data.classes), data.is_test.sum()) == EXPECTED[name]
    assert data.row_numbers[0] == 1
    assert informative_axes(table) == SAMPLES[name].axes


def test_copies_equal_their_sources():
    for name, source in [
        ("iris", datasets.load_iris()),
        ("wine", datasets.load_wine()),
        ("diabetes", datasets.load_diabetes(scaled=False)),
    ]:
        data = make_dataset(load_sample(name))
        assert np.allclose(data.X, source.data)
        assert np.array_equal(data.y, source.target)


def test_penguins_keep_their_gaps():
    assert np.isnan(make_dataset(load_sample("penguins")).X).any(axis=1).sum() == 11


def test_samples_import_no_file_library():
    script = (
        "import sys; from ensemble_gui.data import *; [load_sample(name) for name in SAMPLES];"
        "assert not {'chardet', 'clevercsv', 'python_calamine'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", script], check=True)
