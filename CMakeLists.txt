cmake_minimum_required(VERSION 3.22)
project(SimRob VERSION 0.1.0 LANGUAGES C CXX)

option(SIMROB_PROGRAM "Build the program `simrob` and its tools, besides the library" ON)
option(SIMROB_PYTHON "Build the Python package (needs pybind11)" OFF)
option(SIMROB_VIEWER "Build the window (needs Ogre, SDL2 and ImGui)" ON)
option(SIMROB_TESTS "Build the tests" OFF)
option(SIMROB_SANITIZE "Build with sanitizers" OFF)
set(SIMROB_SANITIZERS address,undefined CACHE STRING "Which ones, as -fsanitize takes them")
set(SIMROB_MUJOCO "" CACHE PATH "Where MuJoCo is, to build the benchmark against peers")

include(cmake/BuildSettings.cmake)
include(cmake/Dependencies.cmake)
include(cmake/Libraries.cmake)
include(cmake/LibraryHeaders.cmake)

add_subdirectory(sdk)
add_subdirectory(plugins)
add_subdirectory(sdk/bindings)
add_subdirectory(simulator)

include(cmake/Install.cmake)
include(cmake/Package.cmake)

if(SIMROB_TESTS)
    enable_testing()
    add_subdirectory(tests)
elseif(SIMROB_SANITIZERS MATCHES fuzzer)
    add_subdirectory(tests/fuzz)
endif()

if(SIMROB_MUJOCO)
    add_subdirectory(tests/bench/peers)
endif()
