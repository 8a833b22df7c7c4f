#!/usr/bin/env bash
# Runs gofmt and go vet over every Go module under test/cluster.
set -euo pipefail
cd "$(dirname "$0")"

unformatted=$(gofmt -l .)
if [ -n "$unformatted" ]; then
  printf 'gofmt would change:\n%s\n' "$unformatted" >&2
  exit 1
fi

# The modules under programs/ only pin other projects' programs.
find . -name go.mod -not -path './programs/*' | while read -r module; do
  echo "go vet $(dirname "$module")"
  # The same settings as the harness builds with, so that they share compiled packages.
  CGO_ENABLED=0 GOTOOLCHAIN=auto go -C "$(dirname "$module")" vet ./...
done
