find_package(GTest CONFIG REQUIRED)
find_package(rapidcheck CONFIG REQUIRED)
find_program(SYSTEM_PYTHON python3 HINTS /usr/bin NO_DEFAULT_PATH REQUIRED)  # the one that sees Debian's packages
include(GoogleTest)

# Controllers that misbehave on purpose. They get none of the SDK's build settings, as a student's might not.
file(GLOB test_plugins CONFIGURE_DEPENDS control/plugins/*.c control/plugins/*.cpp)
if(WIN32)  # there a DLL with an undefined symbol does not link
    list(FILTER test_plugins EXCLUDE REGEX unresolved)
endif()
add_custom_target(test_plugins)
foreach(source ${test_plugins})
    get_filename_component(name ${source} NAME_WE)
    add_library(${name} MODULE ${source})
    target_link_libraries(${name} PRIVATE SimRob::sdk $<$<PLATFORM_ID:Windows>:-static>)
    set_target_properties(${name} PROPERTIES PREFIX "" LIBRARY_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/plugins)
    add_dependencies(test_plugins ${name})
endforeach()

file(GLOB sources CONFIGURE_DEPENDS support/*.cpp)
add_library(test_support STATIC ${sources})
target_include_directories(test_support PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_compile_definitions(test_support PUBLIC SIMROB_BUILD_DIR="${PROJECT_BINARY_DIR}")
target_link_libraries(test_support PUBLIC simrob_simulator GTest::gmock_main rapidcheck)
simrob_optimise(test_support cold)
add_dependencies(test_support test_plugins)

if(WIN32)
    file(STRINGS windows/linux_only.txt linux_only REGEX "^[A-Z*]")
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS windows/linux_only.txt)
    list(JOIN linux_only : linux_only)
    set(filter TEST_FILTER -${linux_only})
endif()

# simrob_tests(LABEL FOLDER...) builds the program LABEL_tests.
function(simrob_tests label)
    list(TRANSFORM ARGN APPEND /*.cpp)
    file(GLOB sources CONFIGURE_DEPENDS ${ARGN})
    add_executable(${label}_tests ${sources})
    target_link_libraries(${label}_tests PRIVATE test_support)
    simrob_optimise(${label}_tests cold)
    simrob_add_manifest(${label}_tests)
    gtest_discover_tests(${label}_tests DISCOVERY_MODE PRE_TEST NO_PRETTY_VALUES ${filter} PROPERTIES LABELS ${label})
endfunction()

simrob_tests(core model geometry physics sensors people episode io link control)
# To show what assimp does alone. With MinGW, its target would bring a second C++ library.
target_link_libraries(core_tests PRIVATE $<TARGET_FILE:assimp::assimp> ZLIB::ZLIB)
simrob_tests(controller plugins)  # whole episodes, which would take too long under the sanitizers
simrob_tests(parts parts)
simrob_link_parts(parts_tests PRIVATE navigation)
string(TOLOWER ${CMAKE_SYSTEM_NAME} system)
simrob_tests(platform platform platform/${system})  # apart, since they change the handling of signals
include(platform/Plugins.cmake)
add_dependencies(core_tests parts_tests platform_tests)
add_subdirectory(generated)
simrob_tests(tools tools cli)
target_link_libraries(tools_tests PRIVATE simrob_apps_cli)
add_dependencies(tools_tests simrob)
add_custom_target(thread_tests DEPENDS core_tests tools_tests)

set(test_python ${SYSTEM_PYTHON})

# simrob_python_tests(NAME FOLDER [LAUNCHER...]) adds the test NAME.TOPIC for each FOLDER/test_TOPIC.py.
function(simrob_python_tests name folder)
    file(GLOB files CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/${folder} ${folder}/test_*.py)
    foreach(file ${files})
        string(REGEX REPLACE "^test_(.*)\\.py$" "${name}.\\1" test ${file})
        add_test(NAME ${test} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}
                 COMMAND ${ARGN} ${test_python} -B -m unittest discover -s tests/${folder} -p ${file})
        set_tests_properties(${test} PROPERTIES ENVIRONMENT SIMROB_BUILD_DIR=${PROJECT_BINARY_DIR} LABELS ${folder})
    endforeach()
endfunction()

if(CMAKE_CROSSCOMPILING)
    include(CrossTests.cmake)
    return()
endif()

add_subdirectory(fuzz)
target_sources(tools_tests PRIVATE fuzz/targets_test.cpp)
target_link_libraries(tools_tests PRIVATE fuzz_targets)

# `./dev bench` uses this. It is here so that it keeps compiling, and is linted. The drivers need the peers' headers,
# and so are linted only once that has run.
add_library(bench_rule OBJECT bench/peers/rule_plugin.cpp)
target_link_libraries(bench_rule PRIVATE SimRob::sdk)

add_executable(stepping bench/stepping.cpp)
target_link_libraries(stepping PRIVATE simrob_simulator)

# So that the examples are linted. tests/install builds them as a user would.
file(GLOB sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/sdk/examples/kinds/*.cpp)
add_library(example_kinds OBJECT EXCLUDE_FROM_ALL ${sources})
target_link_libraries(example_kinds PRIVATE simrob_simulator)

simrob_python_tests(CommandLine cli)
set_tests_properties(CommandLine.drive PROPERTIES RUN_SERIAL ON)  # a busy computer rightly stops a real robot
simrob_python_tests(Sdk sdk)
set_tests_properties(Sdk.manual PROPERTIES COST 100)  # the longest start first, so that no core idles at the end
simrob_python_tests(Install install)
if(SIMROB_PYTHON)
    simrob_python_tests(Python python)
endif()
simrob_python_tests(Build build)
simrob_python_tests(MeshGenerator worlds)

# The sanitizers cannot see into an emulated board.
if(NOT SIMROB_SANITIZE)
    add_subdirectory(firmware)
    simrob_python_tests(Firmware firmware)
    add_subdirectory(devices)
endif()

if(SIMROB_VIEWER)
    find_program(XVFB_RUN xvfb-run REQUIRED)
    set(virtual_display ${XVFB_RUN} --auto-servernum "--server-args=-screen 0 1280x720x24 -nolisten tcp")
    file(GLOB sources CONFIGURE_DEPENDS viewer/*.cpp)
    add_executable(viewer_tests ${sources})
    target_link_libraries(viewer_tests PRIVATE simrob_apps_viewer test_support)
    simrob_optimise(viewer_tests cold)
    add_test(NAME Viewer COMMAND ${virtual_display} $<TARGET_FILE:viewer_tests>)
    simrob_python_tests(Window viewer ${virtual_display})
    set_tests_properties(Viewer Window.window Window.workbench Window.sharing Window.start PROPERTIES RESOURCE_LOCK display COST 30)
endif()
