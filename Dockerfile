# docker build -t minilab .    Add --build-arg EXTRAS="--extra postgres" for PostgreSQL.
FROM python:3.11-slim AS build
RUN pip install --no-cache-dir uv
WORKDIR /source
COPY . .
ARG EXTRAS=""
RUN UV_PROJECT_ENVIRONMENT=/app uv sync --frozen --no-dev --no-editable --compile-bytecode $EXTRAS

FROM python:3.11-slim
RUN useradd --uid 10001 --home-dir /data minilab && install -d -o minilab -m 700 /data /data/lessons
COPY --from=build /app /app
ENV PATH=/app/bin:$PATH MINILAB_DATA_DIR=/data
USER minilab
WORKDIR /data
VOLUME /data
HEALTHCHECK --interval=30s --start-period=30s CMD ["minilab", "health"]
ENTRYPOINT ["minilab"]
CMD ["run"]
