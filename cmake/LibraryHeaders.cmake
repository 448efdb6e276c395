# The headers of SimRob::simulator: the two in runtime/include/simrob, and those of core/ that they and episodes need.
# None of them includes ODE, Embree, Recast or Ogre.

set(SIMROB_HEADER_DIR ${PROJECT_BINARY_DIR}/include/simrob-simulator)
file(MAKE_DIRECTORY ${SIMROB_HEADER_DIR})
file(CREATE_LINK ${SIMROB_SOURCE_ROOT}/runtime/include/simrob ${SIMROB_HEADER_DIR}/simrob SYMBOLIC)
file(CREATE_LINK ${SIMROB_SOURCE_ROOT}/core ${SIMROB_HEADER_DIR}/core SYMBOLIC)

file(GLOB headers CONFIGURE_DEPENDS RELATIVE ${SIMROB_SOURCE_ROOT} ${SIMROB_SOURCE_ROOT}/core/*/*.hpp)
list(FILTER headers EXCLUDE REGEX "^core/(people/|physics/ode_|geometry/embree|rendering/(scenery|ray_scene|shading))")
foreach(header ${headers} core/people/people_system.hpp core/people/intervention.hpp)
    get_filename_component(folder ${header} DIRECTORY)
    install(FILES simulator/${header} DESTINATION include/simrob-simulator/${folder})
    # A library of kinds shares classes with SimRob, so both carry a mark of the headers that they were built with.
    file(SHA1 ${SIMROB_SOURCE_ROOT}/${header} digest)
    string(SHA1 SIMROB_HEADERS_DIGEST "${SIMROB_HEADERS_DIGEST}${digest}")
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${SIMROB_SOURCE_ROOT}/${header})
endforeach()

set(SIMROB_GENERATED_DIR ${PROJECT_BINARY_DIR}/generated)
file(CONFIGURE OUTPUT ${SIMROB_GENERATED_DIR}/simrob_kinds_mark.h CONTENT [[
#pragma once
#define SIMROB_KINDS_MARK_START "SimRob kinds, for the headers "
#define SIMROB_KINDS_MARK SIMROB_KINDS_MARK_START "@SIMROB_HEADERS_DIGEST@"
]])
file(CREATE_LINK ${SIMROB_GENERATED_DIR}/simrob_kinds_mark.h ${SIMROB_HEADER_DIR}/simrob_kinds_mark.h SYMBOLIC)
install(FILES ${SIMROB_GENERATED_DIR}/simrob_kinds_mark.h DESTINATION include/simrob-simulator)
install(DIRECTORY simulator/runtime/include/simrob DESTINATION include/simrob-simulator)
