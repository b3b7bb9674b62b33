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

# fetch_sources FOLDER PACKAGE...: unpacks Debian's source packages there, from the machine's own mirrors. It needs no
# root, and changes none of apt's files.
fetch_sources() (
  local folder=$1 apt=$1.apt parts file count=0
  rm -rf "$apt"
  mkdir -p "$apt"/{sources,lists/partial,cache,unpacked}
  eval "$(apt-config shell file Dir::Etc::SourceList/f parts Dir::Etc::SourceParts/d)"
  for file in "$file" "$parts"*.list "$parts"*.sources; do
    [[ -f $file ]] || continue
    ((++count))
    sed -E '/^\s*deb-src\s/d; s/^\s*deb\s/deb-src /; s/^Types:.*/Types: deb-src/' "$file" >"$apt/sources/$count.${file##*.}"
  done
  local options=(-qq -o Dir::Etc::SourceList=/dev/null -o Dir::Etc::SourceParts="$apt/sources"
    -o Dir::State::Lists="$apt/lists" -o Dir::Cache="$apt/cache")
  cd "$apt/unpacked"
  say "fetching the sources of ${*:2}"
  # apt's hooks would tidy the system's own cache.
  printf '#clear APT::Update::%s;\n' Pre-Invoke Post-Invoke Post-Invoke-Success >"$apt/no-hooks"
  apt-get -c "$apt/no-hooks" "${options[@]}" update >&2 || say "some package lists could not be fetched; trying the others"
  apt-get "${options[@]}" --only-source source "${@:2}" >/dev/null
  find . -maxdepth 1 -type f -delete
  mv "$apt/unpacked" "$folder"
  rm -rf "$apt"
)

# for_windows: turns to the cross build, and builds its libraries.
for_windows() {
  preset=windows
  build=$build/windows
  settings+=(-DLYAPUNOV_WINDOWS_LIBRARIES="$build/libraries")
  install_packages build explorer windows
  mkdir -p "$build"
  {
    flock 9
    [[ -d $build/sources ]] || fetch_sources "$build/sources" expat fmtlib glfw3 glslang highway imgui libisal onetbb tiff
    [[ -f $build/libraries/build.ninja ]] || cmake -S "$root/cmake/windows/libraries" -B "$build/libraries" -G Ninja \
      --toolchain "$root/cmake/windows/toolchain.cmake" -DSOURCES="$build/sources" >&2
    build_in "$build/libraries" all
  } 9>"$build/lock" </dev/null
}

# build_in FOLDER 'TARGET...'
build_in() {
  local names
  read -ra names <<<"$2"
  cmake --build "$1" --target "${names[@]}" --parallel "${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc)}" |
    sed -u '/Re-checking globbed directories/d; /no work to do/d' >&2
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

# compile 'TARGET...' -DNAME=VALUE...: says nothing if it is up to date. Scripts started together take turns.
compile() {
  mkdir -p "$build"
  {
    flock 9
    configure "${@:2}"
    build_in "$build" "$1"
  } 9>"$build/lock" </dev/null
}
