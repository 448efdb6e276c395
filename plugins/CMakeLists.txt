# The bundled controllers. Each is built against the SDK alone, as a student's is.

set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${SIMROB_PLUGIN_DIR})
add_custom_target(bundled_controllers)

foreach(name constant avoid wall_follow line_follow leader follower park_fsa park_jordan navigate gait reflex_gait
             give_way take_lift)
    file(GLOB sources CONFIGURE_DEPENDS ${name}/*.cpp)
    simrob_add_controller(${name} ${sources})
    add_dependencies(bundled_controllers ${name})
    install(TARGETS ${name} DESTINATION lib/simrob/plugins)
    list(APPEND all_sources ${sources})
endforeach()

# `simrob grade` knows a copy of a bundled source by its digest, so the solutions themselves need not be installed.
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${all_sources})
foreach(source ${all_sources})
    file(READ ${source} text)
    string(REGEX REPLACE "[ \t\r\n]" "" text "${text}")
    string(UUID digest NAMESPACE 6ba7b812-9dad-11d1-80b4-00c04fd430c8 NAME "${text}" TYPE SHA1)
    string(REPLACE "-" "" digest ${digest})
    string(SUBSTRING ${digest} 0 16 digest)
    string(APPEND digests "${digest}\n")
endforeach()
file(WRITE ${PROJECT_BINARY_DIR}/share/simrob/bundled_sources.txt "${digests}")
install(FILES ${PROJECT_BINARY_DIR}/share/simrob/bundled_sources.txt DESTINATION share/simrob)

target_link_libraries(park_fsa PRIVATE Eigen3::Eigen)
simrob_optimise(park_fsa hot)

target_link_libraries(reflex_gait PRIVATE Eigen3::Eigen)

simrob_link_parts(park_jordan PRIVATE jordan)
configure_file(park_jordan/park_jordan.weights ${SIMROB_PLUGIN_DIR}/park_jordan.weights COPYONLY)
install(FILES park_jordan/park_jordan.weights DESTINATION lib/simrob/plugins)

simrob_link_parts(navigate PRIVATE navigation)

simrob_optimise(navigate hot)
simrob_optimise(simrob_navigation_part hot)
simrob_optimise(simrob_jordan_part warm)
