PYTHON ?= python3
BIN := .venv/bin

.PHONY: run install test test-operations lint messages bench bench-load requirements

# Without a fixed threshold glibc raises it, and each thread then keeps the most memory that it has ever held.
run bench bench-load: export MALLOC_MMAP_THRESHOLD_ := 131072

run: install
	$(BIN)/python manage.py serve --upkeep $(ARGS)

install: .venv/.installed

.venv/.installed: requirements.txt requirements-dev.txt
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --disable-pip-version-check -r requirements-dev.txt
	touch $@

# The tests start Python many times, and without this each start may compile the whole site again.
test test-operations: export PYTHONDONTWRITEBYTECODE :=

# More than there are cores, because many tests spend half their time waiting for a browser or a server.
WORKERS ?= $(shell expr $$(getconf _NPROCESSORS_ONLN) + 1)
PYTEST = $(BIN)/python -m pytest --numprocesses $(WORKERS) --maxprocesses 6 --dist worksteal

test: install
	$(PYTEST) $(ARGS)

test-operations: install
	$(PYTEST) -m operations $(ARGS)

lint: install
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/djlint templates --lint --check --quiet
	$(BIN)/mypy
	$(BIN)/lint-imports

# Needs GNU gettext. The compiled catalogs are committed, so that nothing else does.
messages: install
	$(BIN)/python -m harness.messages

bench: install
	$(BIN)/python -m benchmarks $(ARGS)

bench-load: install
	$(BIN)/python -m benchmarks.load $(ARGS)

# Needs uv.
COMPILE := uv pip compile pyproject.toml --quiet --universal --python-version 3.11 --custom-compile-command "make requirements"
requirements:
	$(COMPILE) -o requirements.txt
	$(COMPILE) --extra dev --constraint requirements.txt --no-annotate -o requirements-dev.txt
