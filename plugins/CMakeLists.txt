# The bundled controllers. Each is built against the SDK alone, as a student's is.

set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${SIMROB_PLUGIN_DIR})
add_custom_target(bundled_controllers)

foreach(name constant avoid wall_follow line_follow leader follower park_fsa)
    file(GLOB sources CONFIGURE_DEPENDS ${name}/*.cpp)
    simrob_add_controller(${name} ${sources})
    add_dependencies(bundled_controllers ${name})
    install(TARGETS ${name} DESTINATION lib/simrob/plugins)
endforeach()
target_link_libraries(park_fsa PRIVATE Eigen3::Eigen)
