"""The evidential paper's parts: extraction, fusion, and the network on wide data."""

import shutil
import subprocess
import tempfile
import time
import warnings
from collections.abc import Callable
from functools import partial, reduce
from pathlib import Path

import numpy as np
import onnxruntime
import pandas as pd
import torch
from pyds import MassFunction
from scipy.stats import entropy
from sklearn.cluster import KMeans
from sklearn.ensemble import HistGradientBoostingClassifier, RandomForestClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import pairwise_distances
from sklearn.model_selection import (
    GridSearchCV,
    StratifiedKFold,
    StratifiedShuffleSplit,
    cross_val_predict,
    cross_val_score,
)
from sklearn.naive_bayes import GaussianNB
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC
from torch.fx.experimental.optimization import fuse as fuse_batch_norms

import reference
from problems import ROOT
from timing import command, cores, fastest, heading, peak_megabytes, row, send

IMAGES, BATCH = 192, 8


def extraction() -> None:
    title = f"Images a second, from {IMAGES} JPEG files of 320×240; only our time includes loading the weights"
    heading(title, ["rbfnet", "PyTorch", "ONNX Runtime", "lead", "least cosine with PyTorch's"])
    torch.set_num_threads(cores())
    network, options = reference.model(), onnxruntime.SessionOptions()
    options.intra_op_num_threads = cores()
    with tempfile.TemporaryDirectory() as name, torch.inference_mode():
        folder = Path(name)
        files = [folder / f"{number:03}.jpg" for number in range(IMAGES)]
        for seed, file in enumerate(files):
            reference.drawing(320, 240, seed).convert("RGB").save(file)
        example = torch.zeros(BATCH, 3, 224, 224)
        torch.onnx.export(network, (example,), folder / "network.onnx", input_names=["x"], dynamo=False)
        session = onnxruntime.InferenceSession(folder / "network.onnx", options)
        fused = fuse_batch_norms(network).to(memory_format=torch.channels_last)

        def ours(_: int) -> float:
            shutil.rmtree(ROOT / "target/bench/features", ignore_errors=True)
            return command(folder, f"features resnet . --cache {ROOT / 'target/bench'} -o ours.parquet")

        def theirs(runtime: str, _: int) -> float:
            batches = (reference.tensors(network, files[at : at + BATCH]) for at in range(0, IMAGES, BATCH))
            found = [
                fused(x.to(memory_format=torch.channels_last))
                if runtime == "torch"
                else session.run(None, {"x": x.numpy()})[0]
                for x in batches
            ]
            np.save(folder / f"{runtime}.npy", np.concatenate(found))
            return 0

        works: list[Callable[[int], float]] = [ours, partial(theirs, "torch"), partial(theirs, "onnx")]
        speeds = [IMAGES / fastest(work).seconds for work in works]
        a, b = pd.read_parquet(folder / "ours.parquet").drop(columns="image").to_numpy(), np.load(folder / "torch.npy")
        cosines = (a * b).sum(1) / np.linalg.norm(a, axis=1) / np.linalg.norm(b, axis=1)
        row([*speeds, speeds[0] / max(speeds[1:]), f"{cosines.min():.5f}"])


def fusion() -> None:
    heading(
        "Dempster's rule, in microseconds per row",
        ["classes", "sets per source", "sources", "rbfnet", "py_dempster_shafer", "lead"],
    )
    rng = np.random.default_rng(0)
    for classes, sets, sources, rows in [(3, 7, 3, 200), (10, 56, 3, 20), (10, 12, 1000, 1), (30, 40, 3, 5)]:
        whole = 2**classes - 1
        family = [(1 << a) | (1 << b) for a in range(classes) for b in range(a + 1)]
        data = [
            [
                list(
                    zip(
                        [whole, *rng.choice(family, sets - 1, replace=False).tolist()],
                        rng.dirichlet(np.ones(sets)).tolist(),
                        strict=True,
                    )
                )
                for _ in range(sources)
            ]
            for _ in range(rows)
        ]
        theirs = [
            [
                MassFunction({tuple(c for c in range(classes) if bits >> c & 1): mass for bits, mass in source})
                for source in each
            ]
            for each in data
        ]

        def fuse(theirs: list[list[MassFunction]], _: int) -> float:
            return float(sum(max(reduce(MassFunction.combine_conjunctive, each).values()) for each in theirs))

        ours, peer = send("fuse", data), fastest(partial(fuse, theirs))
        assert abs(ours.value / peer.value - 1) < 1e-9, "the largest masses differ"
        row(
            [
                str(classes),
                str(sets),
                str(sources),
                *(f"{1e6 * run.seconds / rows:.1f}" for run in (ours, peer)),
                peer.seconds / ours.seconds,
            ]
        )


def _scikit_learn(folder: Path) -> float:
    """The same steps, in the file's single precision where scikit-learn allows it. Returns the training error."""
    table = pd.read_parquet(folder / "data.parquet")
    y, x = table.pop("label").to_numpy(), StandardScaler().fit_transform(table.to_numpy())
    posteriors = cross_val_predict(GaussianNB(), x, y, cv=StratifiedKFold(5, shuffle=True), method="predict_proba")
    classes, predicted = posteriors.shape[1], posteriors.argmax(1)
    sets = np.where(
        (predicted != y) & (entropy(posteriors, base=2, axis=1) > 1), 2**classes - 1, 1 << y | 1 << predicted
    )
    members = [x[sets == bits] for bits in np.unique(sets)]
    centres = np.vstack(
        [KMeans(min(2, len(rows)), n_init=1, tol=1e-6 * x.shape[1]).fit(rows).cluster_centers_ for rows in members]
    )
    distances = pairwise_distances(x, centres)
    sigma = max(pairwise_distances(centres).max() / np.sqrt(2 * len(centres)), np.median(distances.min(1)))
    activations = np.exp(-0.5 * (distances / float(sigma)) ** 2)
    output = LogisticRegression(C=100, max_iter=500, tol=1e-12).fit(activations, sets)
    shares = output.classes_[:, None] >> np.arange(classes) & 1
    return float(100 * ((output.predict_proba(activations) @ (shares / shares.sum(1)[:, None])).argmax(1) != y).mean())


def network() -> None:
    columns = [
        "rows × inputs",
        "rbfnet",
        "scikit-learn",
        "lead",
        "training errors (%)",
        "our peak over the data in f64",
    ]
    heading("`fit --method evidential` from a Parquet file with ten classes, in seconds", columns)
    warnings.simplefilter("ignore")
    for rows, inputs in [(2000, 100), (35_000, 2048)]:
        rng = np.random.default_rng(0)
        y = rng.integers(10, size=rows)
        latent = rng.normal(size=(10, 16))[y] + rng.normal(size=(rows, 16))
        x = np.maximum(latent @ rng.normal(size=(16, inputs)) + rng.normal(size=(rows, inputs)), 0).astype(np.float32)
        with tempfile.TemporaryDirectory() as name:
            folder, arguments = Path(name), "fit data.parquet --target label --method evidential --no-score -o model"
            pd.DataFrame(x).add_prefix("f").assign(label=y).to_parquet(folder / "data.parquet", use_dictionary=False)
            began = time.perf_counter()
            command(folder, arguments)
            ours, began = time.perf_counter() - began, time.perf_counter()
            error, theirs = _scikit_learn(folder), time.perf_counter() - began
            command(folder, "predict model data.parquet -o out.csv")
            errors = f"{100 * (pd.read_csv(folder / 'out.csv').prediction != y).mean():.1f}, {error:.1f}"
            row(
                [
                    f"{rows}×{inputs}",
                    ours,
                    theirs,
                    theirs / ours,
                    errors,
                    peak_megabytes(folder, arguments) * 1e6 / (8 * x.size),
                ]
            )


def reach() -> None:
    """What tuned classifiers get on two sets whose published figures are far higher."""
    heading("Test accuracy (%) over ten stratified halves", ["data", "SVM", "random forest", "gradient boosting"])
    with tempfile.TemporaryDirectory() as name:
        command(Path(name), "init")
        for dataset in ("cmc", "vowel"):
            only = f"erbfn --only dataset={dataset},method=tfn"
            command(Path(name), f"run {only} --until ingest")
            told = subprocess.check_output(
                [ROOT / "target/release/rbfnet", "explain", *only.split()], cwd=name, text=True
            )
            table = pd.read_parquet(Path(name) / told.split("data hash")[1].split("(")[1].split(")")[0]).to_numpy()
            grid = {"svc__C": [0.3, 1, 3, 10, 30, 100], "svc__gamma": [0.01, 0.03, 0.1, 0.3, 1, 3]}
            classifiers = [
                GridSearchCV(make_pipeline(StandardScaler(), SVC()), grid, cv=3),
                GridSearchCV(RandomForestClassifier(200, random_state=0), {"min_samples_leaf": [1, 5]}, cv=3),
                GridSearchCV(HistGradientBoostingClassifier(max_depth=3), {"learning_rate": [0.03, 0.1]}, cv=3),
            ]
            halves = StratifiedShuffleSplit(10, train_size=0.5, random_state=0)
            row(
                [
                    dataset,
                    *(
                        100 * cross_val_score(each, table[:, :-1], table[:, -1], cv=halves).mean()
                        for each in classifiers
                    ),
                ]
            )
