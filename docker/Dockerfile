FROM python:3.12-slim
WORKDIR /app
COPY pyproject.toml README.md LICENSE ./
COPY loader loader
COPY queries queries
COPY ndsm ndsm
COPY docker docker
RUN pip install --no-cache-dir ".[explore]" \
    && useradd --create-home ndsm \
    && install -d -o ndsm /cache /dumps
USER ndsm
WORKDIR /home/ndsm
ENV NDSM_HOME=/cache
