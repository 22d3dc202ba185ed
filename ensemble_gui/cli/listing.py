"""What `ensemble-gui list` prints."""

from collections.abc import Iterator

from ..algorithms import METHODS
from ..algorithms.settings import settings_of
from ..data import GENERATORS, SAMPLES
from ..scene.lessons.course import SELF_TEST, course


def listing() -> Iterator[str]:
    yield "Methods (--method NAME), and their settings with the defaults (--set KEY=VALUE)"
    for name, kind in METHODS.items():
        yield f"\n  {name:<20}{kind.summary}"
        method = kind()
        for key, setting in settings_of(method).items():
            value = getattr(method, key)
            default = ",".join(value) if isinstance(value, tuple) else value
            yield f"    {f'{key}={default}':<30}{setting.kind.describe()}"
    yield "\nSamples (DATA)\n"
    for name, sample in SAMPLES.items():
        yield f"  {name:<20}{sample.description}"
    yield "\nGenerators (DATA)\n"
    for name, generator in GENERATORS.items():
        yield f"  {name:<20}{generator.description}"
    yield "\nLessons (DATA)\n"
    for lesson in course():
        yield f"  {lesson.name:<20}{lesson.title}"
    yield f"  {SELF_TEST:<20}Questions on the whole course"
