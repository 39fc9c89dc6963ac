# SPDX-License-Identifier: BSL-1.0
# shellcheck shell=bash
# Sourced by the set-up scripts. `require NAME...` installs what is missing on Debian and Ubuntu,
# and names it on other systems.

has_header() {
  # Unquoted, as it may hold several flags.
  # shellcheck disable=SC2086
  echo "#include <$1>" | "${CXX:-c++}" -std=c++20 ${CXXFLAGS:-} -E -x c++ - >/dev/null 2>&1
}

is_present() {
  case $1 in
    g++) has_header concepts ;;
    libboost-dev) has_header boost/version.hpp ;;
    libfmt-dev) has_header fmt/core.h ;;
    libcli11-dev) has_header CLI/Version.hpp ;;
    catch2) has_header catch2/catch.hpp || has_header catch2/catch_version.hpp ;;
    libbenchmark-dev) has_header benchmark/benchmark.h ;;
    libclang-rt-dev) compgen -G "$(clang++ -print-runtime-dir 2>/dev/null)/*asan*" >/dev/null ;;
    libcpp-httplib-dev) has_header httplib.h ;;
    pkgconf) command -v pkg-config >/dev/null ;;
    chromium-driver) command -v chromedriver >/dev/null ;;
    ninja-build) command -v ninja >/dev/null ;;
    lld) command -v ld.lld >/dev/null ;;
    graphviz) command -v dot >/dev/null ;;
    xz-utils) command -v xz >/dev/null ;;
    *) command -v "$1" >/dev/null ;;
  esac
}

require() {
  local name missing=() as_root=()
  for name in "$@"; do
    is_present "$name" || missing+=("$name")
  done
  [ ${#missing[@]} -gt 0 ] || return 0

  if ! command -v apt-get >/dev/null; then
    echo "Please install your system's equivalent of these Debian packages: ${missing[*]}" >&2
    return 1
  fi
  if [ "$(id -u)" != 0 ]; then
    if ! command -v sudo >/dev/null; then
      echo "Please run as root: apt-get install ${missing[*]}" >&2
      return 1
    fi
    as_root=(sudo)
  fi
  echo "Installing: ${missing[*]}" >&2
  "${as_root[@]}" apt-get update -qq >&2
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2
}

require_build_tools() {
  require g++ cmake make libboost-dev libfmt-dev libcli11-dev "$@"
  require libcpp-httplib-dev pkgconf || echo "Without those, pn_web is left out." >&2
  if [ -z "${CMAKE_GENERATOR:-}" ] && command -v ninja >/dev/null; then
    export CMAKE_GENERATOR=Ninja # It only applies to new build folders.
  fi
}

cores() {
  getconf _NPROCESSORS_ONLN
}
