"""ONNX Runtime and the compiled C header, against `predict`."""

import json
import subprocess
from pathlib import Path

import numpy as np
import onnx
import onnxruntime
import pandas as pd
import pytest
from conftest import mixed

RBF_METHODS = "auto three-stage rbf-kmeans genrbf ssf newrb rbf-bfgs rbf-descent abc rbf-ga kalman".split()
CASES = [
    *(f"{target} --method {method}" for method in RBF_METHODS for target in ("value", "kind")),
    "kind --method evidential",
    "kind --classes code",
    "kind --drop when",
    "value --drop when",
    "value --inputs raw --method three-stage",
    "value --drop when --inputs raw --method rbf-kmeans --param units=40",
]
MAIN = r"""
#include <stdio.h>
#include "my net.h"
#include "my net.h"

int main(void) {
    static my_net_real row[COUNT];
    for (double cell;;) {
        for (int at = 0; at < COUNT; at++) {
            if (scanf("%lf", &cell) != 1) return 0;
            row[at] = (my_net_real)cell;
        }
#ifdef MY_NET_CLASSES
        my_net_real shares[MY_NET_CLASSES];
        printf("%s", my_net_labels()[ANSWER(row, shares)]);
        for (int at = 0; at < MY_NET_CLASSES; at++) printf("\t%.17g", (double)shares[at]);
        printf("\n");
#else
        printf("%.17g\n", (double)ANSWER(row));
#endif
    }
}
"""


def predicted(command, table, probabilities):
    command("predict", "model", table, "-o", "out.csv", *["--probabilities"][:probabilities])
    return pd.read_csv("out.csv").filter(regex="^(prediction|p_)")


def compiled(rows, answer):
    Path("main.c").write_text(MAIN)
    flags = "-std=c99 -O1 -Wall -Wextra -Wconversion -Wdouble-promotion -pedantic -Werror -fsanitize=address,undefined"
    subprocess.run(
        ["cc", *flags.split(), f"-DCOUNT={rows.shape[1]}", f"-DANSWER={answer}", "main.c", "-lm"], check=True
    )
    lines = subprocess.check_output("./a.out", input=" ".join(map(str, rows.ravel())), text=True).splitlines()
    cells = np.array([line.split("\t") for line in lines])
    return cells[:, 0], cells[:, 1:].astype(float)


def agree(expected, answers, shares, tolerance):
    if expected.prediction.dtype.kind == "f":
        assert np.abs(answers.astype(float) - expected.prediction).max() < tolerance
    else:
        assert (answers != expected.prediction).mean() <= tolerance
    if expected.shape[1] > 1:
        assert np.abs(shares - expected.iloc[:, 1:].to_numpy()).max() < tolerance


@pytest.mark.parametrize("case", CASES)
def test_both_formats_agree_with_predict(command, case):
    target, *flags = case.split()
    mixed(200, 1).drop(columns="kind" if target == "value" else "value").to_csv("train.csv", index=False)
    new = mixed(300, 2)
    new.iloc[0, 1], new.iloc[1, 2], new.iloc[2, 3], new.iloc[3, 3] = "unseen", None, np.nan, 40
    new.to_csv("new.csv", index=False)
    command("fit", "train.csv", "--target", target, "--no-score", "-o", "model", *flags)
    expected = predicted(command, "new.csv", target == "kind" and "code" not in flags)
    new["when"] = (new.when - pd.Timestamp(0)).dt.total_seconds()

    command("export", "model", "--to", "onnx", "-o", "model.onnx")
    onnx.checker.check_model("model.onnx", full_check=True)
    session = onnxruntime.InferenceSession("model.onnx")
    names = {key: json.loads(value) for key, value in session.get_modelmeta().custom_metadata_map.items()}
    feeds = {"numbers": new[names["numbers"]].to_numpy(), "categories": new[names["categories"]].to_numpy(object)}
    answers, *shares = session.run(None, feeds)
    agree(expected, answers, shares and shares[0], 1e-5)

    size = command("export", "model", "--to", "c", "-o", "my net.h")
    assert "bytes of constants" in size and ("in float" in size or "when" not in flags or "raw" in flags)
    new['colour "*/'] = new['colour "*/'].map({"blé": 0, 'gr"een??/': 1, "red": 2})
    rows = new.drop(columns=["value", "kind", *set(flags) & {"when"}]).to_numpy(float)
    agree(expected, *compiled(rows, "my_net_predict"), 5e-3)


@pytest.mark.parametrize("features", ["bands", "bins"])
def test_a_header_classifies_raw_windows(command, features):
    rng, time = np.random.default_rng(0), np.arange(3000) / 100
    for terrain, hertz in [("grass", 2), ("gravel", 2.4), ("new", 2.2)]:
        for drive in range(3):
            log = pd.DataFrame(rng.normal(size=(3000, 3)) + [0, 0, 9.81], columns=["wz", "ax", "az"]).assign(time=time)
            log["az"] += np.sin(2 * np.pi * hertz * time) * hertz**3 / 20
            folder = Path("new" if terrain == "new" else f"logs/{terrain}")
            folder.mkdir(parents=True, exist_ok=True)
            log.to_csv(folder / f"{drive}.csv", index=False)
    settings = ["--channels", "wz,norm(ax,az)", "--features", features]
    command("features", "imu", "logs", *settings, "-o", "train.parquet")
    command("features", "imu", "new/2.csv", *settings, "-o", "new.parquet")
    command("fit", "train.parquet", "--target", "label", "--param", "units=16", "-o", "model")
    assert "in float" in command("export", "model", "--to", "c", "-o", "my net.h")
    windows = log[["wz", "ax", "az"]].to_numpy().reshape(30, -1)
    agree(predicted(command, "new.parquet", True), *compiled(windows, "my_net_classify_window"), 1e-3)
