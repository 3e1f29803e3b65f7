import multiprocessing
import os
import signal
from concurrent.futures import ProcessPoolExecutor
from contextlib import closing
from functools import partial

import pytest

from splendor.arena.pool import Pool

pytestmark = pytest.mark.skipif(os.name == "nt", reason="it sends signals")


@pytest.mark.parametrize("at_job", [0, 5, 20])
def test_ctrl_c_while_a_job_is_handed_out_is_not_lost(monkeypatch, at_job):
    submit = ProcessPoolExecutor.submit

    def interrupted(executor, work, job):
        if job == at_job:
            os.kill(os.getpid(), signal.SIGINT)
        return submit(executor, work, job)

    monkeypatch.setattr(ProcessPoolExecutor, "submit", interrupted)
    with closing(Pool(1)) as pool, pytest.raises(KeyboardInterrupt):
        list(pool.run_all(abs, range(30)))


def test_a_worker_outlives_ctrl_c_as_it_starts_and_passes_no_block_on_to_bots(monkeypatch):
    process = multiprocessing.get_context("spawn").Process
    start = process.start

    def interrupted(worker):
        start(worker)
        os.kill(worker.pid, signal.SIGINT)

    monkeypatch.setattr(process, "start", interrupted)
    blocked = partial(signal.pthread_sigmask, signal.SIG_BLOCK)
    with closing(Pool(1)) as pool:
        assert list(pool.run_all(blocked, [[]])) == [set()]
