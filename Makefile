# On Windows this needs a POSIX shell, such as Git Bash. The README has a way in with no make.
ifeq ($(OS),Windows_NT)
PYTHON ?= python
BIN := .venv/Scripts
else
PYTHON ?= python3
BIN := .venv/bin
endif
INSTALL := scripts/install-libraries $(BIN)/python
PYTEST := $(BIN)/pytest -q -n 2 --dist worksteal
BIOME := node_modules/.bin/biome
# Installing the project compiles them.
CATALOGUES := $(wildcard games/locale/*/LC_MESSAGES/*.po)

# Libraries are compiled when they are first imported, and that work must be kept.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: run setup browser test test-all lint translations format bench servers stack test-stack test-lowest faults load

run: .venv/.runtime
	$(BIN)/quantum-mafia serve $(if $(filter 1 y Y yes Yes YES true True TRUE on On ON,$(LAN)),--lan)

setup: .venv/.tools

browser: setup
	@scripts/install-chromium $(BIN)/python

test: browser
	$(PYTEST) --ignore tests/stack -m "not slow" $(ARGS)

test-all: browser .venv/.slow
	@scripts/install-browsers
	$(PYTEST) --ignore tests/stack $(ARGS)

# The Django tests again on PostgreSQL, and then those that need the whole stack.
test-stack: browser servers .venv/.slow
	scripts/check-compose
	$(BIN)/python -m ops.on_postgres $(PYTEST) tests/games
	$(BIN)/pytest -q tests/stack

# Every library at the lowest version that requirements.txt allows.
test-lowest: setup
	scripts/check-lowest $(ARGS)

servers: setup
	@scripts/install-servers

stack: servers
	$(BIN)/python -m ops.stack

faults: servers
	$(BIN)/python -m ops.faults $(ARGS)

load: servers
	$(BIN)/python -u -m ops.load $(ARGS)

lint: .venv/.linters node_modules/.installed
	@scripts/install-gettext
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/djlint templates --check --lint
	$(BIOME) ci --error-on-warnings
	$(BIN)/python scripts/check_layout.py
	$(BIN)/python -m scripts.catalogues check
	$(BIN)/mypy
	$(BIN)/lint-imports --no-logo
	$(BIN)/python manage.py makemigrations --check --dry-run --settings tests.settings

# Brings every catalogue up to date with the source. NEW=fr adds a language.
translations: setup
	@scripts/install-gettext
	$(BIN)/python -m scripts.catalogues update $(NEW)

# djLint exits 1 when it has changed a file.
format: .venv/.linters node_modules/.installed
	$(BIN)/ruff check --select I --fix .
	$(BIN)/ruff format .
	$(BIN)/djlint templates --reformat --quiet || $(BIN)/djlint templates --check
	$(BIOME) check --write

bench: .venv/.peer
	$(BIN)/python -m benchmarks

.venv/.created:
	@scripts/create-venv $(PYTHON) $(BIN)
	@touch $@

.venv/.runtime: .venv/.created pyproject.toml requirements.txt $(CATALOGUES)
	@echo "Installing Quantum Mafia and its libraries into .venv"
	$(INSTALL) --editable .
	@touch $@

# The check imports the site once, so that later commands start from compiled code.
.venv/.tools: .venv/.runtime requirements-dev.txt
	$(INSTALL) -r requirements-dev.txt
	@$(BIN)/python manage.py check --settings tests.settings >/dev/null
	@touch $@

.venv/.linters: .venv/.tools requirements-lint.txt
	$(INSTALL) -r requirements-lint.txt
	@touch $@

.venv/.slow: .venv/.tools requirements-slow.txt
	$(INSTALL) -r requirements-slow.txt
	@touch $@

.venv/.peer: .venv/.runtime benchmarks/requirements.txt
	$(INSTALL) -r benchmarks/requirements.txt
	@touch $@

node_modules/.installed: package.json package-lock.json
	@scripts/install-node
	npm ci --no-audit --no-fund
	@touch $@
