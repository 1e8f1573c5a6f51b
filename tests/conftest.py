import pytest
from hypothesis import HealthCheck, settings

# The same examples on every run. For a longer, random search: pytest --hypothesis-profile=deep
_QUIET = {"deadline": None, "suppress_health_check": [HealthCheck.too_slow]}
settings.register_profile("quick", max_examples=60, derandomize=True, database=None, **_QUIET)
settings.register_profile("deep", max_examples=1000, derandomize=False, **_QUIET)
settings.load_profile("quick")

# These play thousands of hands over lines that shorter tests cover, and tracing them is slow.
_UNTRACED = (
    "tests/properties/",
    "tests/released/",
    "tests/melds/test_against",
    "tests/melds/test_known",
)


def pytest_collection_modifyitems(items):
    for item in items:
        if item.nodeid.startswith(_UNTRACED):
            item.add_marker(pytest.mark.no_cover)
