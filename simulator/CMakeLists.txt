# One library for each folder. Each may use only those listed before it.

# simrob_library(NAME hot|warm|cold [FOLDERS those below simulator/, if not just NAME...] [USES our libraries...]
# [PRIVATE outside libraries that only this folder sees...])
function(simrob_library name heat)
    cmake_parse_arguments(PARSE_ARGV 2 arg "" "" "FOLDERS;USES;PRIVATE")
    if(NOT arg_FOLDERS)
        set(arg_FOLDERS ${name})
    endif()
    list(TRANSFORM arg_FOLDERS REPLACE "(.+)" "${PROJECT_SOURCE_DIR}/simulator/\\1/*.cpp")
    file(GLOB sources CONFIGURE_DEPENDS ${arg_FOLDERS})
    list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
    list(TRANSFORM arg_USES PREPEND simrob_)
    add_library(simrob_${name} STATIC ${sources})
    target_link_libraries(simrob_${name} PUBLIC ${arg_USES} PRIVATE ${arg_PRIVATE})
    simrob_optimise(simrob_${name} ${heat})
endfunction()

simrob_library(model hot PRIVATE Boost::headers PkgConfig::STB)
target_include_directories(simrob_model PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(simrob_model PUBLIC Eigen3::Eigen fmt::fmt)

simrob_library(formats warm FOLDERS formats formats/editing formats/meshes formats/people formats/urdf USES model
               PRIVATE yaml-cpp::yaml-cpp assimp::assimp Boost::headers
               PkgConfig::URDFDOM PkgConfig::STB nlohmann_json::nlohmann_json)
simrob_library(geometry hot USES model PRIVATE embree)
target_link_libraries(simrob_geometry PUBLIC Boost::headers)
simrob_library(physics hot USES geometry PRIVATE PkgConfig::ODE)
simrob_library(sensors hot USES physics)
simrob_library(actors hot USES sensors PRIVATE Recast::Recast)
simrob_library(episode hot USES actors)
simrob_library(record cold USES model PRIVATE PkgConfig::SQLITE nlohmann_json::nlohmann_json)
add_subdirectory(link)
simrob_library(plugin warm FOLDERS control/plugin USES model sdk PRIVATE Boost::filesystem ${CMAKE_DL_LIBS})
simrob_library(control cold USES plugin episode formats record link PRIVATE nlohmann_json::nlohmann_json)
target_compile_definitions(simrob_control PUBLIC SIMROB_VERSION="${PROJECT_VERSION}")

# What runs controllers outside the host. Plugins must see the worker's __cxa_throw.
add_executable(simrob_worker control/worker/main.cpp control/worker/last_words.cpp control/worker/open_hooks.cpp)
target_link_libraries(simrob_worker PRIVATE simrob_plugin)
set_target_properties(simrob_worker PROPERTIES OUTPUT_NAME simrob-worker UNITY_BUILD OFF
                      RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib/simrob)
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/sdk/python ${PROJECT_BINARY_DIR}/share/simrob/python SYMBOLIC)

# What confines students' builds and controllers. A sanitizer would not fit within their limits of memory.
add_executable(simrob_confine control/confine/main.cpp control/confine/file_rules.cpp control/confine/call_filter.cpp)
target_include_directories(simrob_confine PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(simrob_confine PRIVATE PkgConfig::SECCOMP)
target_compile_options(simrob_confine PRIVATE -fno-sanitize=all)
target_link_options(simrob_confine PRIVATE -fno-sanitize=all)
set_target_properties(simrob_confine PROPERTIES OUTPUT_NAME simrob-confine
                      RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib/simrob)

add_subdirectory(study)

if(SIMROB_VIEWER)
    add_subdirectory(viewer)
endif()

simrob_library(cli cold FOLDERS cli cli/session USES control record study training PRIVATE nlohmann_json::nlohmann_json CLI11::CLI11
               $<TARGET_NAME_IF_EXISTS:simrob_viewer>)
target_compile_definitions(simrob_cli PRIVATE SIMROB_VIEWER=$<TARGET_EXISTS:simrob_viewer>)
# CLI11 is slow to compile and runs only once, so it gets a file of its own and no optimisation.
set_source_files_properties(cli/command_line.cpp PROPERTIES COMPILE_OPTIONS -O0)

add_executable(simrob cli/main.cpp)
target_link_libraries(simrob PRIVATE simrob_cli)
set_target_properties(simrob PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
add_dependencies(simrob simrob_worker simrob_confine bundled_controllers)
