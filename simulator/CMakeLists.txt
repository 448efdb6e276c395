# One library for each folder. Each may use only those listed before it.

# simrob_library(NAME [USES our libraries...] [PRIVATE outside libraries that only this folder sees...])
function(simrob_library name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "USES;PRIVATE")
    file(GLOB sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/simulator/${name}/*.cpp)
    list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
    list(TRANSFORM arg_USES PREPEND simrob_)
    add_library(simrob_${name} STATIC ${sources})
    target_link_libraries(simrob_${name} PUBLIC ${arg_USES} PRIVATE ${arg_PRIVATE})
endfunction()

simrob_library(model PRIVATE Boost::headers)
target_include_directories(simrob_model PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(simrob_model PUBLIC Eigen3::Eigen fmt::fmt)

simrob_library(formats USES model PRIVATE yaml-cpp::yaml-cpp assimp::assimp)

if(SIMROB_VIEWER)
    add_subdirectory(viewer)
endif()
