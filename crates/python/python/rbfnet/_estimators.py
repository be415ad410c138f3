"""The estimators."""

import os
import warnings
from collections.abc import Mapping
from numbers import Integral
from typing import Any, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray
from sklearn.base import BaseEstimator, ClassifierMixin, RegressorMixin
from sklearn.utils import Tags, check_consistent_length, check_random_state
from sklearn.utils.metaestimators import available_if
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_is_fitted, validate_data

from . import _frames
from ._frames import Floats, Inputs
from ._native import Model

_Self = TypeVar("_Self", bound="_Network")


class _Network(BaseEstimator):
    def __init__(
        self,
        method: str = "auto",
        *,
        units: int | None = None,
        params: Mapping[str, Any] | None = None,
        inputs: str = "standard",
        classes: str = "one-hot",
        random_state: int | np.random.RandomState | None = 1,
        n_jobs: int | None = None,
    ) -> None:
        """Takes what `rbfnet fit` does; `rbfnet methods` lists the methods and their `params`.

        `units` is the hidden layer's size, or its cap for `auto`. `n_jobs` is the number of threads, by default one
        per core. It never changes the result.
        """
        self.method = method
        self.units = units
        self.params = params
        self.inputs = inputs
        self.classes = classes
        self.random_state = random_state
        self.n_jobs = n_jobs

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = True
        return tags

    def fit(self: _Self, X: Any, y: ArrayLike, groups: ArrayLike | None = None) -> _Self:
        """Trains on an array, or on a pandas or polars frame. Tuning holds out rows of the same group together."""
        name, checked = getattr(y, "name", None) or "y", validate_data(self, y=y)
        X = self._checked(X, reset=True)
        check_consistent_length(X, checked, groups)
        names = list(getattr(self, "feature_names_in_", [f"x{at}" for at in range(X.shape[1])]))
        inputs, categories = X, []
        if _frames.is_frame(X) or X.dtype != np.float64:
            columns = list(zip(names, _frames.columns(X), strict=True))
            inputs = [(name, _frames.values(column)) for name, column in columns]
            categories = [name.strip() for name, column in columns if _frames.is_category(column)]

        params = {**(self.params or {}), **({} if self.units is None else {"units": self.units})}
        settings = [
            (key, str(value).lower() if isinstance(value, bool) else str(value)) for key, value in params.items()
        ]
        state = self.random_state
        seed = int(state) if isinstance(state, Integral) else check_random_state(state).randint(2**31 - 1)
        trainer = (self.method, settings, [("inputs", self.inputs), ("classes", self.classes)], seed)
        codes = None if groups is None else np.unique(np.asarray(groups), return_inverse=True)[1].astype(np.uint32)
        target = (str(name), *self._target(checked))
        model, remarks = Model.fit(trainer, (inputs, categories), target, codes, self._threads())
        for remark in remarks:
            warnings.warn(remark, stacklevel=2)
        self._adopt(model, names)
        return self

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes the file that `rbfnet predict`, `rbfnet export` and `load` read."""
        check_is_fitted(self)
        self._model.save(path)

    @property
    def feature_importances_(self) -> Floats:
        """Each column's share of the squared slope of the outputs. Only `auto` has them."""
        check_is_fitted(self)
        if (shares := self._model.importances()) is None:
            raise AttributeError("only the method auto has importances")
        by_name = dict(zip(self._model.input_names(), shares, strict=True))
        return np.array([by_name.get(name, 0.0) for name in self._names])

    def __sklearn_is_fitted__(self) -> bool:
        return hasattr(self, "_model")

    def _target(self, y: NDArray[Any]) -> tuple[Floats, list[tuple[str, float]]]:
        return y.astype(np.float64), []

    def _adopt(self, model: Model, names: list[str]) -> None:
        self._model, self._names, self.n_units_ = model, [name.strip() for name in names], model.units()
        self._takes_matrix = model.takes_matrix() and model.input_names() == self._names

    def _threads(self) -> int:
        jobs = self.n_jobs or -1
        return 0 if jobs == -1 else jobs if jobs > 0 else max((os.cpu_count() or 1) + 1 + jobs, 1)

    def _checked(self, X: Any, reset: bool) -> Any:
        if _frames.is_frame(X):
            return validate_data(self, X, reset=reset, skip_check_array=True)
        has_text = isinstance(X, np.ndarray) and X.dtype.kind in "OU" and any(isinstance(cell, str) for cell in X.flat)
        return validate_data(self, X, reset=reset, dtype=None if has_text else np.float64, ensure_all_finite=False)

    def _inputs(self, X: Any) -> Inputs:
        """A frame's columns are found by name if the model has names, and all others by position."""
        if _frames.is_frame(X) and hasattr(self, "feature_names_in_") and all(isinstance(c, str) for c in X.columns):
            named = zip(map(str, X.columns), _frames.columns(X), strict=True)
        else:
            # Validation takes longer than predicting a few rows, so a plain matrix skips it.
            if not (type(X) is np.ndarray and X.dtype == np.float64 and X.shape[1:] == (self.n_features_in_,)):
                X = self._checked(X, reset=False)
            if self._takes_matrix and isinstance(X, np.ndarray) and X.dtype == np.float64:
                return X
            named = zip(self._names, _frames.columns(X), strict=True)
        return [(name, _frames.values(column)) for name, column in named]

    def _answers(self, X: Any, probabilities: bool = False) -> Floats:
        if not self.__sklearn_is_fitted__():
            check_is_fitted(self)
        return self._model.predict(self._inputs(X), probabilities, self._threads())


class RBFClassifier(ClassifierMixin, _Network):
    """An RBF network that predicts classes."""

    def predict(self, X: Any) -> NDArray[Any]:
        """Each row's class, as one of `classes_`."""
        positions = self._answers(X)[:, 0].astype(np.intp)
        return self.classes_[positions]

    @available_if(lambda self: self.classes != "code")
    def predict_proba(self, X: Any) -> Floats:
        """Rows by `classes_`. They agree with `predict`, and those of `auto` are calibrated."""
        return self._answers(X, probabilities=True)

    def _target(self, y: NDArray[Any]) -> tuple[Floats, list[tuple[str, float]]]:
        check_classification_targets(y)
        self.classes_, positions = np.unique(y, return_inverse=True)
        codes = self.classes_ if self.classes_.dtype.kind in "iuf" else range(len(self.classes_))
        classes = [(str(label), float(code)) for label, code in zip(self.classes_, codes, strict=True)]
        return positions.astype(np.float64), classes


class RBFRegressor(RegressorMixin, _Network):
    """An RBF network that predicts numbers."""

    def predict(self, X: Any) -> Floats:
        """Each row's value."""
        return self._answers(X)[:, 0]

    def predict_interval(self, X: Any, level: float = 0.9) -> Floats:
        """Each row's lower and upper end, which hold its true value with the chance `level`. Only `auto` has them."""
        check_is_fitted(self)
        if not 0 < level < 1:
            raise ValueError("the level must be between 0 and 1, such as 0.9")
        if (margin := self._model.margin(level)) is None:
            raise ValueError("only the method auto has intervals")
        return self._answers(X) + np.array([-margin, margin])


def load(path: str | os.PathLike[str]) -> RBFClassifier | RBFRegressor:
    """Opens a model that `save` or `rbfnet fit` wrote. The file does not hold the settings that trained it."""
    model = Model.load(path)
    estimator: RBFClassifier | RBFRegressor = RBFRegressor()
    if labels := model.labels():
        estimator = RBFClassifier(classes="one-hot" if model.has_probabilities() else "code")
        estimator.classes_ = _typed(labels)
    names = model.input_names()
    estimator.n_features_in_ = len(names)
    estimator.feature_names_in_ = np.array(names, dtype=object)
    estimator._adopt(model, names)
    return estimator


def _typed(labels: list[str]) -> NDArray[Any]:
    """Numbers or truth values if those are spelt exactly so. `01` stays text."""
    for kind in (int, float, "True".__eq__):
        try:
            typed = [kind(label) for label in labels]
        except ValueError:
            continue
        if list(map(str, typed)) == labels:
            return np.array(typed)
    return np.array(labels, dtype=object)
