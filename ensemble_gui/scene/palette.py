"""Colours. A frame names inks by number, and a palette says what they look like in one theme."""

import colorsys
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ..algorithms.arrays import Floats
from ..algorithms.limits import MAX_CLASSES

# Inks below MAX_CLASSES are the classes.
PLAIN, GREY, NEGATIVE, POSITIVE, YES = range(MAX_CLASSES, MAX_CLASSES + 5)
SIDES = YES + 1  # each class's shape in grey, and then each in the colour of YES
RAMP_LEVELS = 33
VALUE_RAMP = SIDES + 2 * MAX_CLASSES  # the first of RAMP_LEVELS inks, low to high
SIGNED_RAMP = VALUE_RAMP + RAMP_LEVELS
INKS = SIGNED_RAMP + RAMP_LEVELS


def side_ink(label: int, is_yes: bool) -> int:
    return SIDES + is_yes * MAX_CLASSES + label


def shape_of(ink: int) -> int:
    """The class whose shape an ink is drawn in."""
    return ink if ink < MAX_CLASSES else (ink - SIDES) % MAX_CLASSES if SIDES <= ink < VALUE_RAMP else 0


def rgb(colour: str) -> Floats:
    return np.array(list(bytes.fromhex(colour[1:])), dtype=np.float64)


def gradient(stops: Floats, levels: int) -> Floats:
    """[level, channel], evenly through `stops[stop, channel]`."""
    places = np.linspace(0, len(stops) - 1, levels)
    return np.column_stack([np.interp(places, np.arange(len(stops)), channel) for channel in stops.T])


@dataclass(frozen=True)
class Palette:
    name: str
    page: str
    card: str
    border: str
    text: str
    muted: str
    faint: str
    accent: str
    accent_soft: str
    on_accent: str
    warning: str
    warning_soft: str
    classes: tuple[str, ...]
    values: tuple[str, ...]
    signs: tuple[str, str]

    @cached_property
    def inks(self) -> Floats:
        """[ink, channel]."""
        classes = [rgb(colour) for colour in self.classes]
        # Past the chosen colours, hues a golden angle apart in three strengths; shapes tell them apart too.
        for index in range(MAX_CLASSES - len(classes)):
            hue, lightness = (0.03 + index * 0.381966) % 1, (0.36, 0.52, 0.66)[index % 3]
            classes.append(255 * np.array(colorsys.hls_to_rgb(hue, lightness, 0.62)))
        negative, positive = (rgb(colour) for colour in self.signs)
        return np.vstack(
            [
                *classes,
                0.55 * classes[0] + 0.45 * rgb(self.faint),
                rgb(self.muted),
                negative,
                positive,
                rgb(self.accent),
                *[0.5 * (rgb(self.muted) + rgb(self.faint))] * MAX_CLASSES,
                *[rgb(self.accent)] * MAX_CLASSES,
                gradient(np.array([rgb(colour) for colour in self.values]), RAMP_LEVELS),
                gradient(np.array([negative, rgb(self.card), positive]), RAMP_LEVELS),
            ]
        ).round()

    def ink(self, index: int) -> str:
        return "#" + bytes(self.inks[index].astype(np.uint8)).hex()


# The first classes follow Okabe and Ito's colour-blind-safe set; shapes tell the rest apart.
LIGHT = Palette(
    name="light",
    page="#f4f5f9",
    card="#ffffff",
    border="#dfe2ea",
    text="#1a1f2c",
    muted="#596275",
    faint="#a9b0bf",
    accent="#4b3fd6",
    accent_soft="#edebfd",
    on_accent="#ffffff",
    warning="#8a4b00",
    warning_soft="#fff3dc",
    classes=(
        *("#0072b2", "#e07b00", "#009e73", "#c8609b", "#b5a300", "#6a3d9a"),
        *("#c23b22", "#56b4e9", "#7a5230", "#a3195b", "#7ac143", "#00b7c3"),
    ),
    values=("#fff8d2", "#c9e8b4", "#76c8bd", "#3a9cc4", "#3466b0", "#35358c"),
    signs=("#2f74c0", "#d9482b"),
)
DARK = Palette(
    name="dark",
    page="#12141b",
    card="#1b1e28",
    border="#313646",
    text="#e9ebf2",
    muted="#a3abbd",
    faint="#5d6578",
    accent="#9a91ff",
    accent_soft="#2d2b52",
    on_accent="#14122e",
    warning="#ffcf87",
    warning_soft="#3d2f17",
    classes=(
        *("#45a6ea", "#f5a03a", "#2cc79a", "#e58fc0", "#e3d84a", "#b48cf2"),
        *("#f0684f", "#a9e1ff", "#bd9268", "#ff4f9a", "#9bdc65", "#38dbe6"),
    ),
    values=("#231d4f", "#2f4b8c", "#25808f", "#3bb081", "#9fd45a", "#f6ec7a"),
    signs=("#58a0f0", "#f5714f"),
)
PALETTES = {palette.name: palette for palette in (LIGHT, DARK)}
