# shellcheck shell=bash
# What the scripts share. Everything here prints to stderr, since stdout is the program's.
set -euo pipefail

root=$(dirname "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")")
build=${LYAPUNOV_BUILD:-$root/build}
preset=unity
stale=false

say() { echo "lyapunov: $*" >&2; }

# install_packages GROUP...: installs those of the groups' packages that are missing.
install_packages() {
  command -v dpkg-query >/dev/null || return 0 # Elsewhere CMake names what it lacks.
  local group names wanted=() missing=() installed name architecture
  architecture=$(dpkg --print-architecture)
  while read -r group names; do
    [[ " $* " != *" ${group%":$architecture"} "* ]] || read -ra wanted <<<"${wanted[*]} $names"
  done <"$root/scripts/packages.txt"
  installed=$(dpkg-query --show --showformat '${db:Status-Status}:${Package} ' "${wanted[@]}" 2>/dev/null || true)
  for name in "${wanted[@]}"; do
    [[ " $installed" == *" installed:$name "* ]] || missing+=("$name")
  done
  ((${#missing[@]} > 0)) || return 0

  local as_root=()
  if ((EUID != 0)); then
    if ! command -v sudo >/dev/null; then
      say "packages are missing and there is no sudo; as root, run: apt-get install ${missing[*]}"
      exit 1
    fi
    as_root=(sudo)
  fi
  say "installing ${missing[*]}"
  "${as_root[@]}" apt-get update -qq >&2 || say "some package lists could not be updated; trying those at hand"
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -qq -o DPkg::Lock::Timeout=120 --no-install-recommends --no-remove "${missing[@]}" </dev/null >&2
  stale=true # A part that was left out for want of a package can now be built.
}

# configure -DNAME=VALUE...: runs CMake if the build folder is new, stale or set otherwise.
configure() {
  local setting name settings=("$@")
  [[ $preset != unity ]] || settings+=(-DCMAKE_BUILD_TYPE=Release)
  if [[ ! -f $build/CMakeCache.txt ]]; then
    cmake -S "$root" -B "$build" --preset "$preset" -DLYAPUNOV_TESTS=OFF "${settings[@]}" >&2
    return
  fi
  for setting in "${settings[@]}"; do
    name=${setting%%=*}
    grep -q "^${name#-D}:[A-Z]*=${setting#*=}$" "$build/CMakeCache.txt" || stale=true
  done
  if $stale; then cmake -S "$root" -B "$build" "${settings[@]}" >&2; fi
}

# compile TARGET -DNAME=VALUE...: says nothing if it is up to date. Scripts started together take turns.
compile() {
  mkdir -p "$build"
  {
    flock 9
    configure "${@:2}"
    cmake --build "$build" --target "$1" --parallel "${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc)}" |
      sed -u '/Re-checking globbed directories/d; /no work to do/d' >&2
  } 9>"$build/lock" </dev/null
}
