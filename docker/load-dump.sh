#!/bin/sh
# load-dump.sh FOLDER DATA: loads FOLDER/neo4j.dump, unless it is the dump that was loaded last.
set -eu
digest=$(sha256sum < "$1/neo4j.dump")
if [ "$digest" != "$(cat "$2/loaded.sha256" 2>/dev/null || true)" ]; then
  neo4j-admin database load neo4j --from-path="$1" --overwrite-destination=true
  echo "$digest" > "$2/loaded.sha256"
  if id neo4j >/dev/null 2>&1; then chown -R neo4j "$2"; fi
fi
