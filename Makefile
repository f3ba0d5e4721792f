# Each target sets up what it needs in $(VENV).
PYTHON ?= python3
VENV ?= .venv
BIN = $(VENV)/bin
LOWEST = $(VENV)-lowest
NEWEST = $(VENV)-newest
# The newest Python that spaCy and our other dependencies have wheels for.
NEWEST_VERSION = 3.14
NEWEST_PYTHON ?= python$(NEWEST_VERSION)
INSTALL = -m pip install --quiet --disable-pip-version-check --no-compile
PIP = $(BIN)/python $(INSTALL)
# Tests run side by side, so numpy's own threads would only compete.
PYTEST = -m pytest --numprocesses auto --maxprocesses 4 --dist loadfile
export OMP_NUM_THREADS = 1

TYPES = $(shell find spacy_summ -name '*.pxd')
BUILT_FROM = setup.cfg setup.py $(TYPES) $(TYPES:.pxd=.py)
# Between them, these use every dependency of the core and of the light extras.
LOWEST_TESTS = test_api.py structure readers lang models selection/test_solvers.py \
	pipeline/test_pipeline.py analysis/test_topics.py runtime/test_service.py
# These need nothing but the core.
NEWEST_TESTS = test_api.py pipeline/test_composing.py
# numpy names its own line in some warnings about our calls, so those of libraries count too.
STRICT = -W error::FutureWarning -W error::DeprecationWarning -W error::RuntimeWarning

.PHONY: demo test test-all test-heavy test-lowest test-newest lint

demo: $(VENV)/.core
	$(BIN)/spacy-summ summarize assets/articles/*.txt --words 80

test: $(VENV)/.dev
	$(BIN)/python $(PYTEST)

test-all: test test-lowest test-newest test-heavy

test-heavy: $(VENV)/.heavy
	$(BIN)/python $(PYTEST) -m heavy

test-lowest: $(LOWEST)/.dev
	$(LOWEST)/bin/python $(PYTEST) $(LOWEST_TESTS:%=tests/%)

test-newest: $(NEWEST)/.core
	$(NEWEST)/bin/python $(PYTEST) $(STRICT) $(NEWEST_TESTS:%=tests/%)

lint: $(VENV)/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

$(BIN)/python $(LOWEST)/bin/python:
	$(PYTHON) -m venv $(@:/bin/python=)

$(VENV)/.core: $(BUILT_FROM) | $(BIN)/python
	$(PIP) -e .
	touch $@

$(VENV)/.dev: $(BUILT_FROM) | $(BIN)/python
	$(PIP) -e '.[dev]'
	$(BIN)/python tests/get_model.py
	touch $@ $(VENV)/.core

$(VENV)/.heavy: $(VENV)/.dev
	$(PIP) -c tests/constraints.txt -e '.[dev,coreferee,transformers,ray]' \
		-r tests/requirements-recipes.txt
	touch $@

$(LOWEST)/.dev: setup.cfg | $(LOWEST)/bin/python
	$(PYTHON) tests/lowest.py > $(LOWEST)/constraints.txt
	SPACY_SUMM_COMPILE=never $(LOWEST)/bin/python $(INSTALL) -c $(LOWEST)/constraints.txt -e '.[dev]'
	$(LOWEST)/bin/python tests/get_model.py
	touch $@

$(NEWEST)/bin/python:
	$(NEWEST_PYTHON) -m venv $(NEWEST)

$(NEWEST)/.core: setup.cfg | $(NEWEST)/bin/python
	SPACY_SUMM_COMPILE=never $(NEWEST)/bin/python $(INSTALL) -e . \
		pytest pytest-xdist psutil tokenizers
	$(NEWEST)/bin/python tests/get_model.py
	touch $@
