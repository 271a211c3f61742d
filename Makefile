PYTHON ?= python3
# Optional: which studies to run, and which folder of records to use in place of docs/data.
STUDIES ?=
DATA ?=
# How many runs of each study `make verify` repeats.
SAMPLE ?= 8

BIN := .venv/bin
LAB := $(BIN)/imbalance-lab
# In the folders' own order the long tests come first, so the workers finish together.
PYTEST := $(BIN)/pytest --numprocesses auto --maxprocesses 4 --dist loadfile --no-loadscope-reorder
LOWEST := .venv/lowest
# What users call. Many other tests compare with our records, which the pinned versions made.
USERS_TESTS := $(addprefix tests/,decision estimators fitting predictions reading own/test_predict.py \
	site/test_blog.py writing/test_first_article.py)
RESOLVE := $(BIN)/uv pip compile --quiet --universal --all-extras --python-version 3.11 --fork-strategy fewest \
	--no-header --no-annotate pyproject.toml
DATA_FLAG = $(if $(DATA),--data "$(DATA)")

.PHONY: site rerun serve test test-lowest test-browsers lint lint-workflows format benchmark setup records build verify list summary readme pins check-pins
.NOTPARALLEL:

site: setup  # rerun the stale studies, then build site/
	$(LAB) run $(STUDIES) $(DATA_FLAG)
	$(LAB) build $(DATA_FLAG)

rerun: records build  # the same from scratch

records: setup
	$(LAB) run --fresh $(STUDIES) $(DATA_FLAG)

build: setup
	$(LAB) build $(DATA_FLAG)

serve: setup
	$(BIN)/mkdocs serve

test: setup
	$(PYTEST)

test-lowest: setup  # what users call, on the lowest versions that pyproject.toml allows
	$(BIN)/uv venv --quiet --clear --python $(BIN)/python $(LOWEST)
	$(BIN)/uv pip compile --quiet --python $(BIN)/python --resolution lowest-direct --extra cluster --extra real-data \
		pyproject.toml > $(LOWEST)/pins.txt
	$(BIN)/uv pip install --quiet --python $(LOWEST)/bin/python --constraint $(LOWEST)/pins.txt \
		--editable '.[cluster,real-data]' hypothesis openpyxl pytest pytest-xdist
	$(LOWEST)/bin/pytest --numprocesses auto --dist loadfile $(USERS_TESTS) \
		--ignore tests/decision/test_without_scipy.py  # it needs the digits of a newer SciPy

test-browsers: setup  # Firefox and WebKit
	xvfb-run --auto-servernum --server-args="-screen 0 1280x1024x24" $(BIN)/pytest tests/browser/other_browsers.py

verify: setup
	$(LAB) verify $(STUDIES) --sample $(SAMPLE) $(DATA_FLAG)

benchmark: setup
	$(BIN)/python -m tests.benchmarks $(ONLY)

lint: setup node_modules/.installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-logo
	$(BIN)/zizmor --offline --quiet .
	npm run --silent lint

lint-workflows:  # needs actionlint on PATH
	actionlint

format: setup
	$(BIN)/ruff check --fix .
	$(BIN)/ruff format .

list: setup  # the workflow's matrix
	@$(LAB) list --json

summary: setup
	@$(LAB) summary $(DATA_FLAG)

readme: setup
	$(BIN)/python -m bench.site.reference
	$(BIN)/python -m bench.site.readme

pins: setup  # UPGRADE=1 takes the newest versions
	$(RESOLVE) $(if $(UPGRADE),--upgrade) --output-file constraints.txt

# A second resolution may split the Python versions elsewhere, so this compares the pins and not the text.
check-pins: setup
	$(RESOLVE) --constraint constraints.txt > .venv/resolved.txt
	@cut -d' ' -f1 constraints.txt > .venv/pinned.txt
	@! cut -d' ' -f1 .venv/resolved.txt | grep -vxFf .venv/pinned.txt || { echo "These have no pin. Run: make pins" >&2; false; }

setup: .venv/.installed

# Everything goes to standard error, so that `make list` and `make summary` can be piped.
.venv/.installed: pyproject.toml constraints.txt
	@$(PYTHON) -c 'import sys; sys.exit(0 if sys.version_info >= (3, 11) else "Python 3.11 or newer is needed. Name one: make PYTHON=python3.11")'
	@echo "Installing into .venv" >&2
	@test -x $(BIN)/pip || $(PYTHON) -m venv .venv >&2
	@$(BIN)/pip install --quiet --disable-pip-version-check --constraint constraints.txt uv >&2
	@$(BIN)/uv pip install --quiet --python $(BIN)/python --constraint constraints.txt \
		$(if $(PYTHONDONTWRITEBYTECODE),--compile-bytecode) --editable '.[cluster,real-data,dev]' >&2
	@touch $@

node_modules/.installed: package.json
	npm install --no-package-lock --no-audit --no-fund
	@touch $@
