x-fieldlex: &fieldlex
  build: .
  restart: unless-stopped
  environment:
    DATABASE_URL: postgres://fieldlex:${POSTGRES_PASSWORD:?put POSTGRES_PASSWORD in .env}@postgres/fieldlex
    REDIS_URL: redis://redis/0
    SECRET_KEY: ${SECRET_KEY:?put SECRET_KEY in .env}
    FIELDLEX_URL: ${FIELDLEX_URL:-http://localhost:8000}
  volumes:
    - data:/data

services:
  web:
    <<: *fieldlex
    command: fieldlex serve --host 0.0.0.0 --port 8000
    ports:
      - 127.0.0.1:8000:8000
    depends_on:
      postgres:
        condition: service_healthy
      redis:
        condition: service_started

  worker:
    <<: *fieldlex
    command: fieldlex worker
    depends_on:
      - web

  postgres:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: fieldlex
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?put POSTGRES_PASSWORD in .env}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      test: pg_isready --host 127.0.0.1 --username fieldlex
      interval: 3s
      retries: 20

  redis:
    image: redis:7
    restart: unless-stopped

volumes:
  data:
  postgres:
