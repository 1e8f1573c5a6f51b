"""``python -m rummykit`` is the ``rummykit`` command."""

import sys

from rummykit._cli.main import main

sys.exit(main())
