"""The ``rummykit`` command. ``main`` reads the command line, and each command has a file."""
