# Every target sets up what it needs, in .venv.
PYTHON ?= python3
BIN := .venv/bin
RUNNABLE := .venv/runnable
READY := .venv/ready
BUILDER := .venv/builder
# The tests start many processes, and each would compile the source if none could save it.
TESTS := PYTHONDONTWRITEBYTECODE= $(BIN)/pytest --numprocesses auto --maxprocesses 8 --dist worksteal

.PHONY: run test quick lint wheel bench soak screenshot browser app windows browsers floors

run: $(RUNNABLE)
	@test -e demo.parley || $(BIN)/parley demo demo.parley
	$(BIN)/parley serve --campaign demo.parley $(SERVE)

test: browser
	$(TESTS) $(PYTEST)

quick: $(READY)
	PARLEY_QUICK=1 $(TESTS) -m "not served" $(PYTEST)

lint: $(READY)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

wheel: $(READY)
	$(BIN)/python -m scripts.check_install

app: $(BUILDER)
	$(BIN)/python -m scripts.build_app
	$(BIN)/python -m scripts.check_app dist/Parley

windows: $(BUILDER)
	$(BIN)/python -m scripts.windows $(PYTEST)

browsers: $(BUILDER)
	$(BIN)/python -m scripts.other_browsers $(ONLY)

floors: $(BUILDER)
	$(BIN)/python -m scripts.floors $(PYTEST)

# One part measures the app, so it is built unless other parts are named.
bench: $(READY) $(if $(ONLY),$(filter app,$(ONLY)),app)
	$(BIN)/python -m bench $(ONLY)

soak: $(READY)
	PARLEY_SOAK=1 $(BIN)/pytest -s tests/storage/test_durability.py

screenshot: browser
	$(BIN)/python -m scripts.screenshot

browser: $(READY)
	$(BIN)/python -m scripts.browser

$(RUNNABLE): pyproject.toml requirements-dev.txt
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --constraint requirements-dev.txt --editable .
	@touch $@

$(READY): $(RUNNABLE)
	$(BIN)/python -m pip install --quiet --requirement requirements-dev.txt
	@touch $@

$(BUILDER): $(READY) requirements-build.txt
	$(BIN)/python -m pip install --quiet --requirement requirements-build.txt
	@touch $@
