"""The vocabulary of phases from which a method's round is made."""

from ..moment import Phase
from .corrections import Add, FitResiduals, Residuals, Shrink, Start
from .drawing import Draw
from .fitting import Fit, Grow
from .lone_tree import Search, Split
from .voting import Vote
from .weighting import Error, Reweight, Say

PHASES: dict[str, Phase] = {
    "search": Search(),
    "split": Split(),
    "draw": Draw(),
    "grow": Grow(),
    "fit": Fit(),
    "error": Error(),
    "say": Say(),
    "reweight": Reweight(),
    "vote": Vote(),
    "start": Start(),
    "residuals": Residuals(),
    "fit-residuals": FitResiduals(),
    "shrink": Shrink(),
    "add": Add(),
}
