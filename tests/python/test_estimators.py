"""The installed wheel."""

import multiprocessing
import os
import pickle
import signal
import threading
import time

import numpy as np
import pandas as pd
import polars as pl
import pytest
from conftest import ROOT, mixed
from sklearn.utils.estimator_checks import check_estimator

import rbfnet
from rbfnet import RBFClassifier, RBFRegressor

TARGETS = ["value", "kind"]


@pytest.mark.parametrize("estimator", [RBFClassifier(), RBFRegressor(), RBFClassifier("evidential")], ids=str)
def test_scikit_learns_checks_pass(estimator):
    check_estimator(estimator)


def test_pandas_polars_and_the_command_line_give_the_same_bits(command):
    train, new = mixed(300, 1), mixed(700, 2).drop(columns=TARGETS)
    inputs = train.drop(columns=TARGETS)
    model = RBFRegressor().fit(inputs, train.value)
    expected = model.predict(new)
    assert np.corrcoef(expected, mixed(700, 2).value)[0, 1] > 0.93

    train.drop(columns="kind").to_csv("train.csv", index=False)
    new.to_parquet("new.parquet")
    command("fit", "train.csv", "--target", "value", "-o", "theirs")
    model.save("ours")
    command("predict", "ours", "new.parquet", "--interval", "0.8", "-o", "out.csv")
    written = pd.read_csv("out.csv")
    assert np.array_equal(written[["lower", "upper"]], model.predict_interval(new, 0.8))
    for found in [
        written.prediction,
        rbfnet.load("theirs").predict(new),
        RBFRegressor(n_jobs=1).fit(pl.from_pandas(inputs), train.value).predict(pl.from_pandas(new)),
        pickle.loads(pickle.dumps(model)).predict(new[new.columns[::-1]].assign(extra=1)),
        np.concatenate([model.predict(new[at : at + 1]) for at in range(len(new))]),
    ]:
        assert np.array_equal(found, expected)


@pytest.mark.parametrize("labels", [["01", "1", "None"], [3, -1, 10], [True, False], [0.0, 2.0]], ids=str)
def test_labels_come_back_as_they_were(labels, tmp_path):
    y = np.array(labels * 20)
    x = np.arange(len(y))[:, None] % len(labels)
    RBFClassifier().fit(x, y).save(tmp_path / "model")
    found = rbfnet.load(tmp_path / "model").predict(x.astype(float)).tolist()
    assert found == y.tolist() and type(found[0]) is type(labels[0])


def test_column_types_are_kept_and_an_identifier_is_left_out():
    table = pd.DataFrame({"name": [f"n{at}" for at in range(90)], "code": pd.Categorical([5, 70, 9] * 30)})
    table["count"] = pd.array([1, None, 2] * 30, dtype="Int64")
    with pytest.warns(UserWarning, match="left out column `name`"):
        model = RBFClassifier().fit(table, ["a", "b", "c"] * 30)
    assert model.predict(table[:3]).tolist() == ["a", "b", "c"]
    assert model.feature_importances_[0] == 0 and model.feature_importances_.sum() == pytest.approx(1)
    assert model.predict_proba(table.assign(code=123)).shape == (90, 3)


def test_bad_input_names_its_cause():
    x, y = np.arange(20.0)[:, None], np.arange(20) % 2
    for fit, cause in [
        (lambda: RBFClassifier("atuo").fit(x, y), "did you mean `auto`"),
        (lambda: RBFClassifier(params={"unit": 3}).fit(x, y), "did you mean `units`"),
        (lambda: RBFClassifier().fit(np.where(x == 3, np.inf, x), y), r"X\[3, 0\] is inf"),
        (lambda: RBFClassifier().fit(x, 0 * y), "only one class"),
        (lambda: RBFClassifier().fit(pd.DataFrame({"a": y}), y).predict(pd.DataFrame({"b": y})), "column `a`"),
    ]:
        with pytest.raises(ValueError, match=cause):
            fit()


def test_another_thread_runs_during_a_fit_and_can_interrupt_it():
    x = np.random.default_rng(0).normal(size=(5000, 10))
    endless = RBFRegressor("three-stage", params={"generations": 100_000})
    # A shell starts background jobs with this signal ignored.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    threading.Timer(0.3, os.kill, [os.getpid(), signal.SIGINT]).start()
    began = time.monotonic()
    with pytest.raises(KeyboardInterrupt):
        endless.fit(x, x[:, 0])
    assert time.monotonic() - began < 60


def test_the_manuals_example_runs(tmp_path, monkeypatch):
    (tmp_path / "data").symlink_to(ROOT / "data")
    monkeypatch.chdir(tmp_path)
    exec((ROOT / "docs/libraries.md").read_text().split("```python\n")[1].split("```")[0])
    assert (tmp_path / "heart.model").exists()


def _units(rows):
    x = np.arange(float(rows))[:, None]
    return RBFRegressor("rbf-kmeans").fit(x, x[:, 0]).n_units_


def test_a_forked_process_can_fit():
    assert _units(50) == 10
    with multiprocessing.get_context("fork").Pool(1) as pool:
        assert pool.apply_async(_units, [50]).get(60) == 10
