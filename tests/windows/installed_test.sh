#!/usr/bin/env bash
# installed_test.sh CHECK BUILD_FOLDER: installs the Windows build in a folder with a wide name, and checks it.
set -euo pipefail

scratch=$(mktemp -d)
trap 'kill "${explorer:-}" 2>/dev/null || true; rm -rf "$scratch"' EXIT
installed="$scratch/Café 图"
cmake --install "$2" --prefix "$installed" >/dev/null
cd "$scratch"
export XDG_STATE_HOME="Z:$scratch/état" XDG_CACHE_HOME=$scratch/cache
small=(--size 48x32 --iterations 100 --range -5:1)

lyapunov() { wine "$installed/lyapunov.exe" "$@"; }
fail() { echo "failed: $*" >&2 && exit 1; }

eventually() {
  local end=$((SECONDS + 120))
  until "$@"; do
    ((SECONDS < end)) || fail "$*"
    sleep 0.2
  done
}

# Wine has libraries, such as OpenCL.dll, that Windows may lack, so running the programs would not show this.
check_imports() {
  local file system='^(advapi32|gdi32|imm32|kernel32|msvcrt|ole32|opengl32|psapi|shell32|user32)\.dll$'
  for file in lyapunov.exe lyapunov-explorer.exe lyapunov-glslang.dll; do
    x86_64-w64-mingw32-objdump --private-headers "$installed/$file" | sed -n 's/^\s*DLL Name: //p' >imports
    grep -qi kernel32 imports || fail "no imports were read from $file"
    ! grep -viE "$system" imports || fail "$file needs a library that is not part of Windows"
  done
}

check_no_loaders() {
  export WINEDLLOVERRIDES="${WINEDLLOVERRIDES:-};opencl,vulkan-1="
  lyapunov devices | tee devices
  grep -q '^opencl .*no OpenCL loader is installed.*graphics driver' devices
  grep -q '^vulkan .*no Vulkan loader is installed.*graphics driver' devices
  lyapunov render "${small[@]}" -o picture.png
  pngcheck picture.png
}

check_shader_compiler() {
  local render=(render "${small[@]}" --formula 'r*sin(x)' --a 1.2:2 --b 1.2:2 --backend vulkan)
  lyapunov "${render[@]}" -o picture.png
  rm "$installed/lyapunov-glslang.dll"
  ! lyapunov "${render[@]}" -o picture.png 2>error || fail "a formula was drawn with no compiler"
  grep 'needs the shader compiler.*lyapunov-glslang.dll' error
}

titled() { window=$(xdotool search --onlyvisible --name "^$1 on .*Lyapunov"); }

start_explorer() {
  wine "$installed/lyapunov-explorer.exe" --size 480x320 --backend cpu "${@:2}" 2>&1 &
  explorer=$!
  eventually titled "$1"
}

# A key that comes before Wine has given the window the focus is lost.
quits() {
  xdotool windowfocus "$window" key ctrl+q 2>/dev/null
  ! kill -0 "$explorer" 2>/dev/null
}

check_window() {
  lyapunov render "${small[@]}" --pattern BBAB -o '水母 é.png'
  start_explorer BBAB '水母 é.png'
  eventually quits
  wait "$explorer"
  grep BBAB état/lyapunov/last-view.toml
  WINEDEBUG=-all,+loaddll start_explorer BBAB >libraries
  eventually quits
  wait "$explorer"
  grep -qi 'Loaded .*xinput1_4' libraries
  ! grep -i 'Unloaded .*xinput1_4' libraries || fail "a library was unloaded under its own thread"
}

"check_$1"
