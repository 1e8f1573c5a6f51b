version: 2

build:
  os: ubuntu-24.04
  tools:
    python: "3.13"
    nodejs: "22" # Its npm fetches Pyodide, for the "Try it" page.
  jobs:
    install:
      - pip install --upgrade "pip>=25.1"
      - pip install --group docs ".[pettingzoo,testing]"

sphinx:
  configuration: docs/conf.py
  fail_on_warning: true
