PYTHON ?= python3
BIN := .venv/bin

# tests/conftest.py groups and orders the tests for the processes.
PYTEST := OMP_NUM_THREADS=1 $(BIN)/pytest --numprocesses=logical --maxprocesses=4 --dist=loadgroup --no-loadscope-reorder

.PHONY: demo test install

demo: install
	$(BIN)/mao-yolo demo

test: install
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/lint-imports
	$(BIN)/python -m compileall -q projects
	$(BIN)/mypy & mypy=$$!; $(PYTEST); status=$$?; wait $$mypy && exit $$status

install: .venv/installed

# mmengine asks for OpenCV's desktop build, which needs libGL. The headless build of the same version goes
# over it, so that a bare server needs no system package.
.venv/installed: pyproject.toml requirements.txt
	$(PYTHON) -m venv .venv
	$(BIN)/pip install -r requirements.txt
	$(BIN)/pip install --no-deps --force-reinstall $$(sed -n 's/^opencv-python==/opencv-python-headless==/p' requirements.txt)
	touch $@
