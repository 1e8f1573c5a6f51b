import gc
import sys
import threading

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

# These play thousands of hands over lines that shorter tests cover, and tracing them would treble
# their time. Properties and integration tests are not traced either.
_UNTRACED = (
    "tests/ai/test_equity.py::test_a_race_of_points",
    "tests/ai/test_equity.py::test_the_chance_is_certain",
    "tests/ai/test_weights",
    "tests/analysis/test_explain.py::test_every_move_is_explained",
    "tests/arrays/test_deadwood.py::test_each_row_equals",
    "tests/bots/test_careful.py::test_a_table",
    "tests/bots/test_careful.py::test_it_wins",
    "tests/bots/test_expert.py",
    "tests/bots/test_greedy.py::test_few_six_player",
    "tests/bots/test_greedy.py::test_it_finishes",
    "tests/bots/test_intervals.py::test_rare_results",
    "tests/bots/test_plug_ins.py::test_a_bot_beats",
    "tests/cli/test_command_line.py::test_a_plug_in_is_found",
    "tests/coach/test_advice.py::test_a_plug_in_with_moves",
    "tests/coach/test_advice.py::test_a_subclass_that_leaves",
    "tests/coach/test_advice.py::test_moving_the_hidden",
    "tests/coach/test_certainties.py",
    "tests/coach/test_reasons.py::test_every_claim",
    "tests/coach/test_review.py::test_a_transcript_gets",
    "tests/display/test_notebook.py::test_marimo_shows",
    "tests/display/test_replay.py::test_a_page_grows",
    "tests/display/test_replay.py::test_a_seats_page_is_the_same",
    "tests/env/test_aec.py::test_pettingzoos_own",
    "tests/env/test_solo.py::test_a_small_learner",
    "tests/examples/",
    "tests/games/test_manual_showdown.py::test_the_best_manual",
    "tests/hand/test_reshuffle.py::test_each_card_is_equally",
    "tests/hand/test_view.py::test_a_sample_is_uniform",
    "tests/hand/test_view.py::test_an_oklahoma_position",
    "tests/kernels/test_rules.py::test_every_knock",
    "tests/kernels/test_rules.py::test_playouts_follow_a_reshuffle",
    "tests/kernels/test_sampler.py::test_deals_come_up",
    "tests/kernels/test_threads.py",
    "tests/match/test_face_down.py::test_a_review_is_the_same",
    "tests/match/test_face_down.py::test_what_no_last_card",
    "tests/match/test_for_hand.py::test_such_a_game_passes",
    "tests/match/test_growth.py",
    "tests/match/test_match.py::test_a_long_match",
    "tests/match/test_transcript_text.py::test_each_line_spoilt",
    "tests/match/test_transcript_text.py::test_the_reader_survives",
    "tests/melds/test_against_oracles",
    "tests/melds/test_known_answers",
    "tests/properties/",
    "tests/records/test_plain_data.py::test_whichever_field",
    "tests/released/",
    "tests/test_docs",
    "tests/test_public_api.py::test_the_choice_between",
)


def pytest_collection_modifyitems(items):
    for item in items:
        is_long = item.get_closest_marker("integration") or hasattr(item.obj, "hypothesis")
        if is_long or item.nodeid.startswith(_UNTRACED):
            item.add_marker(pytest.mark.no_cover)
        # A pytest-xdist worker has two tracers, and pytest-cov pauses only one for that marker.
        if item.get_closest_marker("no_cover"):
            item.runtest = untraced_in_every_thread(item.runtest)


def pytest_collection_finish():
    """Spare the garbage collector from walking pandas, dask and the rest over and over."""
    gc.freeze()
    gc.set_threshold(20_000)


def untraced(method):
    def call(*arguments):
        tracer = sys.gettrace()
        sys.settrace(None)
        try:
            return method(*arguments)
        finally:
            sys.settrace(tracer)

    return call


def untraced_in_every_thread(test):
    def call():
        tracer = threading.gettrace()
        threading.settrace(None)
        try:
            untraced(test)()
        finally:
            threading.settrace(tracer)

    return call


@pytest.fixture(autouse=True, scope="module")
def kernels_are_traced_only_by_their_own_tests(request):
    """Tracing the coach's inner loops would make each test of it six times slower."""
    with pytest.MonkeyPatch.context() as patch:
        if sys.gettrace() and not rk.is_compiled() and request.path.parent.name != "kernels":
            patch.setattr(Playout, "total", untraced(Playout.total))
            patch.setattr(Sampler, "chain", untraced(Sampler.chain))
        yield
