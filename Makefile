PYTHON ?= python3
BIN := .venv/$(if $(filter Windows_NT,$(OS)),Scripts,bin)
PIP := $(BIN)/python -m pip install --quiet --disable-pip-version-check --constraint constraints.txt
# The tests plan many small queries, and DuckDB does that a sixth faster with jemalloc, if it is installed.
ALLOCATOR := $(addprefix LD_PRELOAD=,$(firstword $(wildcard /usr/lib/*/libjemalloc.so.2 /usr/lib*/libjemalloc.so.2)))

.PHONY: install demo test test-loader test-slow test-spark soak soak-year soak-others lint generate bench

install: .venv/.product

.venv/pyvenv.cfg:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Bridgehead needs Python 3.11 or later: make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv

.venv/.product: pyproject.toml constraints.txt | .venv/pyvenv.cfg
	$(PIP) --editable .
	@touch $@

.venv/.dev .venv/.bench .venv/.spark .venv/.ui: .venv/.%: .venv/.product
	$(PIP) --editable '.[$*]'
	@touch $@

# The published file is tested with the DuckDB that BI drivers embed. It is kept apart from ours.
.venv/duckdb-1.4: | .venv/pyvenv.cfg
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --no-deps --target $@ duckdb==1.4.5

demo: .venv/.ui
	$(BIN)/loader demo

test: .venv/.dev
	$(ALLOCATOR) $(BIN)/pytest --numprocesses 2 --dist worksteal $(ARGS)

test-loader: .venv/.dev
	$(ALLOCATOR) $(BIN)/pytest --numprocesses 2 --dist worksteal -m 'not (dbt or slow or soak or spark)' $(ARGS)

# Needs PostgreSQL's programs. It starts a server of its own.
test-slow: .venv/.dev .venv/duckdb-1.4
	$(ALLOCATOR) $(BIN)/pytest --numprocesses 2 --dist worksteal -m slow $(ARGS)

# Needs Java 17 or later.
test-spark: .venv/.dev .venv/.spark
	$(BIN)/pytest -m spark tests/lake $(ARGS)

# The year of nights takes as long as all the other tests, so it has a process of its own.
soak: .venv/.dev
	$(MAKE) --jobs 2 --keep-going --output-sync soak-year soak-others

soak-year:
	$(BIN)/pytest -m soak -k year_of_nights -rP $(ARGS)

soak-others:
	$(BIN)/pytest -m soak -k 'not year_of_nights' -rP $(ARGS)

# dbt compiles the models against a warehouse, so the SQL is linted beside a tiny one.
lint: .venv/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache
	$(BIN)/sqlfluff lint --templater placeholder loader
	$(BIN)/loader demo --dir target/lint --bookings 20 --nights 0 > /dev/null
	LOADER_DATA_DIR="$(CURDIR)/target/lint/data" $(BIN)/sqlfluff lint models tests/dbt

generate: .venv/.dev
	$(BIN)/python -m tools.generate_dbt

bench: .venv/.bench .venv/.ui
	$(BIN)/python -m benchmarks $(ARGS)
