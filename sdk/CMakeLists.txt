add_library(simrob_sdk INTERFACE)
add_library(SimRob::sdk ALIAS simrob_sdk)
target_include_directories(simrob_sdk INTERFACE ${CMAKE_CURRENT_SOURCE_DIR}/include)

# simrob_add_controller(NAME SOURCE...) builds NAME.so, which exports nothing but its entry point.
function(simrob_add_controller name)
    add_library(${name} MODULE ${ARGN})
    target_link_libraries(${name} PRIVATE SimRob::sdk)
    set_target_properties(${name} PROPERTIES
        PREFIX "" C_VISIBILITY_PRESET hidden CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)
endfunction()
