PYTHON ?= python3
IS_SUPPORTED = $(shell $(PYTHON) -c 'import sys; sys.version_info >= (3, 15) and print(1)' 2>/dev/null)
PYTHON_3_13 ?= python3.13
BIN := $(CURDIR)/.venv/bin
READY := .venv/.ready
# The tools for tests and the site take as long again to install.
TOOLS := .venv/.tools
QUICK := $(patsubst %,tests/test_%.py,content structure damage lms leaks figures)
# Without bytecode, each of the many Pythons that these start compiles its imports again.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: all lint test-quick test test-stock test-hub test-colab test-firefox lab site generated mutants bench

all: $(READY)
	"$(BIN)/fourcells" build --course build/sample
	"$(BIN)/fourcells" sample --course build/sample

$(READY): pyproject.toml constraints.txt
	$(if $(IS_SUPPORTED),,$(error Fourcells needs Python 3.15 or later. Install it, and run: make PYTHON=python3.15))
	$(PYTHON) -m venv --clear .venv
	"$(BIN)/python" -m pip install --quiet --compile -c constraints.txt -e .
	"$(BIN)/python" -m compileall -q src
	touch $@

$(TOOLS): $(READY)
	"$(BIN)/python" -m pip install --quiet --compile -c constraints.txt -e '.[dev]'
	touch $@

lint: $(TOOLS)
	"$(BIN)/ruff" check .
	"$(BIN)/ruff" format --check .
	"$(BIN)/mypy"
	"$(BIN)/lint-imports"

test-quick: lint
	PATH="$(BIN):$$PATH" pytest -n 2 --dist loadscope $(QUICK)

test: lint
	PATH="$(BIN):$$PATH" pytest --nbval --nbval-current-env -n 2 --dist loadscope -m "not hub and not colab and not stock"

test-stock: $(TOOLS)
	PATH="$(BIN):$$PATH" pytest tests/test_against_stock.py -m stock -n 2

test-hub: $(TOOLS)
	PATH="$(BIN):$$PATH" pytest tests/test_hub.py -m hub

test-colab: $(TOOLS)
	$(PYTHON_3_13) -m venv build/colab
	build/colab/bin/python -m pip install --quiet -r tests/colab.txt
	COLAB_PYTHON="$(CURDIR)/build/colab/bin/python" "$(BIN)/pytest" -m colab -n 2

# The Playwright of constraints.txt sends a command that Firefox ESR 153 does not know.
test-firefox: $(TOOLS)
	"$(BIN)/python" -m pip install --quiet --upgrade --target build/firefox playwright==1.61.0
	PYTHONPATH=build/firefox SITE_BROWSER=firefox-esr "$(BIN)/pytest" tests/test_site.py

# The handout is unpacked once, so that work in it is never overwritten.
lab: $(READY)
	"$(BIN)/fourcells" build --course build/sample
	test -d build/student || "$(BIN)/python" -m zipfile -e build/sample/handouts/fourcells.zip build/student
	cd build/student/fourcells && PATH="$(BIN):$$PATH" jupyter lab start.ipynb $(OPTIONS)

site: $(TOOLS)
	"$(BIN)/fourcells" site build/site

generated: $(READY)
	"$(BIN)/fourcells" key solutions
	"$(BIN)/fourcells" verify --record --table docs/catches.md

mutants: $(READY)
	"$(BIN)/fourcells" mutate

bench: $(TOOLS)
	"$(BIN)/python" -m compileall -q src
	"$(BIN)/python" -m benchmarks.student
	"$(BIN)/python" -m benchmarks.marking
	"$(BIN)/python" -m benchmarks.grading $(OPTIONS)
