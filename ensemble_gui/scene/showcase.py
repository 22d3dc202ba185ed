"""Data on which a method's point is visible."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from ..algorithms import Method
from ..data import GENERATORS, SAMPLES, Recipe, load_sample
from .experiment import Data, Experiment


def showcase_title(method: Method) -> str:
    name, options = method.showcase, method.showcase_options
    title = (GENERATORS[name] if name in GENERATORS else SAMPLES[name]).title.lower()
    if "classes" in options:
        return f"{options['classes']:g} classes of {title}"
    return f"{title} with flipped labels" if "flipped" in options else title


def with_showcase(experiment: Experiment, method: Method) -> Experiment:
    """A sample is learned from all of its columns, as that is why it was chosen."""
    experiment, seed = replace(experiment, method=method), experiment.data.seed
    if method.showcase in GENERATORS:
        options: Mapping[str, Any] = method.showcase_options
        return experiment.with_data(Data(Recipe(method.showcase, **options), seed=seed))
    return experiment.with_data(Data(load_sample(method.showcase), seed=seed)).with_features(None)


def is_showcased(experiment: Experiment) -> bool:
    source, method = experiment.data.source, experiment.method
    if not isinstance(source, Recipe):
        return source.name == method.showcase and experiment.data.roles.features is None
    options = method.showcase_options.items()
    return source.shape == method.showcase and all(getattr(source, key) == value for key, value in options)
