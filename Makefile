# Each target sets up its own environment in .venv. It needs Python 3.11 or later: `make PYTHON=python3.12`.
PYTHON ?= python3
BIN := .venv/bin

.PHONY: play demo test lint bench pictures clean

play: .venv/has-pbem
	$(BIN)/pbem play

demo: .venv/has-pbem
	$(BIN)/pbem demo --out demo-game

test: .venv/has-test
	$(BIN)/python -m pytest -n auto

lint: .venv/has-lint node_modules/.package-lock.json
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	npm run --silent lint

bench: .venv/has-bench
	$(BIN)/python -m bench

pictures: .venv/has-test
	cd tests && ../$(BIN)/python -m support.table.picture ../docs/example/table.png
	cd tests && ../$(BIN)/python -m support.club.picture ../docs/example/club.png
	$(BIN)/pbem try docs/example/ridge-run.toml docs/example/turn.txt --dice "2 3 5 4" --map docs/example/map.png
	$(BIN)/pbem draw scenarios/maps/ogre.toml -o docs/maps/ogre.png --width 700
	for map in g1 g2 s1 s2; do $(BIN)/pbem draw scenarios/maps/$$map.toml -o docs/maps/$$map.png --width 1000 || exit; done

clean:
	rm -rf .venv node_modules demo-game build *.egg-info

node_modules/.package-lock.json: package.json package-lock.json
	@command -v npm >/dev/null || { echo "make lint needs Node 18 or later, and npm (Debian: apt-get install npm)" >&2; exit 1; }
	npm ci --ignore-scripts --no-audit --no-fund

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "pbem needs Python 3.11 or later")'
	$(PYTHON) -m venv .venv

.venv/has-pbem: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --disable-pip-version-check --editable .
	touch $@

.venv/has-%: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --disable-pip-version-check --editable '.[$*]'
	touch $@ .venv/has-pbem
