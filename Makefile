# Everything is built once, optimised: the numeric code is hundreds of times slower without.
CARGO_FLAGS := --release --locked --workspace --exclude rbfnet-python
RBFNET := target/release/rbfnet
VENV := .venv

.PHONY: quick build test check reproduce ingest features train stats report bench

# The main studies in brief, offline: reports/quick/index.html.
quick: build
	$(RBFNET) run --profile quick

build:
	cargo build $(CARGO_FLAGS)

test:
	cargo test $(CARGO_FLAGS)

# All that CI runs. It also needs Python, ResNet-50's weights, which it downloads, and a system LAPACK,
# which .ci/run installs.
check: test quick $(VENV)/lint
	cargo test $(CARGO_FLAGS) --test pytorch -- --ignored
	cargo fmt --all --check
	cargo clippy $(CARGO_FLAGS) --all-targets --all-features -- -D warnings
	cargo test --release --locked -p rbfnet-linalg --features lapack
	$(VENV)/bin/ruff check bench
	$(VENV)/bin/ruff format --check bench
	$(VENV)/bin/mypy --config-file bench/pyproject.toml bench

# Every experiment at full size: reports/index.html.
reproduce: build
	$(RBFNET) run

ingest features train stats report: build
	$(RBFNET) run --until $@

# Speed beside the peers. BENCH picks some, as in `make bench BENCH=kernel.scoring`.
bench: build $(VENV)/requirements
	$(VENV)/bin/python bench/run.py $(BENCH)

$(VENV)/%: bench/%.txt
	python3 -m venv $(VENV)
	$(VENV)/bin/pip install --quiet --requirement $<
	touch $@
