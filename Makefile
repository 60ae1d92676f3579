PYTHON ?= python3
COURSE ?=
BIN := .venv/bin
NODE_BIN := site_template/node_modules/.bin

.PHONY: serve site zip scorm test test-slow test-browsers lint bench browser

serve: .venv/.base
	@$(BIN)/foghill serve $(COURSE)

site: .venv/.base
	@$(BIN)/foghill build $(COURSE)

zip scorm: .venv/.base
	@$(BIN)/foghill $@ $(COURSE)

test: .venv/.test $(NODE_BIN) browser
	$(BIN)/pytest -n 2 --dist loadfile $(ARGS)

test-slow: .venv/.test $(NODE_BIN) browser
	$(BIN)/pytest -n 2 --dist loadfile -m "slow and not other_browsers" $(ARGS)

test-browsers: .venv/.test
	$(BIN)/pytest -m other_browsers $(ARGS)

lint: .venv/.test .venv/.lint $(NODE_BIN)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(NODE_BIN)/biome check --error-on-warnings
	$(BIN)/lint-imports
	$(BIN)/mypy
	$(NODE_BIN)/tsc -p site_template

bench: .venv/.test .venv/.bench $(NODE_BIN) browser
	$(BIN)/python -m bench $(ARGS)

browser: .venv/.test
	@$(BIN)/python -m tests.support.chromium

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("Foghill needs Python 3.11 or newer. Name one with: make PYTHON=python3.13")'
	$(PYTHON) -m venv .venv

.venv/.base: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable .
	@touch $@

.venv/.test .venv/.lint .venv/.bench: .venv/.%: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable '.[$*]'
	@touch $@

$(NODE_BIN): site_template/package-lock.json
	cd site_template && npm ci --ignore-scripts --no-audit --no-fund
	@touch $@
