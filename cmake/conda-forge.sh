#!/usr/bin/env bash
# SPDX-License-Identifier: BSL-1.0
# Puts conda-forge's current libraries in build-conda-forge/, where the *-conda presets look for them.
# Name packages to get only those.
set -euo pipefail
prefix=$(cd "$(dirname "$0")/.." && pwd)/build-conda-forge
[ $# -gt 0 ] || set -- libboost-devel fmt catch2 cli11 cpp-httplib

for tool in micromamba mamba conda; do
  if command -v "$tool" >/dev/null; then
    [ -d "$prefix/conda-meta" ] && action=install || action=create
    exec "$tool" "$action" --yes --quiet --prefix "$prefix" --override-channels --channel conda-forge "$@"
  fi
done
echo "This needs micromamba, mamba or conda on PATH." >&2
exit 1
