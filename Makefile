# Each target sets up what it needs in $(VENV).
PYTHON ?= python3
VENV ?= .venv
BIN = $(VENV)/bin
PIP = $(BIN)/python -m pip install --quiet --disable-pip-version-check
# Tests run side by side, so numpy's own threads would only compete.
PYTEST = OMP_NUM_THREADS=1 $(BIN)/python -m pytest --numprocesses auto --maxprocesses 4 --dist loadfile

.PHONY: demo test test-all test-heavy lint

demo: $(VENV)/.core
	$(BIN)/spacy-summ summarize assets/articles/*.txt --words 80

test: $(VENV)/.dev
	$(PYTEST)

test-all: test test-heavy

test-heavy: $(VENV)/.heavy
	$(PYTEST) -m heavy

lint: $(VENV)/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

$(BIN)/python:
	$(PYTHON) -m venv $(VENV)

$(VENV)/.core: setup.cfg | $(BIN)/python
	$(PIP) -e .
	touch $@

$(VENV)/.dev: setup.cfg | $(BIN)/python
	$(PIP) -e '.[dev]'
	$(BIN)/python tests/get_model.py
	touch $@

$(VENV)/.heavy: $(VENV)/.dev
	$(PIP) -c tests/constraints.txt -e '.[dev,coreferee,transformers,ray]'
	touch $@
