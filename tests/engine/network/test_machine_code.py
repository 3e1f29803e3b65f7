"""The machine code of a network, with floats and with bytes, for several kinds of processor."""

import os
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import numpy as np
import pytest
from helpers import SAMPLES
from llvmlite import binding, ir
from numba.core.registry import cpu_target

from splendor import Game
from splendor.bots import make_bot
from splendor.engine.compile import assembler
from splendor.engine.compile.jit import can_assemble
from splendor.engine.game import convert
from splendor.engine.network.weights import load_weights, shipped
from splendor.engine.search.search_run import Budget, SearchRun
from splendor.engine.search.tree import SearchConfig
from splendor.rules.variant import EXPANSIONS

pytestmark = pytest.mark.skipif(not can_assemble(), reason="this processor has no FMA")

TRIPLE, _, FEATURES = cpu_target.target_context.codegen().magic_tuple()
PROCESSORS = ["+fma", "+fma,+avx2", "+fma,+avx2,+avxvnni", "+fma,+avx2,+avx512f,+avx512bw"]


def positions(players, expansions=()):
    for seed in range(6):
        solo, bot = players == 1, make_bot("novice", seed=seed)
        game = Game.solo(seed=seed) if solo else Game(players, seed=seed, expansions=expansions)
        for _ in range(20):
            yield convert.pack(game.state)
            game.play(bot.choose(game.view(game.to_move)))


def answers(weights, players, expansions=()):
    """Returns the values and the priors that the search gets in the positions of a few games."""
    values, priors = [], []
    for packed in positions(players, expansions):
        search = SearchRun(packed, Budget(seconds=0.001), SearchConfig(weights), seed=1)
        values += search._tree.values[:players].tolist()
        priors += search._tree.priors[search._edges].tolist()
    return np.array(values), np.array(priors)


@pytest.fixture
def small():
    return load_weights(SAMPLES / "weights-3-ceilings.npz")


@pytest.fixture
def new_process(tmp_path, monkeypatch):
    """Forgets the code in memory, and gives the assembler an empty cache folder."""
    monkeypatch.setattr(assembler, "compiled_folder", lambda: tmp_path)
    return lambda: monkeypatch.setattr(assembler, "_ENGINES", {})


@pytest.mark.parametrize(
    ("name", "players", "expansions"),
    [
        ("solo", 1, ()),
        ("table", 2, ()),
        ("multiplayer", 3, ()),
        ("multiplayer", 4, ()),
        ("expansions", 2, EXPANSIONS),
    ],
)
def test_bytes_give_nearly_the_answers_of_floats(name, players, expansions):
    in_floats = answers(replace(shipped(name), ceilings={}), players, expansions)
    for rounded, exact in zip(answers(shipped(name), players, expansions), in_floats):
        assert 0 < np.abs(rounded - exact).mean() < 0.015


@pytest.mark.parametrize("features", PROCESSORS)
def test_every_kind_of_processor_gives_the_same_bits(features, small, new_process, monkeypatch):
    if not {*features.split(",")} <= {*FEATURES.split(",")}:
        pytest.skip("this processor cannot run that code")
    expected = answers(small, 3), answers(replace(small, ceilings={}), 3)
    new_process()
    monkeypatch.setattr(assembler, "_target", lambda: (TRIPLE, "", features))
    found = answers(replace(small), 3), answers(replace(small, ceilings={}), 3)
    np.testing.assert_equal(found, expected)


@pytest.mark.parametrize(
    ("triple", "features", "instruction"),
    [
        ("arm64-apple-darwin", "+neon,+dotprod", "sdot"),
        ("aarch64-unknown-linux-gnu", "+neon", "mla"),
        ("x86_64-pc-windows-msvc", "+avx2,+avxvnni", "vpdpbusd"),
    ],
)
def test_dot_products_compile_for_other_processors(triple, features, instruction):
    binding.initialize_all_targets()
    binding.initialize_all_asmprinters()
    function = assembler.Function(module := ir.Module(), "dot", {*features.split(",")})
    factors = function.load(function.memory), function.load(function.weights)
    function.store(function.memory, function.dot_add(*factors, function.no_integers()))
    function.builder.ret_void()
    machine = binding.Target.from_triple(triple).create_target_machine("", features)
    assert instruction in machine.emit_assembly(binding.parse_assembly(str(module)))


@pytest.mark.parametrize("share", [0, 0.5, 1])
def test_stored_code_is_used_again_unless_it_is_damaged(
    share, small, new_process, tmp_path, monkeypatch
):
    new_process()
    expected = answers(replace(small), 2)
    (file,) = tmp_path.iterdir()
    os.truncate(file, int((size := file.stat().st_size) * share))
    new_process()
    if share == 1:
        monkeypatch.setattr(assembler, "Function", None)  # Writing code again would now fail.
    np.testing.assert_equal(answers(replace(small), 2), expected)
    assert file.stat().st_size == size


def test_threads_that_need_the_same_code_write_it_once(new_process):
    written = []

    def write(function):
        written.append(function)
        time.sleep(0.05)

    new_process()
    with ThreadPoolExecutor(3) as threads:
        addresses = {*threads.map(lambda _: assembler.assemble("empty", write)[0], range(3))}
    assert len(written) == len(addresses) == 1
