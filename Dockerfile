FROM python:3.11-slim AS build
WORKDIR /source
RUN python -m venv /opt/rhum
COPY requirements/run.txt .
RUN /opt/rhum/bin/pip install --no-cache-dir -r run.txt
COPY pyproject.toml README.md ./
COPY storage storage
COPY bot bot
RUN /opt/rhum/bin/pip install --no-cache-dir --no-deps --no-build-isolation .

FROM python:3.11-slim
RUN useradd --uid 10001 --no-create-home rhum && install -d -o rhum -m 700 /data
COPY --from=build /opt/rhum /opt/rhum
ENV PATH=/opt/rhum/bin:$PATH HOST=0.0.0.0 PORT=8080 METRICS_HOST=0.0.0.0
USER 10001
# Unless DATABASE_URL says otherwise, the games are in /data/rhum.db.
WORKDIR /data
VOLUME /data
EXPOSE 8080
HEALTHCHECK CMD ["python", "-c", "import http.client as h; from bot.config.settings import load_settings as s; c = h.HTTPConnection('127.0.0.1', s().port, timeout=10); c.request('GET', '/healthz'); raise SystemExit(c.getresponse().status != 200)"]
ENTRYPOINT ["rhum"]
CMD ["run"]
