# Every build with tests compiles the targets and tries their seeds. Only `./dev fuzz` links them to libFuzzer.

file(GLOB sources CONFIGURE_DEPENDS *_targets.cpp)
add_library(fuzz_targets OBJECT ${sources} device_target.c sandbox.cpp fuzzer.cpp)
target_include_directories(fuzz_targets PUBLIC ${PROJECT_SOURCE_DIR}/tests)
target_compile_definitions(fuzz_targets PRIVATE SIMROB_SOURCE_DIR="${PROJECT_SOURCE_DIR}"
                           SIMROB_BUILD_DIR="${PROJECT_BINARY_DIR}")
target_compile_options(fuzz_targets PRIVATE -O0)
target_link_libraries(fuzz_targets PUBLIC simrob_apps_cli simrob_jordan_part)

if(SIMROB_SANITIZERS MATCHES fuzzer)
    add_executable(fuzzer)
    target_link_libraries(fuzzer PRIVATE fuzz_targets)
    target_link_options(fuzzer PRIVATE -fsanitize=fuzzer)
endif()
