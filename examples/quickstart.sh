#!/usr/bin/env bash
# SPDX-License-Identifier: BSL-1.0
# Installs what is missing, builds a slicer and runs it: on the bundled net, or with the given
# arguments of pn_slicer, as in `examples/quickstart.sh my_net.pnml p1,p2`.
# With --web first, it does so for pn_web.
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)
source "$root/cmake/prerequisites.sh"

require_build_tools
cmake -S "$root" -B "$root/build" -DPNSLICE_BUILD_PROGRAMS=ON >&2
if [ "${1:-}" = --web ]; then
  cmake --build "$root/build" --target pn_web --parallel "$(cores)" >&2
  exec "$root/build/bin/pn_web" "${@:2}"
fi
# Only a formula or a list of properties needs the checker, which takes longer to build than all else.
program=pn_slice_only
[[ ${2:-} =~ [\<\>=\(\ ]|DEADLOCK|--formula ]] && program=pn_slicer
previous=
for argument in "${@:3}"; do
  case $argument in -* | alg:*) ;; *) [[ $previous =~ ^--(output|format|why|sequence|net|algorithm|set|timeout|memory)$ ]] || program=pn_slicer ;; esac
  previous=$argument
done
cmake --build "$root/build" --target $program --parallel "$(cores)" >&2

if [ $# -eq 0 ]; then
  set -- "$root/examples/nets/pn_example.pnml" P6,P9 --output "$root/build/output"
  trap 'echo "The slices are in $root/build/output."' EXIT
fi
"$root/build/bin/$program" "$@"
