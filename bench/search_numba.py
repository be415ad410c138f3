"""The genetic search in Numba: BLAS for distances, a vectorised polynomial for the exponential."""

import numba
import numpy as np
from numba import float32, int32, int64, uint32

from problems import CHILDREN, ELITE, GENERATIONS, MUTATION_RATE, POPULATION, TOURNAMENT, UNITS, Floats, Problem

NETWORKS_PER_BLOCK, ROWS_PER_BLOCK = 10, 512
compiled = numba.njit(fastmath=True, error_model="numpy")
parallel = numba.njit(fastmath=True, error_model="numpy", parallel=True)


@compiled
def exp2(t: np.float32) -> np.float32:
    t = min(max(t, float32(-40)), float32(0))
    whole = np.rint(t)
    f = t - whole
    q = ((float32(0.0096567) * f + float32(0.0558383)) * f + float32(0.2402253)) * f + float32(0.6931367)
    return (q * f + float32(1)) * np.int32((int32(whole) + int32(127)) << int32(23)).view(np.float32)


@compiled
def _score_block(networks: Floats, origin: Floats, rows: Floats, y: Floats, present: Floats, scores: Floats) -> None:
    inputs = len(origin)
    terms = np.empty((len(networks) * UNITS, inputs + 2), np.float32)
    for p in range(len(networks)):
        for u in range(UNITS):
            gamma, norm = float32(1.442695) / (networks[p, inputs, u] ** 2 + float32(1e-30)), float32(0)
            for i in range(inputs):
                centre = networks[p, i, u] - origin[i]
                terms[p * UNITS + u, i] = float32(2) * gamma * centre
                norm += centre * centre
            terms[p * UNITS + u, inputs], terms[p * UNITS + u, inputs + 1] = -gamma, -gamma * norm
    scores[:] = 0
    exponents = np.empty((len(terms), y.shape[1]), np.float32)
    for block in range(len(rows)):
        np.dot(terms, rows[block], exponents)
        for p in range(len(networks)):
            total, t, weights = float32(0), exponents[p * UNITS :], networks[p, inputs + 1]
            for r in range(y.shape[1]):
                residual = -y[block, r]
                for u in range(UNITS):
                    residual += weights[u] * exp2(t[u, r])
                total += present[block, r] * residual * residual
            scores[p] += total


@parallel
def _score(networks: Floats, origin: Floats, rows: Floats, y: Floats, present: Floats) -> Floats:
    scores = np.empty(len(networks), np.float32)
    for block in numba.prange(len(networks) // NETWORKS_PER_BLOCK):
        first, last = block * NETWORKS_PER_BLOCK, (block + 1) * NETWORKS_PER_BLOCK
        _score_block(networks[first:last], origin, rows, y, present, scores[first:last])
    return scores


@compiled
def _uniform(counter: int) -> np.float32:
    bits = uint32(counter)
    bits = uint32(uint32(bits ^ (bits >> 16)) * uint32(0x7FEB352D))
    bits = uint32(uint32(bits ^ (bits >> 15)) * uint32(0x846CA68B))
    return (float32(int32(bits >> 9)) + float32(0.5)) * float32(2.0**-23)


@compiled
def _winner(scores: Floats, counter: int) -> int:
    best = int(_uniform(counter) * POPULATION)
    for entrant in range(1, TOURNAMENT):
        other = int(_uniform(counter + entrant) * POPULATION)
        best = other if scores[other] < scores[best] else best
    return best


@parallel
def _breed(genes: Floats, scores: Floats, reach: Floats, exponent: np.float32, start: int, children: Floats) -> None:
    size, per_gap = len(reach), float32(1 / np.log(1 - MUTATION_RATE))
    for pair in numba.prange(CHILDREN // 2):
        counter = start + 4 * size * int64(pair)
        z, w = genes[_winner(scores, counter)], genes[_winner(scores, counter + TOURNAMENT)]
        first, second = children[2 * pair], children[2 * pair + 1]
        counter += 2 * TOURNAMENT
        for g in range(size):
            move = (float32(2) * _uniform(counter + g) - float32(0.5)) * (z[g] - w[g])
            first[g] = w[g] + move if abs(w[g] + move) <= reach[g] else z[g]
            second[g] = z[g] - move if abs(z[g] - move) <= reach[g] else w[g]
        counter += size
        for child in (first, second):
            g = int(np.log(_uniform(counter)) * per_gap)
            while g < size:
                end = reach[g] if _uniform(counter + 1) < 0.5 else -reach[g]
                child[g] = end + _uniform(counter + 2) ** exponent * (child[g] - end)
                counter += 3
                g += 1 + int(np.log(_uniform(counter)) * per_gap)
            counter += 1


class Peer:
    def __init__(self, problem: Problem) -> None:
        self.reach, origin = problem.reach, problem.x.mean(0)
        x, blocks = problem.x - origin, -(-len(problem.y) // ROWS_PER_BLOCK)
        length = 32 * -(-len(x) // (32 * blocks))
        table = np.zeros((blocks * length, x.shape[1] + 3), np.float32)
        table[: len(x)] = np.column_stack([x, (x * x).sum(1), np.ones(len(x)), problem.y])
        table = table.reshape(blocks, length, -1).transpose(0, 2, 1)
        self.data = (origin, table[:, :-1].copy(), table[:, -1].copy(), table[:, -2].copy())

    def score(self, networks: Floats) -> Floats:
        return _score(networks, *self.data)

    def search(self, seed: int) -> float:
        rng, shape = np.random.default_rng(seed), (-1, *self.reach.shape)
        reach = self.reach.reshape(-1)
        genes = reach * (2 * rng.random((POPULATION, len(reach)), np.float32) - 1)
        spare, scores = np.empty_like(genes), self.score(genes.reshape(shape))
        for generation, start in enumerate(rng.integers(2**31, size=GENERATIONS), 1):
            _breed(genes, scores, reach, np.float32(1 - generation / GENERATIONS), start, spare[ELITE:])
            elite = np.argpartition(scores, ELITE)[:ELITE]
            spare[:ELITE], scores[:ELITE] = genes[elite], scores[elite]
            genes, spare = spare, genes
            scores[ELITE:] = self.score(genes[ELITE:].reshape(shape))
        return float(scores.min())
