"""The baselines against the libraries that people use for them."""

import random
import tempfile
import warnings
from collections.abc import Callable
from functools import partial

import jax
import jax.numpy as jnp
import neat
import numpy as np
from scipy.optimize import minimize
from sklearn.exceptions import ConvergenceWarning
from sklearn.neural_network import MLPRegressor

import problems
from problems import Problem
from timing import heading, rbfnet, row, typical

SHAPES = [(160, 13), (512, 30), (3776, 8), (13792, 59)]
Layers = list[tuple[jax.Array, jax.Array]]


def _first_layers(seed: int, widths: list[int]) -> Layers:
    rng = np.random.default_rng(seed)
    return [
        (jnp.asarray(rng.uniform(-1, 1, shape) * np.sqrt(6 / sum(shape))), jnp.zeros(shape[1]))
        for shape in zip(widths, widths[1:], strict=False)
    ]


def _error(activation: Callable[[jax.Array], jax.Array], layers: Layers, x: jax.Array, y: jax.Array) -> jax.Array:
    for weights, bias in layers[:-1]:
        x = activation(x @ weights + bias)
    return (((x @ layers[-1][0] + layers[-1][1])[:, 0] - y) ** 2).sum()


@partial(jax.jit, static_argnums=(3, 4, 5))
def _descend(layers: Layers, x: jax.Array, y: jax.Array, batch: int, epochs: int, deep: bool) -> jax.Array:
    """Adam, or AdaGrad for the deep network, compiled as one program."""
    error = partial(_error, jnp.tanh if deep else jax.nn.sigmoid)
    keep, keep_square, enter = (0.0, 1.0, 1.0) if deep else (0.9, 0.999, 0.001)

    def update(state: tuple, rows: tuple[jax.Array, jax.Array]) -> tuple[tuple, None]:
        layers, means, squares, count = state
        slopes = jax.grad(error)(layers, *rows)
        means = jax.tree.map(lambda mean, slope: keep * mean + (1 - keep) * slope, means, slopes)
        squares = jax.tree.map(lambda square, slope: keep_square * square + enter * slope**2, squares, slopes)
        rate = 0.05 if deep else 0.05 * jnp.sqrt(1 - keep_square**count) / (1 - keep**count)
        layers = jax.tree.map(lambda at, mean, square: at - rate * mean / (square**0.5 + 1e-8), layers, means, squares)
        return (layers, means, squares, count + 1), None

    def epoch(number: jax.Array, state: tuple) -> tuple:
        if batch == len(x):
            return update(state, (x, y))[0]
        order = jax.random.permutation(jax.random.key(number), len(x)).reshape(-1, batch)
        return jax.lax.scan(update, state, (x[order], y[order]))[0]

    zeros = jax.tree.map(jnp.zeros_like, layers)
    return error(jax.lax.fori_loop(0, epochs, epoch, (layers, zeros, zeros, 1.0))[0], x, y)


def _jax_descent(problem: Problem, hidden: list[int], batch: int, epochs: int, seed: int) -> float:
    layers = _first_layers(seed, [problem.x.shape[1], *hidden, 1])
    return float(_descend(layers, problem.x, problem.y, batch, epochs, len(hidden) > 1))


def _jax_lbfgs(problem: Problem, iterations: int) -> Callable[[int], float]:
    """SciPy's L-BFGS-B over a compiled gradient. Its line search needs double precision."""
    inputs = problem.x.shape[1]
    x, y = jnp.asarray(problem.x), jnp.asarray(problem.y)

    @jax.jit
    @jax.value_and_grad
    def error(point: jax.Array) -> jax.Array:
        weights = point[:-21].reshape(inputs, 10)
        return _error(jax.nn.sigmoid, [(weights, point[-21:-11]), (point[-11:-1, None], point[-1:])], x, y)

    def fit(seed: int) -> float:
        start = np.random.default_rng(seed).uniform(-1, 1, 10 * inputs + 21) * np.sqrt(6 / (inputs + 10))
        with jax.enable_x64():
            options = {"maxiter": iterations, "maxcor": 20, "ftol": 0, "gtol": 0}
            return minimize(
                lambda at: jax.device_get(error(at)), start, jac=True, method="L-BFGS-B", options=options
            ).fun

    return fit


def _scikit_learn(problem: Problem, hidden: list[int], solver: str, batch: int, iterations: int, seed: int) -> float:
    network = MLPRegressor(
        hidden_layer_sizes=hidden,
        activation="tanh" if len(hidden) > 1 else "logistic",
        solver=solver,
        alpha=0,
        batch_size=batch,
        shuffle=batch < len(problem.y),
        learning_rate_init=0.05,
        max_iter=iterations,
        n_iter_no_change=iterations,
        tol=0,
        random_state=seed,
    )
    x = problem.x.astype(float) if solver == "lbfgs" else problem.x
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        return float(((network.fit(x, problem.y).predict(x) - problem.y) ** 2).sum())


def mlp() -> None:
    columns = ["training", "rows × inputs", "rbfnet", "scikit-learn", "JAX", "lead", "final error over JAX's"]
    heading("A perceptron's whole fit, in milliseconds", columns)
    for rows, inputs in SHAPES:
        problem = problems.synthetic(rows, inputs)
        cases: dict[str, tuple[str, Callable[[int], float], Callable[[int], float]]] = {
            "Adam, 2000 steps": (
                "optimiser=adam iterations=2000",
                partial(_scikit_learn, problem, [10], "adam", rows, 2000),
                partial(_jax_descent, problem, [10], rows, 2000),
            ),
            "L-BFGS, 200 steps": (
                "optimiser=l-bfgs iterations=200",
                partial(_scikit_learn, problem, [10], "lbfgs", rows, 200),
                _jax_lbfgs(problem, 200),
            ),
            # scikit-learn has no AdaGrad, so it runs Adam on the same batches.
            "deep, 50 epochs": (
                "optimiser=adagrad iterations=50 units=32 layers=2 activation=tanh batch=32",
                partial(_scikit_learn, problem, [32, 32], "adam", 32, 50),
                partial(_jax_descent, problem, [32, 32], 32, 50),
            ),
        }
        for name, (parameters, *peers) in cases.items():
            ours, theirs = rbfnet(f"fit mlp {parameters}", problem), [typical(peer) for peer in peers]
            times = [f"{1e3 * run.seconds:.1f}" for run in (ours, *theirs)]
            lead = min(run.seconds for run in theirs) / ours.seconds
            row([name, f"{rows}×{inputs}", *times, lead, ours.value / theirs[1].value])


NEAT_SETTINGS = """
[NEAT]
fitness_criterion = max
fitness_threshold = 0
no_fitness_termination = True
pop_size = 150
reset_on_extinction = True
[DefaultGenome]
num_inputs = {inputs}
num_outputs = 1
num_hidden = 0
feed_forward = True
initial_connection = full_direct
activation_default = sigmoid
activation_options = sigmoid
activation_mutate_rate = 0
aggregation_default = sum
aggregation_options = sum
aggregation_mutate_rate = 0
compatibility_disjoint_coefficient = 1
compatibility_weight_coefficient = 0.4
conn_add_prob = 0.05
conn_delete_prob = 0
node_add_prob = 0.03
node_delete_prob = 0
enabled_default = True
enabled_mutate_rate = 0
{attributes}
[DefaultSpeciesSet]
compatibility_threshold = 3
[DefaultStagnation]
species_fitness_func = max
max_stagnation = 15
species_elitism = 1
[DefaultReproduction]
elitism = 1
survival_threshold = 0.2
"""
NEAT_ATTRIBUTE = """
{name}_init_mean = {mean}
{name}_init_stdev = {spread}
{name}_min_value = -30
{name}_max_value = 30
{name}_mutate_power = {spread}
{name}_mutate_rate = 0.8
{name}_replace_rate = 0.01
"""


def _neat_python(problem: Problem, seed: int) -> float:
    """neat-python evolves the networks. Each is scored on all rows at once in NumPy, far faster than by `activate`."""
    kinds = [("weight", 0, 0.1), ("bias", 0, 0.1), ("response", 1, 0)]
    attributes = "".join(NEAT_ATTRIBUTE.format(name=name, mean=mean, spread=spread) for name, mean, spread in kinds)
    with tempfile.NamedTemporaryFile("w") as file:
        file.write(NEAT_SETTINGS.format(inputs=problem.x.shape[1], attributes=attributes))
        file.flush()
        parts = (neat.DefaultGenome, neat.DefaultReproduction, neat.DefaultSpeciesSet, neat.DefaultStagnation)
        config = neat.Config(*parts, file.name)
    columns, span = problem.x.T.copy(), np.ptp(problem.y)

    def score(genomes: list[tuple[int, neat.DefaultGenome]], config: neat.Config) -> None:
        for _, genome in genomes:
            network = neat.nn.FeedForwardNetwork.create(genome, config)
            values = {0: 0.0, **dict(zip(network.input_nodes, columns, strict=True))}
            for node, _, _, bias, _, links in network.node_evals:
                values[node] = 0.5 + 0.5 * np.tanh(2.45 * (bias + sum(values[at] * weight for at, weight in links)))
            genome.fitness = -float(((problem.y.min() + span * (1.2 * values[0] - 0.1) - problem.y) ** 2).sum())

    random.seed(seed)
    return -neat.Population(config).run(score, 100).fitness


def neat_python() -> None:
    columns = ["rows × inputs", "rbfnet", "neat-python", "lead", "final error over its"]
    heading("NEAT, 150 networks for 100 generations, in milliseconds", columns)
    for rows, inputs in SHAPES:
        problem = problems.synthetic(rows, inputs)
        ours, theirs = rbfnet("fit neat", problem), typical(partial(_neat_python, problem))
        times = [f"{1e3 * run.seconds:.0f}" for run in (ours, theirs)]
        row([f"{rows}×{inputs}", *times, theirs.seconds / ours.seconds, ours.value / theirs.value])
