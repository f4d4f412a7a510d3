# Neo4j with a network in it, and the explorer beside it. See docs/sharing.md.
#
#   NEO4J_PASSWORD=... docker compose up                          the starter network
#   NEO4J_PASSWORD=... NDSM_DUMP=./wiki.dump docker compose up    a dump from `ndsm export`

x-ndsm: &ndsm
  build:
    context: .
    dockerfile: docker/Dockerfile

x-password: &password ${NEO4J_PASSWORD:?Set NEO4J_PASSWORD to a password of 8 characters or more}

x-neo4j: &neo4j
  image: neo4j:5.26-community

services:
  dump:
    <<: *ndsm
    command: [sh, /app/docker/make-dump.sh, /given.dump, /dumps]
    volumes:
      - ${NDSM_DUMP:-/dev/null}:/given.dump:ro
      - dumps:/dumps
      - cache:/cache

  load:
    <<: *neo4j
    entrypoint: [sh, /load-dump.sh, /dumps, /data]
    environment:
      PASSWORD: *password
    volumes:
      - ./docker/load-dump.sh:/load-dump.sh:ro
      - dumps:/dumps:ro
      - data:/data
    depends_on:
      dump:
        condition: service_completed_successfully

  neo4j:
    <<: *neo4j
    environment:
      # `load` sets the password. The image's NEO4J_AUTH refuses a slash, and is read only at the first start.
      PASSWORD: *password
      NEO4J_server_databases_default__to__read__only: "true"
      NEO4J_dbms_usage__report_enabled: "false"
      NEO4J_client_allow__telemetry: "false"
      NEO4J_dbms_security_allow__csv__import__from__file__urls: "false"
    ports:
      - 127.0.0.1:7474:7474
      - 127.0.0.1:7687:7687
    volumes:
      - data:/data
    healthcheck:
      test: [CMD-SHELL, 'NEO4J_USERNAME=neo4j NEO4J_PASSWORD="$$PASSWORD" cypher-shell "MATCH (n:Network) RETURN n.format"']
      interval: 10s
      timeout: 20s
      retries: 12
    depends_on:
      load:
        condition: service_completed_successfully

  explorer:
    <<: *ndsm
    command: [ndsm, explore, --host, 0.0.0.0, --port, "8050", --no-open]
    environment:
      NDSM_NETWORK: bolt://neo4j:7687
      NEO4J_PASSWORD: *password
    ports:
      - 127.0.0.1:8050:8050
    volumes:
      - cache:/cache
    healthcheck:
      test: [CMD, python, -c, "import urllib.request; urllib.request.urlopen('http://127.0.0.1:8050/')"]
      interval: 10s
      timeout: 10s
      retries: 12
    depends_on:
      neo4j:
        condition: service_healthy

volumes:
  cache:
  data:
  dumps:
