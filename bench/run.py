"""Prints rbfnet's speed beside its peers' as Markdown: `run.py [BENCHMARK[:THREADS]...]`. Linux only."""

import importlib
import os
import subprocess
import sys

BENCHMARKS = [
    "kernel.scoring:1",
    "kernel.search:1",
    "kernel.search_synthetic:1",
    "kernel.search:2",
    "kernel.scaling:2",
    "baselines.mlp:1",
    "baselines.neat_python:1",
    "growth.gradient:1",
    "growth.bfgs:1",
    "growth.newrb:1",
    "colony.search:1",
    "recordings.features:1",
    "evidence.extraction:1",
    "evidence.extraction:2",
    "evidence.fusion:1",
    "evidence.network:1",
    "evidence.reach:1",
    "auto.fit:1",
    "auto.predict:1",
    "auto.million:2",
    "interfaces.readers:1",
    "interfaces.methods:1",
    "interfaces.compare:1",
    "interfaces.pipeline:2",
    "workflows.overhead:2",
    "workflows.slurm:2",
    "gpu.scoring:4096",
    "gpu.study:4096",
]


def run(benchmark: str) -> None:
    name, _, threads = benchmark.partition(":")
    cores = sorted(os.sched_getaffinity(0))[: int(threads or 1)]
    # Libraries size their thread pools when imported, so this comes first. The peers spread their
    # work over the cores themselves, which is faster at these sizes than a threaded BLAS.
    os.sched_setaffinity(0, cores)
    os.environ.update(
        XLA_PYTHON_CLIENT_PREALLOCATE="false", OPENBLAS_NUM_THREADS="1", NUMBA_NUM_THREADS=str(len(cores))
    )
    for override in ("OPENBLAS_CORETYPE", "OPENBLAS_L2_SIZE"):
        os.environ.pop(override, None)
    print(f"\n## {name}, threads: {len(cores)}")
    module, function = name.split(".")
    getattr(importlib.import_module(module), function)()


if __name__ == "__main__":
    if len(sys.argv) == 2:
        run(sys.argv[1])
    else:
        for benchmark in sys.argv[1:] or BENCHMARKS:
            subprocess.run([sys.executable, __file__, benchmark], check=True)
