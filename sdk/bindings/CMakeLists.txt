# What simrob.parts loads.
add_library(simrob_binding OBJECT binding.cpp)
simrob_link_parts(simrob_binding PUBLIC navigation)
set_target_properties(simrob_binding PROPERTIES POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET hidden)
simrob_optimise(simrob_binding warm)

foreach(part grid filter planner)
    add_library(simrob_${part}_binding MODULE ${part}.cpp)
    target_link_libraries(simrob_${part}_binding PRIVATE simrob_binding)
    simrob_link_runtime(simrob_${part}_binding)
    set_target_properties(simrob_${part}_binding PROPERTIES PREFIX "" OUTPUT_NAME ${part} CXX_VISIBILITY_PRESET hidden
                          LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib/simrob/parts)
    simrob_optimise(simrob_${part}_binding cold)
    add_dependencies(bundled_controllers simrob_${part}_binding)
    install(TARGETS simrob_${part}_binding DESTINATION lib/simrob/parts)
endforeach()
