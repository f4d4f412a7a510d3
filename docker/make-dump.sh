#!/bin/sh
# make-dump.sh GIVEN FOLDER: puts the given dump, or else the starter network's, at FOLDER/neo4j.dump.
set -eu
if [ -d "$1" ]; then
  echo "NDSM_DUMP must name a file that exists." >&2
  exit 2
elif [ -s "$1" ]; then
  cp "$1" "$2/neo4j.dump"
  rm -f "$2/starter.json"
else
  starter=$(ndsm info --json)
  if [ "$starter" != "$(cat "$2/starter.json" 2>/dev/null || true)" ]; then
    ndsm export "$2/neo4j.dump" --replace
    printf %s "$starter" > "$2/starter.json"
  fi
fi
