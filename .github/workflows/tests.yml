name: Tests

on:
  push:
    branches: [main]
  pull_request:
  workflow_call:

permissions:
  contents: read

jobs:
  nox:
    name: ${{ matrix.sessions }} on Python ${{ matrix.python }}, ${{ matrix.os }}
    runs-on: ${{ matrix.os }}
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest]
        python: ["3.11", "3.12", "3.13", "3.14", "3.15"]
        sessions: [tests compiled]
        include:
          - { os: ubuntu-latest, python: "3.11", sessions: lint docs package oldest }
          - { os: macos-latest, python: "3.13", sessions: compiled }
          - { os: windows-latest, python: "3.13", sessions: compiled }
    defaults:
      run:
        shell: bash
    env:
      RUMMYKIT_REQUIRE_BROWSER: ${{ matrix.os == 'ubuntu-latest' && '1' || '' }}
      SESSIONS: ${{ matrix.sessions }}
    steps:
      - uses: actions/checkout@v5
        with:
          fetch-depth: 0 # The tests compare the public names with those of a released commit.
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}
      - run: pip install -c .ci/versions.txt "nox[uv]"
      - run: xargs nox -s <<< "$SESSIONS"
