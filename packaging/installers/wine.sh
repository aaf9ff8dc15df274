#!/usr/bin/env bash
# Manager Desk as a Windows program, under Debian 12's Wine 8.
#
#   wine.sh test [PYTEST ARGUMENTS]   run the tests
#   wine.sh installer                 build dist/Manager Desk Setup VERSION.exe, and check it
#   wine.sh python [ARGUMENTS]        the Windows Python itself
#
# The first run sets Wine up in build/wine (or in $WINE_FOLDER), with apt, micromamba and pip.
set -euo pipefail
HERE=$(dirname "$(realpath "$0")")
CHECKOUT=$(realpath "$HERE/../..")
FOLDER=$(realpath --canonicalize-missing "${WINE_FOLDER:-$CHECKOUT/build/wine}")
LIBRARIES=$FOLDER/python/Lib/site-packages

windows_path() { echo "Z:${1//\//\\}"; }

export WINEPREFIX=$FOLDER/prefix WINEDEBUG=${WINEDEBUG:--all} LC_ALL=C.UTF-8
WINEPATH="$(windows_path "$FOLDER/python");$(windows_path "$FOLDER/python/Library/bin")"
# Microsoft's own C runtime, since numpy needs parts that Wine lacks. With a debugger, a crash would hang.
WINEDLLOVERRIDES="mscms,ucrtbase,msvcp140,msvcp140_1,msvcp140_2,vcruntime140,vcruntime140_1,vcomp140=n,b"
WINEDLLOVERRIDES+=";mscoree,mshtml,winemenubuilder.exe,winedbg.exe=d"
export WINEPATH WINEDLLOVERRIDES

# Python cannot start under Wine 8 with a plain file as its output, hence the pipes.
run() { { : | wine "$@" 2>&1 >&3 | cat >&2; } 3>&1 | cat; }
python() { run "$FOLDER/python/python.exe" "$@"; }

install_tools() {
  local tool
  for tool in wine x86_64-w64-mingw32-gcc Xvfb makensis; do
    command -v $tool >/dev/null && continue
    local as_root=()
    [ "$(id -u)" = 0 ] || as_root=(sudo)
    "${as_root[@]}" apt-get update
    "${as_root[@]}" apt-get install -y --no-install-recommends \
      wine wine64 fonts-wine gcc-mingw-w64-x86-64-win32 xvfb nsis
    break
  done
}

# Python 3.12 and later call functions that Wine 8 lacks.
install_python() {
  command -v micromamba >/dev/null || { echo "Install micromamba, which fetches the Windows Python." >&2; exit 1; }
  rm -rf "$FOLDER/python"
  micromamba create --quiet --yes --root-prefix "$FOLDER/mamba" --prefix "$FOLDER/python" \
    --platform win-64 --channel conda-forge python=3.11 >/dev/null
  rm -rf "$FOLDER"/mamba "$FOLDER"/python/{lib,bin} "$LIBRARIES"  # it laid pip out as for Linux
  local pip=(python3 -m pip install --quiet --no-warn-conflicts --no-compile --target "$LIBRARIES")
  python3 "$HERE/wine/requirements.py" "$CHECKOUT/pyproject.toml" > "$FOLDER/requirements.txt"
  python3 -m pip wheel --quiet --no-deps --wheel-dir "$FOLDER/wheels" ofxparse  # it is published as source
  "${pip[@]}" --platform win_amd64 --python-version 3.11 --only-binary=:all: \
    --find-links "$FOLDER/wheels" --requirement "$FOLDER/requirements.txt"
  "${pip[@]}" --no-deps --editable "$CHECKOUT"
  rm -f "$LIBRARIES"/*manager_desk*.pth
  windows_path "$CHECKOUT" > "$LIBRARIES/manager_desk.pth"
}

# What Wine 8 lacks goes into its own system folder, so that no build bundles it.
make_windows() {
  local system=$WINEPREFIX/drive_c/windows/system32 link
  { wineboot --init; wine winecfg -v win10; wineserver --wait; } </dev/null >/dev/null 2>&1
  for link in "$WINEPREFIX"/drive_c/users/*/*; do  # Documents and the like lead to the real home folder
    if [ -L "$link" ]; then rm "$link"; mkdir "$link"; fi
  done
  library() { rm -f "$system/$1.dll"; x86_64-w64-mingw32-gcc -w -shared -o "$system/$1.dll" -x c -; }
  stubs() { sed 's/.*/__declspec(dllexport) long long &() { return 0; }/'; }
  cp --remove-destination "$FOLDER/python/ucrtbase.dll" "$system"
  library bcryptprimitives < "$HERE/wine/bcryptprimitives.c"
  library uisettings < "$HERE/wine/uisettings.c"
  # Qt links to Windows' rare text codecs and its colour profiles. The product uses neither.
  { echo ucnv_open; grep -aoiE '\bucnv_\w+' "$LIBRARIES/PySide6/Qt6Core.dll" || true; } | sort -u | stubs | library icuuc
  printf '%s\n' OpenColorProfileW CloseColorProfile GetColorProfileFromHandle WcsCreateIccProfile | stubs | library mscms
  wine reg add 'HKLM\Software\Microsoft\WindowsRuntime\ActivatableClassId\Windows.UI.ViewManagement.UISettings' \
    /v DllPath /d 'C:\windows\system32\uisettings.dll' /f </dev/null >/dev/null
}

set_up() {
  local wanted
  wanted="$CHECKOUT $(grep -B999 '^\[build-system' "$CHECKOUT/pyproject.toml" | sha256sum)"
  install_tools
  if [ "$(cat "$FOLDER/built-from" 2>/dev/null)" != "$wanted" ]; then
    mkdir -p "$FOLDER"
    install_python
    make_windows
    echo "$wanted" > "$FOLDER/built-from"
    wineserver --wait
  fi
}

# A screen of our own, and a Wine that outlives each program and so holds none of their pipes open.
start() {
  local number
  exec {number}< <(exec Xvfb -displayfd 1 -screen 0 1600x1000x24 2>/dev/null)
  SCREEN_PROCESS=$!
  trap 'wineserver --kill || true; kill $SCREEN_PROCESS' EXIT
  read -r -u $number DISPLAY
  export DISPLAY=:$DISPLAY
  { wineserver --persistent; wine cmd /c exit; } </dev/null >/dev/null 2>&1 || true
}

make_installer() {
  local version
  version=$(sed -n 's/^version = "\(.*\)"/\1/p' pyproject.toml)
  python packaging/installers/build_application.py
  makensis -V2 -DSIXTY_FOUR_BITS -DVERSION="$version" "$HERE/installer.nsi"
  python packaging/installers/check_installer.py "dist/Manager Desk Setup $version.exe"
}

case ${1:-} in
  test | installer | python) set_up; start; cd "$CHECKOUT" ;;
  *) sed -n '2,8s/^# \?//p' "$0" >&2; exit 2 ;;
esac
case $1 in
  test) python -m pytest -n auto "${@:2}" ;;
  installer) make_installer ;;
  python) python "${@:2}" ;;
esac
