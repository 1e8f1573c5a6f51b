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
    "tests/ai/test_equity.py::test_a_race_of_points",
    "tests/ai/test_equity.py::test_the_chance_is_certain",
    "tests/ai/test_weights",
    "tests/arrays/test_deadwood.py::test_each_row_equals",
    "tests/bots/test_careful.py::test_a_table",
    "tests/bots/test_careful.py::test_it_wins",
    "tests/bots/test_expert.py::test_each_of_the_lower_levels",
    "tests/coach/test_reasons.py::test_every_claim",
    "tests/env/test_solo.py::test_a_small_learner",
    "tests/hand/test_reshuffle.py::test_each_card_is_equally",
    "tests/hand/test_view.py::test_a_sample_is_uniform",
    "tests/kernels/test_rules.py::test_a_playout_is_legal",
    "tests/kernels/test_sampler.py::test_deals_come_up",
    "tests/kernels/test_threads.py",
    "tests/match/test_match.py::test_a_long_match",
    "tests/match/test_transcript_text.py::test_the_reader_survives",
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
