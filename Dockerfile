FROM python:3.11-slim-bookworm

# For `backup` and `restore`. It must be no older than the server in compose.yaml.
RUN apt-get update && apt-get install -y --no-install-recommends postgresql-client && rm -rf /var/lib/apt/lists/*
RUN useradd --system lamplighter && install -d -o lamplighter -m 700 /data

WORKDIR /src
COPY . .
RUN pip install --no-cache-dir --constraint requirements-dev.txt ".[postgres]"

USER lamplighter
WORKDIR /data
ENV DATA_DIR=/data
# Without a fixed threshold glibc raises it, and each thread then keeps the most memory that it has ever held.
ENV MALLOC_MMAP_THRESHOLD_=131072
VOLUME /data
EXPOSE 8000
HEALTHCHECK --start-period=60s --timeout=10s CMD ["python", "-c", "import urllib.request; urllib.request.urlopen('http://127.0.0.1:8000/healthz')"]
CMD ["lamplighter", "serve", "--bind", "0.0.0.0:8000", "--upkeep"]
