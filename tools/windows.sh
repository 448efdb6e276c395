# ./dev windows and ./dev test-windows: cross-builds for Windows with MinGW, and tests under wine.
# shellcheck shell=bash

mingw_packages=(g++-mingw-w64-x86-64-posix cmake ninja-build)
windows_packages=(pkg-config make patch gcc tcl libutfcpp-dev fonts-dejavu-core)
windows_cache=${XDG_CACHE_HOME:-${HOME:-.}/.cache}/simrob/windows
export SIMROB_WINDOWS_PREFIX=$windows_cache/prefix

# install_windows_python VERSION: for its headers, and for tests
install_windows_python() {
    install_from_conda "$SIMROB_WINDOWS_PREFIX/python/${1/./}" python.exe --platform win-64 "python=$1"
    rm -rf "$SIMROB_WINDOWS_PREFIX/python/${1/./}/lib"  # wine could take it for Lib
}

# Each is built once, and kept outside the checkout.
build_windows_libraries() {
    local version
    install_missing "${mingw_packages[@]}" "${windows_packages[@]}"
    for version in 3.10 3.11 3.12 3.13 3.14; do
        install_windows_python "$version"
    done
    cmake -S tools/windows -B "$windows_cache/build" -G Ninja --log-level=WARNING >&2
    CMAKE_BUILD_PARALLEL_LEVEL=$jobs cmake --build "$windows_cache/build" --parallel 1 >&2
}

# build_windows_zip [CMAKE OPTION...]
build_windows_zip() {
    build_manual build/windows
    build_windows_libraries
    configure build/windows --toolchain "$PWD/tools/windows/toolchain.cmake" -DSIMROB_PYTHON=ON "$@"
    compile build/windows all
    cpack --config build/windows/CPackConfig.cmake -B build
}

# with_wine PYTHON_FOLDER COMMAND...: the wine that it starts has settings of its own, and ends with the command.
with_wine() (
    export WINEPREFIX=$windows_cache/wine WINEDEBUG=-all LC_ALL=C.UTF-8 SIMROB_PYTHON=Z:$1/python.exe
    export WINEPATH="Z:$1/Library/bin;Z:$PWD/build/windows/bin;Z:$PWD/build/windows/tests"
    export WINEDLLOVERRIDES='ucrtbase=n,b;mscoree,mshtml='  # NumPy needs conda's own C library
    mkdir -p "$WINEPREFIX"
    # Started by a test, wine's own services would hold that test's pipes open.
    wineserver --persistent 2>/dev/null  # it would list all its objects when a serial port goes
    trap 'wineserver --kill' EXIT
    wineboot >/dev/null 2>&1
    "${@:2}" 2>&1 | cat  # under wine, Python cannot print into a file that Linux has opened
)

configure_windows_platform() {
    install_missing "${mingw_packages[@]}" libboost-dev libfmt-dev googletest
    cmake -S tests/platform/alone -B build/windows-platform -G Ninja --log-level=WARNING \
        --toolchain "$PWD/tools/windows/toolchain.cmake" >&2
}

# tidy_windows_platform RUN_CLANG_TIDY: its API passes handles as numbers, and portable headers serve Linux too.
tidy_windows_platform() {
    local checks=-performance-no-int-to-ptr,-bugprone-multi-level-implicit-pointer-conversion
    checks+=,-performance-trivially-destructible,-performance-unnecessary-value-param
    configure_windows_platform
    "$1" -p build/windows-platform -quiet -j "$jobs" -checks="$checks" -removed-arg=-fno-ipa-ra \
        -extra-arg=--target=x86_64-w64-mingw32 -extra-arg=-Qunused-arguments -extra-arg=-Wno-error \
        '/(platform|simrob-worker)\.dir/'
}

test_windows_platform() {
    install_missing "${mingw_packages[@]}" wine wine64
    install_windows_python 3.11
    configure_windows_platform
    compile build/windows-platform all
    with_wine "$SIMROB_WINDOWS_PREFIX/python/311" wine build/windows-platform/bin/platform_tests.exe
}

# test_windows [platform | CTEST OPTION...]: the Linux build is there for files to pass between the two.
test_windows() {
    if [[ ${1:-} == platform ]]; then
        test_windows_platform
        return
    fi
    install_missing wine wine64 xvfb xauth python3-pil python3-numpy clang lld
    install_from_conda "$windows_cache/python" python.exe --platform win-64 python=3.11 numpy pillow
    build_windows_zip -DSIMROB_TESTS=ON
    build_program
    with_wine "$windows_cache/python" \
        ctest --test-dir build/windows --parallel "$jobs" --output-on-failure --no-tests=error "$@"
}
