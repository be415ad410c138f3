"""The genetic search in NumPy: one matrix product per cache-sized block of networks."""

from concurrent.futures import ThreadPoolExecutor
from os import sched_getaffinity

import numpy as np

from problems import CHILDREN, ELITE, GENERATIONS, MUTATION_RATE, POPULATION, TOURNAMENT, UNITS, Floats, Problem


class Peer:
    def __init__(self, problem: Problem) -> None:
        self.y, self.reach, self.origin = problem.y, problem.reach, problem.x.mean(0)
        x = problem.x - self.origin
        self.rows = np.ascontiguousarray(np.vstack([x.T, (x * x).sum(1), np.ones_like(self.y)]))
        self.threads = len(sched_getaffinity(0))
        self.pool = ThreadPoolExecutor(self.threads)

    def score(self, networks: Floats) -> Floats:
        if self.threads == 1:
            return self._score(networks)
        return np.concatenate(list(self.pool.map(self._score, np.array_split(networks, self.threads))))

    def _score(self, networks: Floats) -> Floats:
        gamma = 1 / (networks[:, -2] ** 2 + 1e-30)
        terms = np.empty((len(networks), UNITS, len(self.rows)), np.float32)
        centres = np.subtract(networks[:, :-2].transpose(0, 2, 1), self.origin, out=terms[..., :-2])
        terms[..., -1] = -0.5 * np.einsum("pui,pui->pu", centres, centres)
        terms[..., -2] = -0.5
        terms *= 2 * gamma[..., None]
        step = max(1, 10_000 // len(self.y))
        scores = np.empty(len(networks), np.float32)
        for first in range(0, len(networks), step):
            block = slice(first, first + step)
            h = terms[block].reshape(-1, len(self.rows)) @ self.rows
            np.exp(h, out=h)
            residuals = (networks[block, -1:] @ h.reshape(-1, UNITS, len(self.y)))[:, 0] - self.y
            scores[block] = np.einsum("pr,pr->p", residuals, residuals)
        return scores

    def search(self, seed: int) -> float:
        rng, reach, half = np.random.Generator(np.random.SFC64(seed)), self.reach, CHILDREN // 2
        genes = reach * (2 * rng.random((POPULATION, *reach.shape), np.float32) - 1)
        scores = self.score(genes)
        for generation in range(1, GENERATIONS + 1):
            entrants = rng.integers(POPULATION, size=(CHILDREN, TOURNAMENT))
            parents = genes[entrants[np.arange(CHILDREN), scores[entrants].argmin(1)]]
            z, w = parents[:half], parents[half:]
            move = (2 * rng.random(z.shape, np.float32) - 0.5) * (z - w)
            children = np.concatenate([w + move, z - move])
            np.copyto(children, parents, where=np.abs(children) > reach)

            flat = children.reshape(-1)
            at = rng.geometric(MUTATION_RATE, int(1.2 * MUTATION_RATE * flat.size)).cumsum() - 1
            at = at[at < flat.size]
            ends = reach.reshape(-1)[at % reach.size] * (2 * rng.integers(2, size=len(at)) - 1)
            kept = rng.random(len(at), np.float32) ** (1 - generation / GENERATIONS)
            flat[at] = ends + kept * (flat[at] - ends)

            elite = np.argpartition(scores, ELITE)[:ELITE]
            genes = np.concatenate([genes[elite], children])
            scores = np.concatenate([scores[elite], np.nan_to_num(self.score(children), nan=np.inf)])
        return float(scores.min())
