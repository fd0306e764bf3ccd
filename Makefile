# Each target builds the virtual environment that it needs, from the versions in constraints.txt.

PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
PIP_INSTALL := -m pip install --quiet --disable-pip-version-check
INSTALL := $(BIN)/python $(PIP_INSTALL)
# Many tests wait for another process, so there is one more worker than a small machine has cores.
PYTEST := $(BIN)/python -m pytest -q -n 3 --dist worksteal

RELEASES := $(addprefix $(VENV)/releases/,$(addsuffix /.installed,$(shell cat tests/releases.txt)))

.PHONY: play test quick sweep releases lint format bench kills soak pins clean

play: $(VENV)/.game
	@$(BIN)/walkup

test: $(VENV)/.tools
	$(PYTEST) -m "not sweep and not release" $(ARGS)

quick: $(VENV)/.tools
	$(PYTEST) -n auto -rfE -p tests.support.quick -m "not (slow or sweep or release)" $(ARGS)

sweep: $(VENV)/.tools
	$(PYTEST) -m sweep $(ARGS)

releases: $(VENV)/.tools $(RELEASES)
	$(PYTEST) -m release tests/program/test_releases.py $(ARGS)

lint: $(VENV)/.tools node_modules/.tools
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/mypy --platform darwin
	$(BIN)/mypy --platform win32 -p walkup -p walkup_server -p walkup_client
	$(BIN)/lint-imports
	node_modules/.bin/eslint --max-warnings 0 .
	node_modules/.bin/tsc

format: $(VENV)/.tools
	$(BIN)/ruff format .
	$(BIN)/ruff check --fix .

bench: $(VENV)/.tools $(RELEASES)
	$(BIN)/python -m benchmarks $(ARGS)

kills: $(VENV)/.tools
	$(BIN)/python -m benchmarks.people.kills $(ARGS)

soak: $(VENV)/.tools
	$(BIN)/python -m benchmarks.soak $(ARGS)

# Move every pin to the newest version that pyproject.toml allows.
pins:
	rm -rf $(VENV)
	$(PYTHON) -m venv $(VENV)
	$(INSTALL) --editable '.[dev]'
	$(BIN)/python -m pip freeze --exclude-editable > constraints.txt

clean:
	rm -rf $(VENV) dist node_modules

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11))' || \
		{ echo "Walkup needs Python 3.11 or later. Name one: make play PYTHON=python3.12"; exit 1; }
	@$(PYTHON) -m venv $(VENV) || { rm -rf $(VENV); exit 1; }

$(VENV)/.game: pyproject.toml constraints.txt | $(BIN)/python
	@echo "Installing Walkup into $(VENV)..."
	@$(INSTALL) --constraint constraints.txt --editable .
	@touch $@

$(VENV)/.tools: pyproject.toml constraints.txt | $(BIN)/python
	@echo "Installing Walkup and its test tools into $(VENV)..."
	@$(INSTALL) --constraint constraints.txt --editable '.[dev]'
	@touch $@ $(VENV)/.game

# A released commit, taken from this repository's history, with the versions that it pinned.
$(VENV)/releases/%/.installed: | $(BIN)/python
	@echo "Installing release $* into $(@D)..."
	@rm -rf $(@D) && mkdir -p $(@D)
	@git archive --output $(@D)/source.tar $* && tar -xf $(@D)/source.tar -C $(@D)
	@$(BIN)/python -m venv $(@D)/venv
	@cd $(@D) && venv/bin/python $(PIP_INSTALL) --constraint constraints.txt '.[ssh]'
	@touch $@

node_modules/.tools: package.json package-lock.json
	@command -v npm >/dev/null || { echo "The JavaScript linter needs Node 18.18 or later, and npm."; exit 1; }
	@echo "Installing ESLint, TypeScript and axe-core into node_modules..."
	@npm ci --loglevel error
	@touch $@
