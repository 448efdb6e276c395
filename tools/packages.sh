# What ./dev installs, and how. The names are the same on Debian 12 and 13.
# shellcheck shell=bash disable=SC2034

core_packages=(g++ cmake ninja-build pkg-config libode-dev libembree-dev libassimp-dev libsdformat-dev libboost-dev
    libboost-filesystem-dev libeigen3-dev libyaml-cpp-dev nlohmann-json3-dev libcli11-dev libfmt-dev libstb-dev
    liburdfdom-dev libconsole-bridge-dev libtinyxml2-dev libsqlite3-dev libarchive-dev libpagmo-dev
    libkainjow-mustache-dev librecast-dev libtbb-dev libicu-dev libseccomp-dev bubblewrap zlib1g-dev
    libapriltag-dev libexif-dev libzstd-dev liblz4-dev cyclonedds-dev libraptor2-dev)
python_packages=(python3-dev pybind11-dev python3-numpy)
viewer_packages=(libogre-1.12-dev libsdl2-dev libimgui-dev libx11-dev libgl1-mesa-dri fonts-dejavu-core)
viewer_test_packages=(xvfb xauth xdotool ffmpeg)
manual_packages=(python3-sphinx python3-myst-parser python3-sphinx-rtd-theme)
deb_packages=(dpkg-dev file)
test_packages=(libgtest-dev libgmock-dev librapidcheck-dev python3 python3-numpy python3-pil
    python3-jsonschema python3-yaml locales make)
device_test_packages=(libfastrtps-dev libfastcdr-dev iproute2 python3-gpiozero python3-colorzero python3-pkg-resources)
firmware_packages=(gcc-avr avr-libc arduino-core-avr libsimavr-dev libelf-dev)
slurm_packages=(slurmctld slurmd slurm-client munge iproute2)
lint_packages=(git clang-format flake8 mypy python3-typeshed)

is_installed() {
    [[ $(dpkg-query -W -f='${db:Status-Status}' "$1" 2>/dev/null) == installed* ]]
}

# install_missing PACKAGE...
install_missing() {
    if ! command -v apt-get >/dev/null; then
        echo "This system has no apt-get, so install its equivalents of these yourself: $*" >&2
        return
    fi
    local missing=() as_root=() package
    for package in "$@"; do
        is_installed "$package" || missing+=("$package")
    done
    ((${#missing[@]} > 0)) || return 0
    echo "Installing: ${missing[*]}" >&2
    if (($(id -u) != 0)); then
        command -v sudo >/dev/null || { echo "There is no sudo. As root, run: apt-get install ${missing[*]}" >&2; exit 4; }
        as_root=(sudo)
    fi
    "${as_root[@]}" apt-get update -qq >&2 || echo "Could not refresh every package list; trying those at hand." >&2
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2
}

# Prints "-22", or nothing on a system that has only its default LLVM. clang-tidy 22 skips system headers, and so is
# four times as fast as earlier ones. Debian 12's default Clang is too old for our C++.
llvm_suffix() {
    if command -v clang-tidy-22 >/dev/null || apt-cache show clang-tidy-22 >/dev/null 2>&1; then echo -22; fi
}

# install_from_conda FOLDER FILE PACKAGE...: does nothing if FOLDER has FILE
install_from_conda() {
    [[ ! -e $1/$2 ]] || return 0
    if ! command -v micromamba >/dev/null; then
        echo "This needs micromamba to install ${*:3}. Install that, or with any conda tool run:" >&2
        echo "    conda create -p $1 -c conda-forge ${*:3}" >&2
        exit 4
    fi
    micromamba create --yes --quiet --prefix "$1" --channel conda-forge "${@:3}" >&2
}

system_python_version() {
    /usr/bin/python3 -c 'import sys; print(*sys.version_info[:2], sep=".")'
}

# Debian has no Gymnasium. This Python is of the system's version, so that it loads the package in build/python.
gymnasium_python=$PWD/build/gymnasium/bin/python

install_gymnasium() {
    install_missing python3
    install_from_conda "$PWD/build/gymnasium" bin/mypy gymnasium mypy pillow "python=$(system_python_version)"
}

gltf_validator=$PWD/build/gltf-validator/node_modules

install_gltf_validator() {
    command -v npm >/dev/null || install_missing nodejs npm
    [[ ! -e $gltf_validator/gltf-validator/package.json ]] || return 0
    npm install --prefix "${gltf_validator%/*}" --ignore-scripts --no-audit --no-fund gltf-validator@2.0.0-dev.3.10 >&2
}

# Its standard library includes the least, and so shows the includes that we lack.
newest_gcc=$PWD/build/gcc-16/bin/$(uname -m)-conda-linux-gnu-g++

install_newest_gcc() {
    install_from_conda "$PWD/build/gcc-16" "bin/${newest_gcc##*/}" "gxx=16"
}
