# Compiler flags and the layout of the build folder.

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_C_STANDARD 99)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

if(NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
string(REPLACE "-O3" "-O2" CMAKE_CXX_FLAGS_RELEASE "${CMAKE_CXX_FLAGS_RELEASE}")

# Parsing Eigen, Ogre and the like costs more than our own code does, so a folder's files compile together.
set(CMAKE_UNITY_BUILD ON CACHE BOOL "Compile each target's files together")
# Several batches pay only if there are cores to take them. 0 puts all in one.
cmake_host_system_information(RESULT cores QUERY NUMBER_OF_LOGICAL_CORES)
if(cores GREATER 4)
    set(CMAKE_UNITY_BUILD_BATCH_SIZE 16)
else()
    set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)
endif()

# Fused multiply-add would make results depend on what the optimiser inlines.
add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion
                    -Wno-missing-field-initializers -ffp-contract=off)
# Code in libsimrob.so is then as fast as in a program: its calls are inlined, and thread-local data is found quickly.
add_compile_options(-fno-semantic-interposition)
if(CMAKE_SYSTEM_PROCESSOR STREQUAL x86_64)
    add_compile_options($<$<CXX_COMPILER_ID:GNU>:-mtls-dialect=gnu2>)
endif()
set(CMAKE_LINK_DEPENDS_NO_SHARED ON)

if(SIMROB_SANITIZE)
    # The three checks that are left out would double the compile time. ASan sees a null pointer anyway.
    add_compile_options(-fsanitize=${SIMROB_SANITIZERS} -fno-sanitize=null,alignment,vptr -fno-sanitize-recover=all
                        -fno-omit-frame-pointer -g1 $<$<CXX_COMPILER_ID:GNU>:--param=asan-instrumentation-with-call-threshold=0>)
    add_link_options(-fsanitize=${SIMROB_SANITIZERS})
endif()
if(SIMROB_SANITIZERS MATCHES fuzzer)
    add_compile_definitions(_GLIBCXX_ASSERTIONS)  # for a bad index that stays within its allocation
endif()

# simrob_optimise(TARGET hot|warm|cold), by how much its own speed matters. Optimising is most of a build's time.
function(simrob_optimise target heat)
    if(SIMROB_SANITIZERS MATCHES fuzzer AND heat STREQUAL warm)  # the parsers
        target_compile_options(${target} PRIVATE -O1)
    elseif(SIMROB_SANITIZE)
        target_compile_options(${target} PRIVATE $<IF:$<STREQUAL:${heat},hot>,-O1,-O0>)
    elseif(heat STREQUAL cold)
        target_compile_options(${target} PRIVATE $<$<CONFIG:Release>:-O1>)
    elseif(heat STREQUAL hot)
        target_compile_options(${target} PRIVATE -fno-math-errno)  # so that a square root is one instruction
        # In a unity file GCC would run out of its budget for inlining, and call even Eigen's dot products.
        target_compile_options(${target} PRIVATE
                               $<$<AND:$<CXX_COMPILER_ID:GNU>,$<CONFIG:Release>>:--param=inline-unit-growth=300>)
    endif()
endfunction()

# The program finds what is bundled relative to itself, so the build folder has the layout of an installation.
set(SIMROB_PLUGIN_DIR ${PROJECT_BINARY_DIR}/lib/simrob/plugins)
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/share/simrob ${PROJECT_BINARY_DIR}/include)
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/sdk/include/simrob ${PROJECT_BINARY_DIR}/include/simrob SYMBOLIC)
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/sdk/templates ${PROJECT_BINARY_DIR}/share/simrob/templates SYMBOLIC)
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/sdk/parts ${PROJECT_BINARY_DIR}/share/simrob/parts SYMBOLIC)
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/sdk/python ${PROJECT_BINARY_DIR}/share/simrob/python SYMBOLIC)
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/sdk/schema ${PROJECT_BINARY_DIR}/share/simrob/schema SYMBOLIC)
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/share/doc/simrob)
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/docs ${PROJECT_BINARY_DIR}/share/doc/simrob/docs SYMBOLIC)
foreach(folder worlds robots assignments studies)
    file(CREATE_LINK ${PROJECT_SOURCE_DIR}/${folder} ${PROJECT_BINARY_DIR}/share/simrob/${folder} SYMBOLIC)
endforeach()
