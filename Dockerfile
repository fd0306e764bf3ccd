# A tower, with its saves in the volume /data. docs/hosting.md says how to run it.
FROM python:3.12-slim
COPY . /source
RUN pip install --no-cache-dir --constraint /source/constraints.txt "/source[ssh]"
RUN useradd --system --uid 10001 walkup && install -d -o walkup -m 700 /data
USER walkup
# `walkup admin` finds the tower by the same variable.
ENV WALKUP_HOME=/data
VOLUME /data
EXPOSE 8730 8722
HEALTHCHECK --start-period=20s CMD ["python", "-c", "import urllib.request; urllib.request.urlopen('http://127.0.0.1:8730/healthz', timeout=5)"]
ENTRYPOINT ["walkup", "serve", "--host", "0.0.0.0", "--port", "8730"]
