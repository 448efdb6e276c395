# simrob_add_controller(NAME SOURCE...) builds NAME.so, which exports nothing but its entry point.
function(simrob_add_controller name)
    add_library(${name} MODULE ${ARGN})
    target_link_libraries(${name} PRIVATE SimRob::sdk m)
    set_target_properties(${name} PROPERTIES
        PREFIX "" C_VISIBILITY_PRESET hidden CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)
    # A crash report needs debug information to name a file and line.
    target_compile_options(${name} PRIVATE $<$<NOT:$<CONFIG:Release,MinSizeRel>>:-g>)
endfunction()
