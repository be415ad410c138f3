"""The default method against a tuned SVM, at a million rows, and against ONNX Runtime."""

import tempfile
import time
from functools import partial
from pathlib import Path

import numpy as np
import onnxruntime
import pandas as pd
from sklearn.datasets import make_classification, make_friedman1

from peers import tuned_svm
from problems import ROOT
from rbfnet import RBFClassifier, RBFRegressor
from timing import command, cores, fastest, heading, peak_megabytes, row, send


def _table(task: str, rows: int, inputs: int) -> tuple[np.ndarray, np.ndarray]:
    """Standardised rows, and as many again to test on."""
    if task == "regression":
        x, y = make_friedman1(2 * rows, inputs, noise=1, random_state=1)
        y = (y - y.mean()) / y.std()
    else:
        x, y = make_classification(2 * rows, inputs, n_informative=7, n_classes=int(task[0]), random_state=1)
    return (x - x.mean(0)) / x.std(0), y


def _estimator(task: str, units: int | None = None) -> RBFClassifier | RBFRegressor:
    return (RBFRegressor if task == "regression" else RBFClassifier)(units=units)


def fit() -> None:
    columns = ["task", "rows × inputs", "Python", "`fit`", "SVM", "lead, Python", "lead, `fit`", "test errors"]
    heading("Seconds to fit with no settings; `fit` trains a second model for its held-out score", columns)
    for task, rows, inputs in [("2 classes", 3000, 12), ("5 classes", 4000, 30), ("regression", 2000, 8)]:
        (x, y), models, seconds = _table(task, rows, inputs), [_estimator(task), tuned_svm(task, inputs)], []
        for model in models:
            start = time.perf_counter()
            model.fit(x[:rows], y[:rows])
            seconds.append(time.perf_counter() - start)
        with tempfile.TemporaryDirectory() as name:
            pd.DataFrame(x[:rows]).add_prefix("x").assign(y=y[:rows]).to_csv(Path(name, "data.csv"), index=False)
            whole = fastest(partial(command, Path(name), "fit data.csv --target y -o model")).seconds
        gaps = [model.predict(x[rows:]) - y[rows:] for model in models]
        errors = ", ".join(
            f"{(gap**2).mean():.3f}" if task == "regression" else f"{(gap != 0).mean():.1%}" for gap in gaps
        )
        row(
            [
                task,
                f"{rows}×{inputs}",
                seconds[0],
                whole,
                seconds[1],
                seconds[1] / seconds[0],
                seconds[1] / whole,
                errors,
            ]
        )


def million() -> None:
    heading("`fit`, then `predict`, from a CSV file of 50 inputs", ["rows", "seconds", "peak MB", "seconds", "peak MB"])
    x, y = make_friedman1(1_000_000, 50, noise=1, random_state=1)
    table = pd.DataFrame(x).add_prefix("x").assign(y=y).round(5)
    for rows in [100_000, 300_000, 1_000_000]:
        with tempfile.TemporaryDirectory() as name:
            table[:rows].to_csv(Path(name, "data.csv"), index=False)
            cells: list[str | float] = [f"{rows:,}"]
            for arguments in ["fit data.csv --target y -o model", "predict model data.csv -o out.csv"]:
                start, peak = time.perf_counter(), peak_megabytes(Path(name), arguments)
                cells += [time.perf_counter() - start, f"{peak:.0f}"]
            row(cells)


def predict() -> None:
    columns = ["task", "inputs", "units", "rows", "Rust", "Python", "ONNX Runtime", "lead, Rust", "lead, Python"]
    heading("Microseconds a row, in f64; ONNX Runtime is given its best batch size", columns)
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = cores()
    for task, inputs, units in [
        ("regression", 8, None),
        ("5 classes", 30, None),
        ("regression", 200, None),
        ("2 classes", 12, 16),
    ]:
        x, y = _table(task, 10_000, inputs)
        model = _estimator(task, units).fit(x[:2000], y[:2000])
        answer = model.predict_proba if isinstance(model, RBFClassifier) else model.predict
        with tempfile.TemporaryDirectory(dir=ROOT / "target") as name:
            model.save(Path(name, "model"))
            command(Path(name), "export model --to onnx -o model.onnx")
            session = onnxruntime.InferenceSession(Path(name, "model.onnx"), options)
            assert np.abs(session.run(None, {"numbers": x[:999]})[-1] - answer(x[:999])).max() < 1e-6
            for rows, calls in [(1, 1000), (len(x), 1)]:
                asked = x[:rows]
                rust = send(
                    f"predict {name}/model", {"v": 1, "dim": asked.shape, "data": asked.ravel().tolist()}
                ).seconds
                python = fastest(lambda _: len([answer(asked) for _ in range(calls)])).seconds / calls  # noqa: B023
                splits = [
                    np.array_split(asked, -(-rows // size)) * calls for size in {min(rows, 64), min(rows, 512), rows}
                ]
                theirs = min(fastest(partial(_run, session, batches)).seconds for batches in splits) / calls
                times = [1e6 * seconds / rows for seconds in (rust, python, theirs)]
                row([task, str(inputs), str(model.n_units_), str(rows), *times, theirs / rust, theirs / python])


def _run(session: onnxruntime.InferenceSession, batches: list[np.ndarray], _: int) -> float:
    return len([session.run(None, {"numbers": batch}) for batch in batches])
