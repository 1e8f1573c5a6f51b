"""``python -m rummykit`` is the ``rummykit`` command."""

import sys

from rummykit._cli.main import main

if __name__ == "__main__":
    sys.exit(main())
