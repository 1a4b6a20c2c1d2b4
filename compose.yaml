# Put POSTGRES_PASSWORD, in letters and digits, and the site's own settings in a .env file beside this one.
services:
  site:
    build: .
    env_file:
      # Otherwise Compose would take a $ in a key or password for a variable. This needs Compose 2.30.
      - path: .env
        format: raw
    environment:
      RAW_ENV_FILE: "true"
      DATA_DIR: /data
      DATABASE_URL: postgres://lamplighter:${POSTGRES_PASSWORD:?set it in .env}@database/lamplighter
      # Visitors can reach a port on 127.0.0.1 only through the host's proxy. With no proxy, set this to 0.
      TRUSTED_PROXIES: ${TRUSTED_PROXIES:-1}
    ports:
      - 127.0.0.1:8000:8000
    volumes:
      - site:/data
    depends_on:
      database:
        condition: service_healthy
    restart: unless-stopped
    stop_grace_period: 30s

  database:
    image: postgres:15
    environment:
      POSTGRES_USER: lamplighter
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it in .env}
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      test: pg_isready --host=127.0.0.1 --username=lamplighter
      interval: 5s
      retries: 12
    restart: unless-stopped

volumes:
  site:
  database:
