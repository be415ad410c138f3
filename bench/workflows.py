"""The pipeline's own overhead: beside Snakemake and DVC, and through Slurm."""

import os
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from problems import ROOT
from timing import cores, heading, row

RBFNET = [str(ROOT / "target/release/rbfnet"), "run", "--until", "train"]
# A peer is stopped after this many seconds.
PATIENCE = 120


def _project(folder: Path, jobs: int) -> None:
    """One small file, and so many jobs that read it. Ours fit one unit to it, and the peers' copy it."""
    (folder / "data.csv").write_text("x,y\n" + "".join(f"{at},{at * at}\n" for at in range(10)))
    study = f"{{datasets: d, splits: {{folds: 10, repeats: {jobs // 10}}}, methods: {{rbf-kmeans: {{units: 1}}}}}}"
    (folder / "pipeline.yaml").write_text(f"datasets: {{d: {{files: data.csv}}}}\nstudies: {{s: {study}}}\n")
    copy = "rule copy:\n  input: 'data.csv'\n  output: 'out/{n}'\n  shell: 'cp {input} {output}'\n"
    (folder / "Snakefile").write_text(f"rule all:\n  input: expand('out/{{n}}', n=range({jobs}))\n{copy}")
    stage = "{cmd: 'cp data.csv out${item}', deps: [data.csv], outs: ['out${item}']}"
    (folder / "dvc.yaml").write_text(f"stages: {{copy: {{foreach: {list(range(jobs))}, do: {stage}}}}}\n")


def _seconds(folder: Path, program: list[str]) -> float:
    start, quiet = time.perf_counter(), {**os.environ, "DVC_NO_ANALYTICS": "1"}
    try:
        subprocess.run(program, cwd=folder, check=True, capture_output=True, timeout=PATIENCE, env=quiet)
    except subprocess.TimeoutExpired:
        return float("inf")
    return time.perf_counter() - start


def overhead() -> None:
    heading("Seconds for a graph of trivial jobs", ["tool", "jobs", "first run", "again"])
    tools = Path(sys.executable).parent
    snakemake, dvc = (
        [str(tools / "snakemake"), f"--cores={cores()}", "--scheduler=greedy", "--quiet"],
        str(tools / "dvc"),
    )
    for name, jobs, program in [
        ("rbfnet", 1000, RBFNET),
        ("rbfnet", 10_000, RBFNET),
        ("Snakemake", 1000, snakemake),
        ("DVC", 100, [dvc, "repro", "--quiet"]),
        ("DVC", 1000, [dvc, "repro", "--quiet"]),
    ]:
        with tempfile.TemporaryDirectory() as folder:
            _project(Path(folder), jobs)
            if name == "DVC":
                _seconds(Path(folder), [dvc, "init", "--no-scm"])
                _seconds(Path(folder), [dvc, "config", "core.check_update", "false"])
            first = _seconds(Path(folder), program)
            times = [first, _seconds(Path(folder), program)] if first < PATIENCE else [f"over {PATIENCE}", ""]
            row([name, f"{jobs:,}", *times])


def slurm() -> None:
    if not shutil.which("sinfo") or subprocess.run(["sinfo"], capture_output=True).returncode:
        print("\nUnmeasured: this needs Slurm, as in `.ci/slurm make bench BENCH=workflows.slurm:2`.")
        return
    heading("Seconds for trivial jobs on two Slurm workers", ["jobs", "Slurm", "local"])
    for jobs in [10, 1000, 10_000]:
        times = []
        for executor in [["--executor=slurm", "--workers=2"], []]:
            with tempfile.TemporaryDirectory() as folder:
                _project(Path(folder), jobs)
                times.append(_seconds(Path(folder), RBFNET + executor))
        row([f"{jobs:,}", *times])
