"""The genetic search in JAX, compiled as one program."""

import jax
import jax.numpy as jnp
import numpy as np

from problems import CHILDREN, ELITE, GENERATIONS, MUTATION_RATE, POPULATION, TOURNAMENT, Floats, Problem

State = tuple[jax.Array, jax.Array]


@jax.jit
def _score(networks: jax.Array, origin: jax.Array, x: jax.Array, y: jax.Array) -> jax.Array:
    centres = networks[:, :-2].transpose(0, 2, 1) - origin
    gamma = 1 / (networks[:, -2, :, None] ** 2 + 1e-30)
    squared = (x * x).sum(0) - 2 * centres @ x + (centres * centres).sum(2, keepdims=True)
    outputs = (networks[:, -1, :, None] * jnp.exp(-gamma * squared)).sum(1)
    return jnp.nan_to_num(((outputs - y) ** 2).sum(1), nan=jnp.inf)


@jax.jit
def _search(key: jax.Array, reach: jax.Array, data: tuple[jax.Array, ...]) -> jax.Array:
    def generation(number: jax.Array, state: State) -> State:
        genes, scores = state
        keys = jax.random.split(jax.random.fold_in(key, number), 3)
        entrants = jax.random.randint(keys[0], (CHILDREN, TOURNAMENT), 0, POPULATION)
        parents = genes[entrants[jnp.arange(CHILDREN), scores[entrants].argmin(1)]]
        z, w = jnp.split(parents, 2)
        move = jax.random.uniform(keys[1], z.shape, minval=-0.5, maxval=1.5) * (z - w)
        children = jnp.concatenate([w + move, z - move])
        children = jnp.where(jnp.abs(children) <= reach, children, parents)

        # One draw per gene decides whether it mutates, which way, and how far.
        draw = jax.random.uniform(keys[2], children.shape, minval=-1, maxval=1) / MUTATION_RATE
        ends = jnp.copysign(reach, draw)
        kept = jnp.exp(jnp.log(jnp.abs(draw) + 1e-30) * (1 - number / GENERATIONS))
        children = jnp.where(jnp.abs(draw) < 1, ends + kept * (children - ends), children)

        elite = jax.lax.top_k(-scores, ELITE)[1]
        return jnp.concatenate([genes[elite], children]), jnp.concatenate([scores[elite], _score(children, *data)])

    genes = reach * jax.random.uniform(key, (POPULATION, *reach.shape), minval=-1, maxval=1)
    return jax.lax.fori_loop(1, GENERATIONS + 1, generation, (genes, _score(genes, *data)))[1].min()


class Peer:
    def __init__(self, problem: Problem) -> None:
        origin = problem.x.mean(0)
        self.reach, self.data = problem.reach, jax.device_put((origin, (problem.x - origin).T.copy(), problem.y))

    def score(self, networks: Floats) -> Floats:
        return np.asarray(_score(networks, *self.data))

    def search(self, seed: int) -> float:
        return float(_search(jax.random.key(seed), self.reach, self.data))
