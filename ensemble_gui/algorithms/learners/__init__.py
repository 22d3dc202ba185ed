"""Members that are not trees."""

from .linear import Linear
from .logistic import Logistic
from .naive_bayes import NaiveBayes
from .neighbours import Neighbours

__all__ = ["Linear", "Logistic", "NaiveBayes", "Neighbours"]
