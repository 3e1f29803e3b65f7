"""Links as QR codes, for a phone's camera."""

import io

import segno
from fastapi import Response

from splendor.server.routes.context import Call

SVG = "image/svg+xml"


async def qr_image(call: Call, path: str) -> Response:
    link = call.services.site.share["url"] + path
    code = await call.services.game_pool.start(lambda: segno.make_qr(link))
    image = io.BytesIO()
    code.save(image, kind="svg", scale=6, light="white", omitsize=True)
    return Response(image.getvalue(), media_type=SVG)
