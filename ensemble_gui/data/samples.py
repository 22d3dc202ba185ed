"""The tables that come with the product."""

from dataclasses import dataclass, replace
from importlib import resources

from .names import find_name
from .options import ReadOptions
from .reader import read_text
from .table import Table

# Saying how the files are written keeps the detection libraries from being imported.
_FORMAT = ReadOptions(header_row=1, separator=",", decimal=".")


@dataclass(frozen=True)
class Sample:
    title: str
    description: str
    credit: str
    target: str
    axes: tuple[str, str]
    test_share: float = 0.25


SAMPLES: dict[str, Sample] = {
    "penguins": Sample(
        "Penguins",
        "Tell three Antarctic species apart by their measurements; a few rows have gaps.",
        "Kristen Gorman and the Palmer Station LTER; packaged by Horst, Hill and Gorman (CC0)",
        target="species",
        axes=("bill_length_mm", "bill_depth_mm"),
    ),
    "iris": Sample(
        "Iris",
        "Three species of iris, two of which overlap.",
        "Edgar Anderson and R. A. Fisher (1936)",
        target="species",
        axes=("petal_length_cm", "petal_width_cm"),
    ),
    "wine": Sample(
        "Wine",
        "Three Italian cultivars and thirteen chemical measurements.",
        "M. Forina et al., through the UCI Machine Learning Repository",
        target="cultivar",
        axes=("alcohol", "flavanoids"),
    ),
    "diabetes": Sample(
        "Diabetes",
        "Predict a year's progress of the disease from ten measurements.",
        "Efron, Hastie, Johnstone and Tibshirani (2004)",
        target="progression",
        axes=("bmi", "log_triglycerides"),
    ),
    "marathon": Sample(
        "Marathon",
        "Eight invented runners, few enough to work a boosting round by hand.",
        "Invented for Ensemble Explorer",
        target="fit",
        axes=("age", "exercise"),
        test_share=0.0,
    ),
    "ten-points": Sample(
        "Ten points",
        "The classic AdaBoost example: three stumps get every point right.",
        "After Freund and Schapire's example",
        target="class",
        axes=("x₁", "x₂"),
        test_share=0.0,
    ),
    "body-weight": Sample(
        "Body weight",
        "Six people, few enough to work gradient boosting by hand.",
        "After StatQuest's example",
        target="weight_kg",
        axes=("height_m", "sex"),
        test_share=0.0,
    ),
}


def load_sample(name: str) -> Table:
    names = list(SAMPLES)
    name = names[find_name(name, names, "sample")]
    sample = SAMPLES[name]
    text = resources.files("ensemble_gui_samples").joinpath(f"{name}.csv").read_text(encoding="utf-8")
    table = read_text(text, name, _FORMAT)
    # The user has no file of a sample to look in, so its rows count from 1 like generated ones.
    return replace(
        table,
        row_numbers=table.row_numbers - 1,
        target=sample.target,
        axes=sample.axes,
        test_share=sample.test_share,
        reading=None,
        origin=None,
    )
