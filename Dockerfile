FROM python:3.13-slim

ENV PATH=/opt/splendor/bin:$PATH \
    SPLENDOR_HOME=/var/lib/splendor \
    SPLENDOR_CACHE=/var/cache/splendor \
    PYTHONUNBUFFERED=1

COPY pyproject.toml README.md LICENSE /usr/src/splendor/
COPY src /usr/src/splendor/src
RUN python -m venv /opt/splendor \
    && /opt/splendor/bin/pip install --no-cache-dir /usr/src/splendor \
    && install --directory --owner 10001 --group 10001 --mode 700 "$SPLENDOR_HOME" "$SPLENDOR_CACHE"

USER 10001:10001
# The engine is compiled for this processor. On another one, the server compiles it again.
RUN python -c "from splendor.engine import precompile as engine; \
from splendor.engine.game.layouts import EXPANDED; \
engine.warm_up(); engine.warm_up_prover(); engine.warm_up_solver(); engine.warm_up(EXPANDED)"

VOLUME /var/lib/splendor
EXPOSE 7753
HEALTHCHECK --start-period=2m CMD ["python", "-c", "import urllib.request as web; web.urlopen('http://127.0.0.1:7753/api/health')"]
ENTRYPOINT ["splendor"]
CMD ["serve", "--no-browser", "--host", "0.0.0.0", "--port", "7753", "--log", "-"]
