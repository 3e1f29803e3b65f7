"""A Ray cluster of two nodes on loopback. It is slow to start, so SPLENDOR_RAY=1 asks for it."""

import json
import os
import socket
import subprocess
import sys
import time

import numpy as np
import pytest
from helpers import ROOT

from splendor.engine.game.layouts import BASE
from splendor.train.examples import example_type

MATCH = ["arena", "skilled", "novice", "--games", "40", "--seed", "5", "--json"]


def records(folder):
    return {path.name: path.read_text() for path in folder.rglob("*.splendor")}


@pytest.fixture
def cluster(monkeypatch):
    if not os.environ.get("SPLENDOR_RAY"):
        pytest.skip("SPLENDOR_RAY=1 starts a Ray cluster; it needs the extra 'ray'")
    monkeypatch.setenv("RAY_USAGE_STATS_ENABLED", "0")
    monkeypatch.setenv("RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER", "0")  # Stay on loopback.
    from ray.cluster_utils import Cluster

    node = {"num_cpus": 1, "node_ip_address": "127.0.0.1", "object_store_memory": 100_000_000}
    started = Cluster(initialize_head=True, head_node_args=node | {"include_dashboard": False})
    try:
        started.add_node(**node)
        yield started
    finally:
        started.shutdown()


def test_a_cluster_plays_the_same_games_though_a_node_is_killed(cluster, cli, tmp_path):
    cli(*MATCH, "--save", "local")
    command = [sys.executable, "-m", "splendor", *MATCH, "--save", "ray", "--ray", cluster.address]
    with subprocess.Popen(command, cwd=tmp_path, stdout=subprocess.PIPE) as match:
        while len(records(tmp_path / "ray")) < 6 and match.poll() is None:
            time.sleep(0.02)
        assert len(records(tmp_path / "ray")) < 40
        cluster.remove_node(next(iter(cluster.worker_nodes)), allow_graceful=False)
        match.communicate(timeout=300)
    assert match.returncode == 0
    assert len(records(tmp_path / "local")) == 40
    assert records(tmp_path / "ray") == records(tmp_path / "local")


def test_self_play_on_a_cluster_gives_the_same_examples(cluster, cli, tmp_path):
    options = ["--scale", "0.03", "--generations", "1", "--jobs", "1"]
    assert cli("train", "local", *options).returncode == 0
    assert cli("train", "ray", *options, "--ray", cluster.address).returncode == 0
    ours, theirs = (np.load(tmp_path / run / "examples-00000.npy") for run in ("local", "ray"))
    assert (
        ours.view(example_type(BASE))["values"] == theirs.view(example_type(BASE))["values"]
    ).all()


def test_bots_in_the_current_folder_play_on_a_cluster_and_are_heard(cluster, cli, tmp_path):
    source = (ROOT / "examples/greedy.py").read_text()
    (tmp_path / "greedy.py").write_text(f"print('here I am')\n{source}")
    bots = "greedy.py:Greedy", f'exec:"{sys.executable}" -m splendor bot greedy:Greedy', "random"
    options = "--games", 4, "--ray", cluster.address, "--show-stderr", "--json"
    result = cli("tournament", *bots, *options)
    assert [bot["faults"] for bot in json.loads(result.stdout)["bots"]] == [0, 0, 0]
    assert "here I am" in result.stderr
    result = cli("arena", f'exec:"{sys.executable}" absent.py', "random", *options)
    assert result.returncode == 2 and "each node needs the bot" in result.stderr


def test_no_cluster_is_one_clear_message(refused):
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))  # Ours, and not listening.
        message = refused(f"arena random random --ray 127.0.0.1:{unused.getsockname()[1]}")
    assert "no Ray cluster answers" in message or 'pip install ".[ray]"' in message
