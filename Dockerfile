FROM python:3.12-slim-bookworm AS build
WORKDIR /source
COPY . .
# The build fetches Node for the front end by itself, and leaves it behind in this stage.
RUN python -m venv /opt/mljudge \
    && /opt/mljudge/bin/pip install --no-cache-dir --constraint constraints.txt .

FROM python:3.12-slim-bookworm
RUN apt-get update \
    && apt-get install --yes --no-install-recommends libseccomp2 \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --uid 10001 --user-group --no-create-home mljudge \
    && install --directory --owner mljudge --group mljudge --mode 700 /data
COPY --from=build /opt/mljudge /opt/mljudge
# The base image has no bytecode for the standard library, and a read-only container cannot write any.
RUN python -m compileall -q -x '/(tests?|lib2to3)/' /usr/local/lib/python3.12
ENV PATH=/opt/mljudge/bin:$PATH MLJUDGE_DATA=/data
USER 10001:10001
VOLUME /data
EXPOSE 8000
HEALTHCHECK --interval=10s --timeout=5s --start-period=60s \
    CMD ["python", "-c", "import urllib.request as r; r.build_opener(r.ProxyHandler({})).open('http://127.0.0.1:8000/healthz')"]
CMD ["mljudge", "serve", "--host", "0.0.0.0"]
