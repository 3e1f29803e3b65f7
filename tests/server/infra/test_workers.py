import asyncio

from splendor.server.infra.workers import Worker


def test_finishing_waits_for_the_step_that_is_under_way():
    happened = []

    async def step():
        happened.append("began")
        await asyncio.sleep(0)
        await asyncio.sleep(0)
        happened.append("ended")
        return False

    async def run():
        worker = Worker(step)
        worker.wake()
        await asyncio.sleep(0)
        await worker.finish()

    asyncio.run(run())
    assert happened == ["began", "ended"] * 2
