#!/usr/bin/env bash
# SPDX-License-Identifier: BSL-1.0
# A compiler launcher. For a source of pnslice::compiled that the build in PNSLICE_BUILT has too, it
# takes the object from there.
set -euo pipefail
source=${*: -1} object=${*: -3:1}
unit=pnslice_compiled_sources/${source##*/}
if cmp -s "$source" "$PNSLICE_BUILT/$unit"; then
  exec cp "$PNSLICE_BUILT/CMakeFiles/pnslice_compiled.dir/$unit.o" "$object"
fi
exec "$@"
