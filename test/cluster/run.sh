#!/usr/bin/env bash
# Runs the cluster tests in a network namespace that has only loopback, because Crossplane's programs listen on every
# interface. The arguments go to jest.
set -euo pipefail
cd "$(dirname "$0")/../.."
PATH=$PWD/node_modules/.bin:$PATH:/usr/sbin:/sbin

if ! unshare --map-root-user --net ip link set lo up; then
  echo 'The cluster tests need Linux with user namespaces, and the programs unshare (util-linux) and ip (iproute2).' >&2
  exit 1
fi
tsx test/cluster/install.ts
exec unshare --map-root-user --net sh -c 'ip link set lo up && exec "$@"' - \
  jest --ci --config=test/cluster/jest.config.js "$@"
