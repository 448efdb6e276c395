# `./dev sanitize` and `./dev fuzz`. Each set of sanitizers has a build folder of its own.
# shellcheck shell=bash

# run_sanitized FOLDER SANITIZERS TARGET [CTEST OPTION...]
run_sanitized() {
    local reports=$PWD/$1/reports status=0
    configure_tests "$1" -DSIMROB_SANITIZE=ON -DSIMROB_SANITIZERS="$2" -DSIMROB_VIEWER=OFF -DSIMROB_PYTHON=OFF
    compile "$1" "$3"
    rm -rf "$reports"
    mkdir "$reports"
    # A test may expect a process to fail, or never look at its end. So reports go to files, and any file fails the run.
    # UBSan writes to standard error whatever it is told; its status is one that no test expects.
    local options="exitcode=66:log_path='$reports/report'"
    ASAN_OPTIONS=$options:${ASAN_OPTIONS:-} UBSAN_OPTIONS=$options:print_stacktrace=1:${UBSAN_OPTIONS:-} \
        TSAN_OPTIONS=$options:${TSAN_OPTIONS:-} run_tests "$1" "${@:3}" || status=$?
    # But some tests make the mesh importer's process run out of memory or stack, and ASan reports that too.
    if grep --recursive --files-with-matches --null --perl-regexp \
        'SUMMARY: (?!AddressSanitizer: (out-of-memory|stack-overflow))' "$reports" | xargs -0 --no-run-if-empty cat >&2; then
        echo "The sanitizers' reports are in $reports." >&2
        return 1
    fi
    return "$status"
}

# sanitize [core|tools|threads] [CTEST OPTION...]
sanitize() {
    local scope=core too_slow
    if [[ $# -gt 0 && $1 != -* ]]; then
        scope=$1
        shift
    fi
    too_slow=$(paste -sd'|' tests/too_slow_to_sanitize.txt)
    case $scope in
        core)
            run_sanitized build-sanitize address,undefined core_tests --label-regex 'core|parts|platform' \
                --exclude-regex "$too_slow" "$@"
            ;;
        tools) run_sanitized build-sanitize address,undefined tools_tests --label-regex 'tools|cli' "$@" ;;
        threads)
            run_sanitized build-tsan thread thread_tests \
                --tests-regex 'Thread|CommandLine\.(drive|grade|optimize|train)' "$@"
            ;;
        *)
            echo "There is no '$scope' to sanitize; give core, tools or threads." >&2
            exit 2
            ;;
    esac
}

# fuzz_one TARGET SECONDS: its corpus grows from run to run
fuzz_one() {
    local folder=build-fuzz/targets/$1
    mkdir -p "$folder/corpus"
    if SIMROB_FUZZ_TARGET=$1 SIMROB_FUZZ_CORPUS=$folder/corpus UBSAN_OPTIONS=print_stacktrace=1 \
        build-fuzz/tests/fuzz/fuzzer -max_total_time="$2" -timeout=20 -print_funcs=0 -malloc_limit_mb=512 \
        -artifact_prefix="$folder/" "$folder/corpus" >"$folder/log" 2>&1 &&
        { [[ $1 != wire ]] || PYTHONPATH=sdk/python timeout 60 /usr/bin/python3 -B tests/fuzz/python_wire.py \
            "$folder/corpus" >>"$folder/log" 2>&1; }; then
        printf '%-14s%s\n' "$1" "$(grep '^Done' "$folder/log")"
    else
        grep -v '^#[0-9]' "$folder/log" | tail -n 60
        printf '%-14s%s\n' "$1" "FAILED; its log and the input are in $folder"
        return 1
    fi
}

# fuzz [SECONDS] [TARGET]
fuzz() {
    local seconds=600 llvm names targets target status=0
    if [[ ${1:-} =~ ^[1-9][0-9]*$ ]]; then
        seconds=$1
        shift
    fi
    install_missing "${core_packages[@]}"
    llvm=$(llvm_suffix)
    install_missing "clang$llvm" "libclang-rt$llvm-dev" "llvm$llvm"
    CC=clang$llvm CXX=clang++$llvm configure build-fuzz -DSIMROB_VIEWER=OFF -DSIMROB_SANITIZE=ON \
        -DSIMROB_SANITIZERS=address,undefined,fuzzer-no-link
    compile build-fuzz fuzzer
    names=$(env -u SIMROB_FUZZ_TARGET build-fuzz/tests/fuzz/fuzzer)
    mapfile -t targets <<<"$names"
    if (($# > 0)); then
        grep -qxF -- "$1" <<<"$names" || { echo "There is no target '$1'. Known: ${targets[*]}" >&2; exit 2; }
        targets=("$1")
    fi
    for target in "${targets[@]}"; do
        fuzz_one "$target" $(((seconds + ${#targets[@]} - 1) / ${#targets[@]})) || status=1
    done
    return "$status"
}
