"""The arrays that rbfnet and its peers are both given."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from sklearn.cluster import KMeans

Floats = NDArray[np.float32]

ROOT = Path(__file__).resolve().parent.parent
UNITS, POPULATION, ELITE, GENERATIONS, TOURNAMENT, MUTATION_RATE = 10, 500, 50, 200, 10, 0.05
CHILDREN = POPULATION - ELITE

# Each shape's bundled table, the header lines before its rows, and its input columns.
TABLES = {
    (160, 13): ("wine.dat", 0, range(13)),
    (512, 30): ("wdbc.csv", 0, range(30)),
    (1824, 2): ("plastic.dat", 7, range(2)),
    (3776, 8): ("abalone.data", 0, range(8)),
    (192, 60): ("sonar.csv", 0, range(60)),
    (13792, 59): ("sonar.csv", 0, range(59)),
}


@dataclass
class Problem:
    """A network is [inputs + 2, units]: centres, then widths, then weights."""

    x: Floats
    y: Floats
    reach: Floats
    networks: Floats


def _problem(x: Floats, y: Floats, rng: np.random.Generator) -> Problem:
    """Adds the first stage's bounds, and networks whose every unit reaches the data."""
    clusters = KMeans(UNITS, n_init=1, random_state=0).fit(x)
    squared = ((x - clusters.cluster_centers_[clusters.labels_]) ** 2).sum(1)
    spreads = np.sqrt(np.bincount(clusters.labels_, squared) / np.bincount(clusters.labels_))
    reach = np.vstack([2 * np.abs(clusters.cluster_centers_.T), 2 * spreads, np.full(UNITS, 10)])
    centres = x[rng.integers(len(x), size=(CHILDREN, UNITS))].transpose(0, 2, 1)
    widths = np.sqrt(x.var(0).sum()) * rng.uniform(1, 2, (CHILDREN, 1, UNITS))
    networks = np.concatenate([centres, widths, rng.normal(size=(CHILDREN, 1, UNITS))], axis=1)
    return Problem(*(np.ascontiguousarray(array, np.float32) for array in (x, y, reach, networks)))


def real(rows: int, inputs: int) -> Problem:
    """One of the paper's tables with raw inputs, its rows repeated or cut to fit the shape."""
    name, header, columns = TABLES[rows, inputs]
    sexes = {"M": 0, "F": 1, "I": 2}
    lines = (ROOT / "data/raw" / name).read_text().splitlines()[header:]
    table = np.array([[sexes.get(cell, cell) for cell in line.split(",")] for line in lines if line], np.float32)
    rng = np.random.default_rng(0)
    table = table[np.resize(rng.permutation(len(table)), rows)]
    return _problem(table[:, columns], table[:, -1], rng)


def synthetic(rows: int, inputs: int) -> Problem:
    """Standard normal inputs and a smooth, noisy target."""
    rng = np.random.default_rng(0)
    x = rng.standard_normal((rows, inputs), np.float32)
    y = np.sin(x @ rng.normal(size=inputs) / np.sqrt(inputs)) + 0.1 * rng.normal(size=rows)
    return _problem(x, y, rng)


def wavy(rows: int, inputs: int) -> tuple[Floats, Floats]:
    """Inputs from −1 to 1, and a standardised sum of ripples with a little noise."""
    rng = np.random.default_rng(0)
    x = rng.uniform(-1, 1, (rows, inputs))
    y = np.sin(x @ rng.normal(size=(inputs, 6)) * 5 / inputs).sum(1) + 0.1 * rng.normal(size=rows)
    return x.astype(np.float32), ((y - y.mean()) / y.std()).astype(np.float32)


def _cells(name: str, header: int) -> tuple[Floats, NDArray[np.str_]]:
    """A bundled table's inputs from −1 to 1 and its last column, in random order."""
    lines = (ROOT / "data/raw" / name).read_text().splitlines()[header:]
    cells = np.random.default_rng(0).permutation([line.split(",") for line in lines if line and line[0] not in "%@"])
    x = cells[:, :-1].astype(np.float32)
    return 2 * (x - x.min(0)) / (x.max(0) - x.min(0)) - 1, cells[:, -1]


def table(name: str, header: int) -> tuple[Floats, Floats]:
    x, cells = _cells(name, header)
    y = cells.astype(np.float32)
    return x, (y - y.mean()) / y.std()


def classes(name: str, rows: int) -> tuple[Floats, Floats]:
    x, labels = _cells(name, 0)
    return x[:rows], (labels[:rows, None] == np.unique(labels)).astype(np.float32)


def at_rows(x: Floats, y: Floats, units: int, seed: int) -> Problem:
    """With the one network that a descent starts from: units at random rows, and no weights."""
    centres = x[np.random.default_rng(seed).choice(len(x), units, replace=False)].T
    network = np.vstack([centres, np.full(units, np.sqrt(x.var(0).sum())), np.zeros(units)])
    return Problem(x, y, np.zeros(0, np.float32), network[None].astype(np.float32))
