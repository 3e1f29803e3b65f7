import asyncio

from starlette.responses import StreamingResponse

from splendor.site.browser.gateway import Gateway


def test_a_download_that_breaks_off_is_an_error_and_not_half_a_file():
    async def file():
        yield b"half"
        raise OSError

    async def ask():
        answers = asyncio.Queue()
        gateway = Gateway(StreamingResponse(file()), "secret", answers.put_nowait)
        request = {"id": 1, "method": "GET", "path": "/api/file", "headers": [], "body": b""}
        gateway.receive({"type": "request", **request})
        return await answers.get()

    answer = asyncio.run(ask())
    assert (answer["status"], answer["body"]) == (500, b"")
