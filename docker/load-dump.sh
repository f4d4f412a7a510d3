#!/bin/sh
# load-dump.sh FOLDER DATA: loads FOLDER/neo4j.dump and sets the password to $PASSWORD, unless both are as they were.
set -eu
data=$2
# auth.ini holds a random salt.
digest() { { cat "$1/neo4j.dump" "$data/dbms/auth.ini" 2>/dev/null || true; printf %s "$PASSWORD"; } | sha256sum; }
if [ "$(digest "$1")" != "$(cat "$data/loaded.sha256" 2>/dev/null || true)" ]; then
  # Neo4j reads the initial password only when it makes its system database.
  rm -rf "$data/databases/system" "$data/transactions/system" "$data/dbms/auth.ini"
  neo4j-admin dbms set-initial-password -- "$PASSWORD"
  neo4j-admin database load neo4j --from-path="$1" --overwrite-destination=true
  digest "$1" > "$data/loaded.sha256"
  if id neo4j >/dev/null 2>&1; then chown -R neo4j "$data"; fi
fi
