import os
import subprocess
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

ROOT = Path(__file__).resolve().parents[2]


@pytest.fixture
def command(tmp_path, monkeypatch):
    """Runs `rbfnet` in an empty folder, and returns all that it prints."""
    monkeypatch.chdir(tmp_path)

    def run(*arguments):
        result = subprocess.run([ROOT / "target/release/rbfnet", *map(os.fspath, arguments)], capture_output=True)
        assert result.returncode == 0, result.stderr.decode()
        return (result.stdout + result.stderr).decode()

    return run


def mixed(rows, seed):
    """Numbers with holes, categories and times, with a class and a value that depend on all three."""
    rng = np.random.default_rng(seed)
    size, colour, hours = rng.normal(size=rows), rng.integers(3, size=rows), rng.integers(24 * 30, size=rows)
    value = size + colour + np.sin(hours * np.pi / 12) + 0.1 * rng.normal(size=rows)
    return pd.DataFrame(
        {
            "size": np.where(rng.random(rows) < 0.1, np.nan, 50 + 10 * size),
            'colour "*/': np.array(["red", 'gr"een??/', "blé"])[colour],
            "when": pd.Timestamp("2024-03-01") + pd.to_timedelta(hours, "h"),
            "other": rng.normal(size=rows),
            "value": value,
            "kind": np.array(["low\\", 'mid"*/', "hîgh"])[np.digitize(value, [0.3, 1.7])],
        }
    )
