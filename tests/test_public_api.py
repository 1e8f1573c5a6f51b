import hashlib
import pkgutil
import subprocess
import sys

import pytest

import rummykit as rk

MODULES = ["rummykit"] + [
    module.name
    for module in pkgutil.iter_modules(rk.__path__, "rummykit.")
    if "._" not in module.name
]


def test_the_choice_between_tied_arrangements_never_changes():
    # Saved outcomes are scored afresh on loading, so another choice would refuse old records.
    # This is no test of which is right: it holds the first release's choices in place.
    chosen = hashlib.sha256()
    for seed in range(1500):
        rules = rk.BoatHouseRum(runs=["ace_low", "high_or_low", "wrap"][seed % 3])
        pool = [card for card in rk.shuffled(seed) if (card.rank + seed) % 13 < 6]
        onto = rk.arrange(pool[:12], rules).melds
        chosen.update(repr(rk.arrange(pool[12:], rules, onto=onto)).encode())
        chosen.update(repr(rk.arrange(rk.shuffled(seed)[: seed % 53], rules)).encode())
    assert chosen.hexdigest()[:16] == "d15d236c8c260edb"


def in_a_new_interpreter(code):
    return subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)


def test_importing_loads_only_attrs_and_the_standard_library():
    done = in_a_new_interpreter(
        "import sys, attrs; before = set(sys.modules); import rummykit;"
        # Compiled kernels keep shared state in modules that nothing imported, which have no spec.
        "loaded = [n for n in set(sys.modules) - before if sys.modules[n].__spec__];"
        "print({n.split('.')[0] for n in loaded} - sys.stdlib_module_names)"
    )
    assert done.stdout == "{'rummykit'}\n"


@pytest.mark.parametrize(
    ("missing", "code", "extra"),
    [
        ("hypothesis", "import rummykit.testing", "testing"),
        ("pettingzoo", "import rummykit.env", "pettingzoo"),
        ("numpy", "import rummykit.env", "pettingzoo"),
        ("numpy", "import rummykit.arrays", "numpy"),
        ("tqdm", "b.simulate(rk.Gin(), [b.random_bot] * 2, matches=1, progress=True)", "progress"),
    ],
)
def test_a_part_whose_extra_is_missing_says_which_to_install(missing, code, extra):
    hide = f"import sys; sys.modules[{missing!r}] = None; import rummykit as rk, rummykit.bots as b"
    assert f"install 'rummykit[{extra}]'" in in_a_new_interpreter(f"{hide}; {code}").stderr


def test_a_public_module_loads_on_first_use():
    done = in_a_new_interpreter(
        "import sys, rummykit as rk; print('rummykit.bots' in sys.modules, rk.bots.play.__name__)"
    )
    assert done.stdout == "False play\n"
    assert all(hasattr(rk, name.removeprefix("rummykit.")) for name in MODULES[1:])
    assert not hasattr(rk, "nothing")
