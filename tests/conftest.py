import pytest
from hypothesis import HealthCheck, settings

# The same examples on every run. For a longer, random search: pytest --hypothesis-profile=deep
_QUIET = {"deadline": None, "suppress_health_check": [HealthCheck.too_slow]}
settings.register_profile("quick", max_examples=60, derandomize=True, database=None, **_QUIET)
settings.register_profile("deep", max_examples=1000, derandomize=False, **_QUIET)
settings.load_profile("quick")

# These play thousands of hands over lines that shorter tests cover. Tracing makes them up to six
# times slower.
_UNTRACED = (
    "tests/ai/test_weights",
    "tests/bots/test_careful.py::test_a_table",
    "tests/bots/test_careful.py::test_it_wins",
    "tests/bots/test_expert.py::test_each_of_the_lower_levels",
    "tests/bots/test_expert.py::test_the_",
    "tests/coach/test_advice",
    "tests/coach/test_certainties",
    "tests/coach/test_reading.py::test_a_card",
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
