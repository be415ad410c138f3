"""Radial basis function networks that tune themselves, as scikit-learn estimators."""

from ._estimators import RBFClassifier, RBFRegressor, load

__all__ = ["RBFClassifier", "RBFRegressor", "load"]
