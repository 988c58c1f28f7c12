PYTHON ?= python3
BIN := .venv/bin
PIP := $(BIN)/python -m pip install --quiet --disable-pip-version-check

.PHONY: run setup browser test lint bench

run: .venv/.runtime
	$(BIN)/quantum-mafia serve $(if $(LAN),--lan)

setup: .venv/.tools

browser: setup
	@scripts/install-chromium $(BIN)/python

test: browser
	$(BIN)/pytest -q -n 2 $(ARGS)

lint: setup
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/python manage.py makemigrations --check --dry-run --settings tests.settings

bench: .venv/.peer
	$(BIN)/python -m benchmarks

.venv/.created:
	@scripts/create-venv $(PYTHON)
	@touch $@

.venv/.runtime: .venv/.created pyproject.toml requirements.txt
	@echo "Installing Quantum Mafia and its libraries into .venv"
	$(PIP) --editable .
	@touch $@

.venv/.tools: .venv/.runtime requirements-dev.txt
	$(PIP) -r requirements-dev.txt
	@touch $@

.venv/.peer: .venv/.runtime benchmarks/requirements.txt
	$(PIP) -r benchmarks/requirements.txt
	@touch $@
