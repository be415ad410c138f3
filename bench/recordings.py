"""The IMU feature stage against pandas with NumPy, from a CSV log to a Parquet table."""

import tempfile
from functools import partial
from pathlib import Path
from typing import Literal

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.csv

from timing import command, fastest, heading, peak_megabytes, row

CHANNELS = ["wx", "wy", "wz", "ax", "ay", "az"]


def _peer(folder: Path, engine: Literal["c", "pyarrow"], _: int) -> float:
    """The same features, without looking for gaps, labels or faults."""
    log = pd.read_csv(folder / "log.csv", engine=engine)
    windows = len(log) // 100
    features = {"time": log["time"].to_numpy()[: 100 * windows : 100]}
    for channel in CHANNELS:
        bins = np.fft.rfft(log[channel].to_numpy()[: 100 * windows].reshape(windows, 100))[:, 1:]
        bands = 0.5 * np.log((bins.real**2 + bins.imag**2).reshape(windows, 5, 10).mean(2))
        features |= {f"{channel} {10 * band + 1}-{10 * band + 10} Hz": bands[:, band] for band in range(5)}
    pd.DataFrame(features).to_parquet(folder / "peer.parquet")
    return 0


def features() -> None:
    columns = ["hours", "decimals", "MB", "rbfnet", "pandas", "pandas on Arrow", "lead", "rbfnet's peak MB"]
    heading("`features imu`, in seconds; the peer's time leaves out starting Python", columns)
    for hours, decimals in [(0.1, 15), (1, 15), (10, 15), (10, 4)]:
        samples, rng = int(hours * 360_000), np.random.default_rng(0)
        log = {"time": np.arange(samples) / 100} | {name: rng.normal(size=samples).round(decimals) for name in CHANNELS}
        with tempfile.TemporaryDirectory() as name:
            folder, arguments = Path(name), "features imu log.csv -o ours.parquet"
            pyarrow.csv.write_csv(pa.table(log), folder / "log.csv")
            ours = fastest(partial(command, folder, arguments)).seconds
            theirs = [fastest(partial(_peer, folder, engine)).seconds for engine in ("c", "pyarrow")]
            expected = pd.read_parquet(folder / "peer.parquet")
            assert np.allclose(pd.read_parquet(folder / "ours.parquet")[expected.columns], expected), (
                "the features differ"
            )
            size = (folder / "log.csv").stat().st_size / 1e6
            row([str(hours), str(decimals), size, ours, *theirs, min(theirs) / ours, peak_megabytes(folder, arguments)])
