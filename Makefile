# Needs Python 3.11+ with pip. If uv is not on PATH, a copy is installed into .tools/.
PYTHON ?= python3
UV := $(shell command -v uv 2>/dev/null || echo .tools/bin/uv)
RUN = $(UV) run --frozen

.PHONY: demo run doctor test soak bench lint

demo: $(UV)
	$(RUN) --no-dev --extra demo minilab demo

run: $(UV)
	$(RUN) --no-dev minilab run

doctor: $(UV)
	$(RUN) --no-dev minilab doctor

test: $(UV)
	$(RUN) pytest -n auto --maxprocesses 4 --dist worksteal

soak: $(UV)
	MINILAB_TEST_LONG=1 $(RUN) pytest -s tests/process

bench: $(UV)
	$(RUN) --group bench python -m benchmarks

lint: $(UV)
	$(RUN) ruff check .
	$(RUN) ruff format --check .
	$(RUN) mypy
	$(RUN) lint-imports

.tools/bin/uv:
	$(PYTHON) -m pip install --quiet --upgrade --target .tools uv
