# ./dev windows: cross-builds for Windows with MinGW, and tests under wine.
# shellcheck shell=bash

windows_packages=(g++-mingw-w64-x86-64-posix cmake ninja-build pkg-config make patch gcc tcl libutfcpp-dev
    fonts-dejavu-core)
windows_cache=${XDG_CACHE_HOME:-${HOME:-.}/.cache}/simrob/windows
export SIMROB_WINDOWS_PREFIX=$windows_cache/prefix

# build_windows_libraries [NAME...]: all by default. Each is built once, and kept outside the checkout.
build_windows_libraries() {
    install_missing "${windows_packages[@]}"
    cmake -S tools/windows -B "$windows_cache/build" -G Ninja --log-level=WARNING >&2
    CMAKE_BUILD_PARALLEL_LEVEL=$jobs cmake --build "$windows_cache/build" --parallel 1 --target "${@:-all}" >&2
}

# test_windows_zip [UNITTEST OPTION...]: the Linux build is there for files to pass between the two.
test_windows_zip() {
    install_missing wine wine64 xvfb xauth python3-pil python3-numpy
    install_from_conda "$windows_cache/python" python.exe --platform win-64 python=3.11 numpy
    build_windows_zip
    build_program
    SIMROB_BUILD_DIR=$PWD/build SIMROB_WINDOWS_PYTHON=$windows_cache/python/python.exe WINEPREFIX=$windows_cache/wine \
        xvfb-run --auto-servernum --server-args="-screen 0 1280x720x24 -nolisten tcp" \
        /usr/bin/python3 -B -m unittest discover -s tests/windows "$@"
}

build_windows_zip() {
    build_windows_libraries
    configure build/windows --toolchain "$PWD/tools/windows/toolchain.cmake"
    compile build/windows all
    cpack --config build/windows/CPackConfig.cmake -B build
}
