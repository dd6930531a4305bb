name: Checks

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  tests:
    name: ${{ matrix.system }}, Python ${{ matrix.python }}, ${{ matrix.command }}
    runs-on: ${{ matrix.system }}
    timeout-minutes: 90
    strategy:
      fail-fast: false
      matrix:
        include:
          - { system: ubuntu-latest, python: "3.14", command: test }
          - { system: ubuntu-latest, python: "3.11", command: oldest }
          - { system: windows-latest, python: "3.12", command: test }
          - { system: macos-latest, python: "3.13", command: test }
    steps:
      - name: Keep files byte for byte, since tests know them by their hashes
        run: git config --global core.autocrlf false
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: ${{ matrix.python }}
          cache: pip
      - name: Test on a real X server
        if: runner.os == 'Linux'
        env:
          QT_QPA_PLATFORM: xcb
        run: |
          sudo apt-get update
          sudo apt-get install -y --no-install-recommends xvfb xauth
          (cd packaging && sudo python3 -B -c "import system; system.provide_qt_libraries()")
          xvfb-run --auto-servernum --server-args="-screen 0 1920x1080x24" \
            python packaging/start.py ${{ matrix.command }}
      - name: Test
        if: runner.os != 'Linux'
        run: python packaging/start.py ${{ matrix.command }}

  style:
    name: Style, types and layers
    runs-on: ubuntu-latest
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
          cache: pip
      - run: pip install --editable ".[test]"
      - run: ruff check . && ruff format --check .
      - run: mypy
      - run: lint-imports
