import sys

import pytest
from hypothesis import HealthCheck, settings

import rummykit as rk
from rummykit._ai.kernels.playout import Playout
from rummykit._ai.kernels.sampler import Sampler

# The same examples on every run. For a longer, random search: pytest --hypothesis-profile=deep
_QUIET = {"deadline": None, "suppress_health_check": [HealthCheck.too_slow]}
settings.register_profile("quick", max_examples=60, derandomize=True, database=None, **_QUIET)
settings.register_profile("deep", max_examples=1000, derandomize=False, **_QUIET)
settings.load_profile("quick")

# These play thousands of hands over lines that shorter tests cover. Tracing them is slow.
_UNTRACED = (
    "tests/ai/test_weights",
    "tests/bots/test_careful.py::test_a_table",
    "tests/bots/test_careful.py::test_it_wins",
    "tests/bots/test_expert.py::test_each_of_the_lower_levels",
    "tests/coach/test_reasons.py::test_every_claim",
    "tests/melds/test_against_oracles",
    "tests/melds/test_known_answers",
    "tests/properties/",
    "tests/released/",
)


def pytest_collection_modifyitems(items):
    for item in items:
        if item.nodeid.startswith(_UNTRACED):
            item.add_marker(pytest.mark.no_cover)


def untraced(method):
    def call(*arguments):
        tracer = sys.gettrace()
        sys.settrace(None)
        try:
            return method(*arguments)
        finally:
            sys.settrace(tracer)

    return call


@pytest.fixture(autouse=True, scope="module")
def kernels_are_traced_only_by_their_own_tests(request):
    """Tracing the coach's inner loops would make each test of it six times slower."""
    with pytest.MonkeyPatch.context() as patch:
        if sys.gettrace() and not rk.is_compiled() and request.path.parent.name != "kernels":
            patch.setattr(Playout, "total", untraced(Playout.total))
            patch.setattr(Sampler, "chain", untraced(Sampler.chain))
        yield
