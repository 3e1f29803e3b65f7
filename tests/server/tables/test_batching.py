import asyncio
import time

from splendor.server.tables import executor as batching


def test_only_on_a_busy_server_does_a_command_wait_and_never_in_mid_turn(monkeypatch):
    monkeypatch.setattr(batching, "_BUSY_SECONDS", 60)

    async def who_waits():
        batcher, now = batching.Batcher(), time.monotonic()
        tasks = [asyncio.create_task(batcher.wait(changed)) for changed in [now - 99] * 10 + [now]]
        await asyncio.sleep(0)
        waiting = [not task.done() for task in tasks]
        await asyncio.gather(*tasks)
        return waiting

    assert asyncio.run(who_waits()) == [False] * 7 + [True] * 3 + [False]
