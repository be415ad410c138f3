# Everything is built once, optimised: the numeric code is hundreds of times slower without.
CARGO_FLAGS := --release --locked --workspace --exclude rbfnet-python --exclude rbfnet-gpu
GPU_FLAGS := --release --locked --workspace --exclude rbfnet-python --features rbfnet/gpu,rbfnet-bench/gpu
RBFNET := target/release/rbfnet
VENV := .venv

.PHONY: quick build build-gpu test check reproduce ingest features train stats report wheel bench bench-gpu
.PHONY: lint test-python test-slurm test-gpu

# The main studies in brief, offline: reports/quick/index.html.
quick: build
	$(RBFNET) run --profile quick

build:
	cargo build $(CARGO_FLAGS)

build-gpu:
	cargo build $(GPU_FLAGS)

test:
	cargo test $(CARGO_FLAGS)

# All that CI runs. It also needs Python, ResNet-50's weights, which it downloads, and the system
# packages that .ci/run installs.
check: test quick lint test-python test-slurm
	cargo test $(CARGO_FLAGS) --test pytorch -- --ignored
	cargo test --release --locked -p rbfnet-linalg --features lapack
	$(MAKE) test-gpu
	.ci/installs

lint: $(VENV)/checks
	cargo fmt --all --check
	cargo clippy --release --locked --workspace --all-targets --all-features -- -D warnings
	$(VENV)/bin/ruff check
	$(VENV)/bin/ruff format --check
	$(VENV)/bin/mypy

test-python: build wheel
	$(VENV)/bin/pytest --quiet tests/python

test-slurm:
	.ci/slurm cargo test $(CARGO_FLAGS) --test end_to_end cluster -- --ignored

test-gpu:
	cargo test $(GPU_FLAGS) --test against_cpu
	cargo test $(GPU_FLAGS) --test end_to_end gpu

# Every experiment at full size: reports/index.html.
reproduce: build
	$(RBFNET) run

ingest features train stats report: build
	$(RBFNET) run --until $@

# The Python package, in target/wheels and installed in $(VENV).
wheel: $(VENV)/checks
	rm -rf target/wheels
	$(VENV)/bin/maturin build --release --interpreter $(VENV)/bin/python
	$(VENV)/bin/pip install --quiet --force-reinstall --no-deps --no-index --find-links target/wheels rbfnet

# Speed beside the peers. BENCH picks some, as in `make bench BENCH=kernel.scoring`.
bench: build wheel $(VENV)/requirements
	$(VENV)/bin/python bench/run.py $(BENCH)

# The same on a GPU, beside JAX on CUDA.
bench-gpu: build-gpu $(VENV)/gpu
	$(VENV)/bin/python bench/run.py gpu.scoring:4096 gpu.study:4096

$(VENV)/checks: tests/python/requirements.txt
$(VENV)/requirements: bench/requirements.txt
$(VENV)/gpu: bench/gpu.txt
$(VENV)/checks $(VENV)/requirements $(VENV)/gpu:
	python3 -m venv $(VENV)
	$(VENV)/bin/pip install --quiet --requirement $<
	touch $@
