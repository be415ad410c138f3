"""The bee colony against the same incremental algorithm in Numba, and against NiaPy."""

from functools import partial

import numpy as np
from niapy.algorithms.basic import ArtificialBeeColonyAlgorithm
from niapy.problems import Problem as NiaProblem
from niapy.task import Task
from numba import float32, uint64
from numpy.typing import NDArray

import problems
from problems import Floats
from search_numba import compiled, exp2
from timing import heading, rbfnet, row, typical

CYCLES, SHORT_CYCLES, LIMIT, REFRESH_EVERY = 4000, 100, 400, 1000
LOG2_E = float32(1.442695)


@compiled
def _uniform(state: NDArray[np.uint64]) -> np.float32:
    """SplitMix64, which is several times faster than Numba's own generator."""
    state[0] += uint64(0x9E3779B97F4A7C15)
    bits = (state[0] ^ (state[0] >> uint64(30))) * uint64(0xBF58476D1CE4E5B9)
    return np.float32(np.int32(((bits ^ (bits >> uint64(27))) * uint64(0x94D049BB133111EB)) >> uint64(41))) * float32(
        2**-23
    )


@compiled
def _compute(x: Floats, y: Floats, genes: Floats, q: Floats, h: Floats, e: Floats) -> np.float32:
    """Genes are centres, widths and weights, with the units varying fastest, then biases."""
    inputs, units = len(x), len(q)
    for output in range(len(y)):
        e[output] = genes[len(genes) - len(y) + output] - y[output]
    for unit in range(units):
        q[unit] = 0
        for i in range(inputs):
            for r in range(x.shape[1]):
                q[unit, r] += (x[i, r] - genes[i * units + unit]) ** 2
        slope = -LOG2_E / genes[inputs * units + unit] ** 2
        for r in range(x.shape[1]):
            h[unit, r] = exp2(slope * q[unit, r])
        for output in range(len(y)):
            for r in range(x.shape[1]):
                e[output, r] += genes[(inputs + 1 + output) * units + unit] * h[unit, r]
    return np.float32((e * e).sum())


@compiled
def _search(x: Floats, y: Floats, units: int, low: Floats, high: Floats, cycles: int, seed: int) -> float:
    (inputs, rows), outputs, size = x.shape, len(y), len(low)
    sources, state = (size + 1) // 2, np.full(1, seed, np.uint64)
    genes = np.empty((sources, size), np.float32)
    q, h = np.empty((sources, units, rows), np.float32), np.empty((sources, units, rows), np.float32)
    e, moved = np.empty((sources, outputs, rows), np.float32), np.empty(rows, np.float32)
    errors, ends = np.empty(sources, np.float32), np.empty(sources, np.float32)
    failures, moves, best = np.zeros(sources, np.int64), np.zeros(sources, np.int64), np.inf
    for s in range(sources):
        for j in range(size):
            genes[s, j] = low[j] + _uniform(state) * (high[j] - low[j])
        errors[s] = _compute(x, y, genes[s], q[s], h[s], e[s])

    for _ in range(cycles):
        for trial in range(2 * sources):
            if trial == sources:
                total = float32(0)
                for s in range(sources):
                    total += float32(1) / (float32(1) + errors[s])
                    ends[s] = total
            s = trial
            if trial >= sources:
                s, place = 0, _uniform(state) * ends[-1]
                for other in range(sources - 1):
                    s += ends[other] < place
            j, other = int(_uniform(state) * size), int(_uniform(state) * (sources - 1))
            old = genes[s, j]
            new = old + (float32(2) * _uniform(state) - float32(1)) * (old - genes[other + (other >= s), j])
            new = min(max(new, low[j]), high[j])
            step, change, part, unit = new - old, float32(0), j // units, j % units
            if j >= size - outputs:
                output = j - size + outputs
                for r in range(rows):
                    change += step * (float32(2) * e[s, output, r] + step)
                if change < 0:
                    for r in range(rows):
                        e[s, output, r] += step
            elif part > inputs:
                output = part - inputs - 1
                for r in range(rows):
                    change += step * h[s, unit, r] * (float32(2) * e[s, output, r] + step * h[s, unit, r])
                if change < 0:
                    for r in range(rows):
                        e[s, output, r] += step * h[s, unit, r]
            else:
                width, shift = (new, float32(0)) if part == inputs else (genes[s, inputs * units + unit], step)
                slope, i, squares = -LOG2_E / (width * width), min(part, inputs - 1), float32(0)
                for r in range(rows):
                    moved[r] = (
                        exp2(slope * (q[s, unit, r] + shift * (new + old - float32(2) * x[i, r]))) - h[s, unit, r]
                    )
                    squares += moved[r] * moved[r]
                for output in range(outputs):
                    weight, product = genes[s, (inputs + 1 + output) * units + unit], float32(0)
                    for r in range(rows):
                        product += moved[r] * e[s, output, r]
                    change += weight * (float32(2) * product + weight * squares)
                if change < 0:
                    for r in range(rows):
                        q[s, unit, r] += shift * (new + old - float32(2) * x[i, r])
                    for r in range(rows):
                        h[s, unit, r] += moved[r]
                    for output in range(outputs):
                        weight = genes[s, (inputs + 1 + output) * units + unit]
                        for r in range(rows):
                            e[s, output, r] += weight * moved[r]
            failures[s] += 1
            if change < 0:
                genes[s, j], errors[s], failures[s], moves[s] = new, errors[s] + change, 0, moves[s] + 1
                if moves[s] % REFRESH_EVERY == 0:
                    errors[s] = _compute(x, y, genes[s], q[s], h[s], e[s])
        best, s = min(best, errors.min()), int(failures.argmax())
        if failures[s] > LIMIT:
            for j in range(size):
                genes[s, j] = low[j] + _uniform(state) * (high[j] - low[j])
            errors[s], failures[s] = _compute(x, y, genes[s], q[s], h[s], e[s]), 0
    return best


def _box(x: Floats, outputs: int, units: int) -> tuple[Floats, Floats]:
    diagonal = 2**0.5 * np.linalg.norm(x.max(0) - x.min(0))
    low, high = (
        np.append(np.repeat([*ends, share * diagonal, *[bound] * outputs], units), [bound] * outputs).astype(np.float32)
        for ends, share, bound in [(x.min(0), 0.01, -2), (x.max(0), 0.5, 2)]
    )
    return low, high


class _Network(NiaProblem):  # type: ignore[misc]
    def __init__(self, x: Floats, y: Floats, units: int) -> None:
        low, high = _box(x, y.shape[1], units)
        super().__init__(len(low), low, high)
        self.x, self.y, self.norms, self.units = x, y, (x * x).sum(1)[:, None], units

    def _evaluate(self, genes: Floats) -> float:
        inputs, outputs = self.x.shape[1], self.y.shape[1]
        network = genes[:-outputs].reshape(-1, self.units)
        centres, widths, weights = network[:inputs], network[inputs], network[inputs + 1 :]
        h = np.exp((2 * (self.x @ centres) - self.norms - (centres * centres).sum(0)) / widths**2)
        residuals = (h @ weights.T + genes[-outputs:] - self.y).ravel()
        return float(residuals @ residuals)


def _niapy(network: _Network, seed: int) -> float:
    colony = ArtificialBeeColonyAlgorithm(population_size=network.dimension, limit=LIMIT, seed=seed)
    return float(colony.run(Task(network, max_evals=network.dimension * SHORT_CYCLES))[1])


def search() -> None:
    columns = [
        "data",
        "units",
        "rbfnet",
        "Numba",
        "lead",
        "final error over Numba's",
        "rbfnet, short",
        "NiaPy, short",
        "lead",
    ]
    heading(f"Milliseconds for {CYCLES} cycles or, in the short runs, {SHORT_CYCLES}", columns)
    for name, file, rows, units in [
        ("Iris", "iris.arff", 90, 3),
        ("Iris", "iris.arff", 90, 8),
        ("Wine", "wine.dat", 106, 8),
        ("Pima", "pima.dat", 768, 8),
    ]:
        x, y = problems.classes(file, rows)
        problem = problems.at_rows(x, y, units, 0)
        ours, short = (rbfnet(f"fit abc units={units} cycles={cycles}", problem) for cycles in (CYCLES, SHORT_CYCLES))
        numba = typical(partial(_search, x.T.copy(), y.T.copy(), units, *_box(x, y.shape[1], units), CYCLES))
        niapy = typical(partial(_niapy, _Network(x, y, units)))
        full = [1e3 * ours.seconds, 1e3 * numba.seconds, numba.seconds / ours.seconds, ours.value / numba.value]
        row(
            [
                f"{name}, {rows}×{x.shape[1]}",
                str(units),
                *full,
                1e3 * short.seconds,
                1e3 * niapy.seconds,
                f"{niapy.seconds / short.seconds:.0f}",
            ]
        )
