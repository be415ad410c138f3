"""Whole commands and calls, as users make them."""

import subprocess
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
from scipy import stats
from scipy.io import arff
from sklearn.cluster import KMeans
from sklearn.metrics.pairwise import rbf_kernel

from problems import ROOT, UNITS
from rbfnet import RBFClassifier
from timing import command, fastest, heading, row

PROGRAM = ROOT / "target/release/rbfnet"
# A fit is stopped after this many seconds.
PATIENCE = 20


def _table(rows: int, inputs: int) -> pd.DataFrame:
    rng = np.random.default_rng(0)
    x = rng.normal(size=(rows, inputs)) + 2 * rng.normal(size=(25, inputs))[rng.integers(25, size=rows)]
    return pd.DataFrame(x).add_prefix("x").assign(y=np.sin(x[:, 0])).round(5)


def _peer_fit(folder: Path, seed: int) -> float:
    table = pd.read_csv(folder / "data.csv")
    y, x = table.pop("y").to_numpy(), table.to_numpy()
    mean, sd = x.mean(0), x.std(0)
    x = (x - mean) / sd
    clusters = KMeans(UNITS, init="random", n_init=1, tol=1e-6 * x.shape[1], random_state=seed).fit(x)
    gamma = 0.5 / (UNITS * clusters.inertia_ / len(x))
    weights = np.linalg.lstsq(rbf_kernel(x, clusters.cluster_centers_, gamma), y)[0]
    np.savez(folder / "model.npz", mean=mean, sd=sd, centres=clusters.cluster_centers_, gamma=gamma, weights=weights)
    return 0


def _peer_predict(folder: Path, read: Callable[[], pd.DataFrame], _: int) -> float:
    model, x = np.load(folder / "model.npz"), read().drop(columns="y").to_numpy()
    activations = rbf_kernel((x - model["mean"]) / model["sd"], model["centres"], float(model["gamma"]))
    pd.DataFrame({"prediction": activations @ model["weights"]}).to_csv(folder / "out.csv", index=False)
    return 0


def _write_arff(table: pd.DataFrame, path: Path) -> None:
    header = "".join(f"@attribute {name} real\n" for name in table)
    path.write_text(f"@relation r\n{header}@data\n{table.to_csv(header=False, index=False)}")


FORMATS: dict[str, tuple[Callable[..., None], Callable[[Path], pd.DataFrame]]] = {
    "csv": (partial(pd.DataFrame.to_csv, index=False), pd.read_csv),
    "parquet": (pd.DataFrame.to_parquet, pd.read_parquet),
    "arff": (_write_arff, lambda path: pd.DataFrame(arff.loadarff(path)[0])),
    "xlsx": (partial(pd.DataFrame.to_excel, index=False), pd.read_excel),
}


def readers() -> None:
    title = "`rbf-kmeans` from a file, in milliseconds; the peer's time leaves out starting Python"
    heading(title, ["command", "format", "rows × inputs", "rbfnet", "pandas and scikit-learn", "lead"])
    for rows, inputs, formats in [
        (1000, 10, [*FORMATS]),
        (10_000, 20, ["arff", "xlsx"]),
        (200_000, 20, ["csv", "parquet"]),
    ]:
        with tempfile.TemporaryDirectory() as name:
            folder, table = Path(name), _table(rows, inputs)
            table.to_csv(folder / "data.csv", index=False)
            work = [
                ("fit data.csv --target y --method rbf-kmeans --no-score -o model", "csv", partial(_peer_fit, folder))
            ]
            for ending in formats:
                (write, read), path = FORMATS[ending], folder / f"data.{ending}"
                write(table, path)
                work.append(
                    (
                        f"predict model {path.name} -o out.csv",
                        ending,
                        partial(_peer_predict, folder, partial(read, path)),
                    )
                )
            for arguments, ending, peer in work:
                ours, theirs = fastest(partial(command, folder, arguments)), fastest(peer)
                times = [f"{1e3 * run.seconds:.1f}" for run in (ours, theirs)]
                row([arguments.split()[0], ending, f"{rows}×{inputs}", *times, theirs.seconds / ours.seconds])


def _milliseconds(work: Callable[[], object]) -> str:
    start = time.perf_counter()
    try:
        work()
    except subprocess.TimeoutExpired:
        return f"over {PATIENCE} s"
    return f"{1e3 * (time.perf_counter() - start):.0f}"


def _time_method(folder: Path, method: str, units: int | None, tables: dict[str, pd.DataFrame]) -> list[str]:
    def run(arguments: str) -> str:
        program = [str(PROGRAM), *arguments.split()]
        return _milliseconds(
            partial(subprocess.run, program, cwd=folder, check=True, capture_output=True, timeout=PATIENCE)
        )

    def fit(table: str, factor: int = 1) -> str:
        size = f"--param units={factor * units}" if units else ""
        return run(f"fit {table}.csv --target y --method {method} {size} --no-score -o {table}{factor}")

    arm = f"{method}: {{units: {units}}}" if units else f"{method}: {{}}"
    study = f"{{datasets: d, splits: {{first: {len(tables['usual']) - 1}}}, methods: {{{arm}}}}}"
    (folder / "pipeline.yaml").write_text(f"datasets: {{d: {{files: usual.csv}}}}\nstudies: {{s: {study}}}\n")
    model, (x, new) = (
        RBFClassifier(method, units=units),
        [tables[name].drop(columns="y").to_numpy() for name in ("usual", "new")],
    )
    fits = [_milliseconds(partial(model.fit, x, tables["usual"].y)), fit("usual"), run("run --until train")]
    larger = [fit("long"), fit("wide"), fit("usual", 10) if units else ""]
    return [*fits, *larger, _milliseconds(partial(model.predict, new)), run("predict usual1 new.csv -o out.csv")]


def methods() -> None:
    columns = [
        "fit: Python",
        "`fit`",
        "`run`",
        "10 × rows",
        "10 × inputs",
        "10 × units",
        "predict: Python",
        "`predict`",
    ]
    heading("Milliseconds to fit 500 rows of 8 inputs with ten units, and to predict 100,000", ["method", *columns])
    shapes = {"usual": (500, 8), "long": (5000, 8), "wide": (500, 80), "new": (100_000, 8)}
    tables = {
        name: _table(*shape).assign(y=lambda table: np.digitize(table.y, [-0.5, 0.5])) for name, shape in shapes.items()
    }
    with tempfile.TemporaryDirectory() as name:
        for table, cells in tables.items():
            cells.to_csv(Path(name, f"{table}.csv"), index=False)
        listing = subprocess.check_output([PROGRAM, "methods"], text=True).replace("\n  ", " ")
        for method, about in (line.split(":", 1) for line in listing.splitlines()):
            units = UNITS if " units=" in about and method != "auto" else None
            row([f"`{method}`", *_time_method(Path(name), method, units, tables)])


def _peer_compare(scores: np.ndarray, _: int) -> float:
    pairs = [stats.wilcoxon(scores[:, a], scores[:, b]) for a in range(scores.shape[1]) for b in range(a)]
    return len([*pairs, stats.friedmanchisquare(*scores.T)])


def compare() -> None:
    title = "Milliseconds for `compare`, which also finds intervals and renders three figures in three formats"
    heading(title, ["data sets × methods", "rbfnet", "SciPy, p alone"])
    for sets, count in [(30, 8), (300, 8), (30, 40)]:
        scores = np.random.default_rng(0).normal(size=(sets, count)) + np.arange(count) / 4
        with tempfile.TemporaryDirectory() as name:
            pd.DataFrame(scores).add_prefix("m").add_prefix("set", axis=0).to_csv(Path(name, "wide.csv"))
            runs = [partial(command, Path(name), "compare wide.csv --better lower"), partial(_peer_compare, scores)]
            row([f"{sets}×{count}", *(f"{1e3 * fastest(run).seconds:.0f}" for run in runs)])


def pipeline() -> None:
    heading("The quick profile, in seconds", ["ingest and features", "train", "stats", "report", "all again"])
    with tempfile.TemporaryDirectory() as name:
        command(Path(name), "init")
        seconds = []
        for stage in ["features", "train", "stats", "report", "report"]:
            start = time.perf_counter()
            command(Path(name), f"run --profile quick --until {stage}")
            seconds.append(time.perf_counter() - start)
        row(seconds)
