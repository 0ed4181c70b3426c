# cp env.example .env, and fill it in. Then: docker compose up --detach --scale worker=4
name: bestiary

x-bestiary: &bestiary
  image: ${BESTIARY_IMAGE:-bestiary}
  restart: unless-stopped
  read_only: true
  tmpfs: [/tmp]
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  # --drain, and time to hand back what is unfinished.
  stop_grace_period: 35s
  depends_on:
    postgres:
      condition: service_healthy

x-store: &store
  BESTIARY_STORE: postgresql://bestiary@postgres/bestiary
  PGPASSWORD: ${POSTGRES_PASSWORD:?set it in .env}

services:
  postgres:
    image: postgres:15
    restart: unless-stopped
    environment:
      POSTGRES_USER: bestiary
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it in .env}
    volumes: ["postgres:/var/lib/postgresql/data"]
    networks: [store]
    healthcheck:
      # Over TCP, since the server that sets up a new database answers on the socket alone.
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, bestiary]
      interval: 5s
      retries: 12

  api:
    <<: *bestiary
    command: [serve, --listen, "0.0.0.0:8080", --workers, "0"]
    environment:
      <<: *store
      BESTIARY_TOKENS: ${BESTIARY_TOKENS:?set it in .env}
    # To serve your own profiles and suite in place of the shipped ones:
    # volumes: ["/srv/creatures:/work:ro"]
    networks: [store, front]
    mem_limit: 2g

  worker:
    <<: *bestiary
    # Every container here shares one machine, and must make way for a perf job.
    command: [worker, --workers, "1", --machine, "${BESTIARY_MACHINE:-compose}"]
    environment: *store
    networks: [store]
    mem_limit: 4g
    deploy:
      replicas: 2
    healthcheck:
      test: [CMD, bestiary, doctor]
      interval: 5m
      timeout: 30s

  proxy:
    image: caddy:2
    restart: unless-stopped
    environment:
      BESTIARY_HOST: ${BESTIARY_HOST:-localhost}
    ports: ["80:80", "443:443"]
    volumes: ["./Caddyfile:/etc/caddy/Caddyfile:ro", "certificates:/data"]
    networks: [front]
    depends_on:
      api:
        condition: service_healthy

networks:
  front:
  store:
    internal: true

volumes:
  postgres:
  certificates:
