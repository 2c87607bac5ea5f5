# Each target sets up what it needs, in .venv, with nothing but Python 3.11 or later.
# `windows` and `wine` need other programs too, and name those that are missing.
PYTHON ?= python3
BIN := .venv/bin
DENO := DENO_NO_UPDATE_CHECK=1 $(BIN)/deno
SCRIPTS := server/insiemi_server/web/static/*.js

.PHONY: start serve play test test-long lint snapshots screenshots benchmark faults soak big_school learning windows wine lock

start: .venv/.game
	@$(BIN)/insiemi $(ARGS)

serve: .venv/.game
	@$(BIN)/insiemi-server $(ARGS)

play: .venv/.game
	@$(BIN)/insiemi-tui $(ARGS)

# The tests start many processes. Compiling first spares each of them that work where Python is
# told to write no bytecode.
test: lint
	$(BIN)/python -m compileall -q engine insiemi_* server
	$(BIN)/pytest -q --numprocesses 3 --dist worksteal -m "not long" $(ARGS)

test-long: .venv/.tools
	$(BIN)/pytest -q -m long $(ARGS)

lint: .venv/.tools
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	MYPYPATH=packaging $(BIN)/mypy --platform win32 --cache-dir .mypy_windows_cache \
		-p insiemi_windows -p windows_bundle -p insiemi_server -p insiemi_tui
	$(BIN)/lint-imports
	$(DENO) check --quiet $(SCRIPTS)
	$(DENO) lint --quiet $(SCRIPTS)
	$(DENO) fmt --quiet --check $(SCRIPTS)

snapshots: .venv/.tools
	UPDATE_SNAPSHOTS=1 $(BIN)/pytest -q tests/tui/test_snapshots.py

screenshots: .venv/.tools
	$(BIN)/python -m docs.screenshots.take

benchmark: .venv/.tools
	$(BIN)/python -m benchmarks.compare $(ARGS)

faults soak big_school learning: .venv/.tools
	$(BIN)/python -m benchmarks.$@ $(ARGS)

windows: .venv/.tools
	PYTHONPATH=packaging $(BIN)/python -m windows_bundle

wine: windows
	PYTHONPATH=packaging $(BIN)/pytest -q packaging/wine $(ARGS)

lock: .venv/.tools
	$(BIN)/uv pip compile --quiet --universal --python-version 3.11 --no-header --no-annotate \
		--extra dev pyproject.toml --output-file requirements.lock

$(BIN)/pip:
	$(PYTHON) -m venv .venv

.venv/.game: pyproject.toml requirements.lock | $(BIN)/pip
	$(BIN)/pip install --quiet --disable-pip-version-check --constraint requirements.lock --editable .
	@touch $@

.venv/.tools: .venv/.game
	$(BIN)/pip install --quiet --disable-pip-version-check --requirement requirements.lock
	@touch $@
