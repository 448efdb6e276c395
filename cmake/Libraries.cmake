# The libraries of simulator/: one for each folder. Those of core/, io/ and runtime/ together make libsimrob.so.

set(SIMROB_SOURCE_ROOT ${PROJECT_SOURCE_DIR}/simulator)

# simrob_library(FOLDER hot|warm|cold
#                [WITH more folders of the same library...] [USES folders of earlier libraries...]
#                [HEADERS_OF folders that it includes but does not link...] [PUBLIC|PRIVATE outside libraries...])
# makes the target simrob_FOLDER, with _ for /. Its build fails if it includes from any folder that is not named.
function(simrob_library folder heat)
    cmake_parse_arguments(PARSE_ARGV 2 arg "" "" "WITH;USES;HEADERS_OF;PUBLIC;PRIVATE")
    string(REPLACE / _ target simrob/${folder})
    set(own ${folder} ${arg_WITH})
    list(TRANSFORM own REPLACE ".+" "${SIMROB_SOURCE_ROOT}/\\0/*.[ch]pp" OUTPUT_VARIABLE patterns)
    file(GLOB files CONFIGURE_DEPENDS ${patterns})
    set(sources ${files})
    list(FILTER sources EXCLUDE REGEX "(/main\\.cpp|\\.hpp)$")
    add_library(${target} STATIC ${sources})
    target_include_directories(${target} PUBLIC ${SIMROB_SOURCE_ROOT})
    target_compile_definitions(${target} PUBLIC SIMROB_VERSION="${PROJECT_VERSION}")
    target_link_libraries(${target} PUBLIC ${arg_PUBLIC} PRIVATE ${arg_PRIVATE})
    set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE ON)
    simrob_optimise(${target} ${heat})

    set(allowed ${own} ${arg_HEADERS_OF})
    foreach(used ${arg_USES})
        string(REPLACE / _ used_target simrob/${used})
        if(NOT TARGET ${used_target})
            message(FATAL_ERROR "${folder} may use only libraries that come before it, and ${used} does not")
        endif()
        get_target_property(inherited ${used_target} SIMROB_ALLOWED_FOLDERS)
        list(APPEND allowed ${inherited})
        if(TARGET simrob_simulator AND used MATCHES "^(core|io|runtime)/")
            set(used_target simrob_simulator)
        endif()
        target_link_libraries(${target} PUBLIC ${used_target})
    endforeach()
    list(REMOVE_DUPLICATES allowed)
    set_target_properties(${target} PROPERTIES SIMROB_ALLOWED_FOLDERS "${allowed}")
    if(NOT TARGET simrob_simulator)
        set_property(GLOBAL APPEND PROPERTY SIMROB_SHARED_PARTS ${target})
        set_property(GLOBAL APPEND PROPERTY SIMROB_SHARED_INTERFACE ${arg_PUBLIC})
    endif()

    set(stamp ${CMAKE_CURRENT_BINARY_DIR}/${target}.includes_checked)
    set(script ${PROJECT_SOURCE_DIR}/cmake/CheckIncludes.cmake)
    add_custom_command(OUTPUT ${stamp} DEPENDS ${files} ${script} COMMENT "Checking the includes of ${folder}" VERBATIM
        COMMAND ${CMAKE_COMMAND} -DROOT=${SIMROB_SOURCE_ROOT} "-DFOLDERS=${own}" "-DALLOWED=${allowed}" -P ${script}
        COMMAND ${CMAKE_COMMAND} -E touch ${stamp})
    target_sources(${target} PRIVATE ${stamp})
endfunction()

# Joins all libraries so far. Every object is kept, since a kind's file registers itself and nothing refers to it.
function(simrob_shared_library target)
    get_property(parts GLOBAL PROPERTY SIMROB_SHARED_PARTS)
    get_property(interface GLOBAL PROPERTY SIMROB_SHARED_INTERFACE)
    list(TRANSFORM parts REPLACE ".+" "$<TARGET_OBJECTS:\\0>" OUTPUT_VARIABLE objects)
    add_library(${target} SHARED ${objects})
    target_include_directories(${target} INTERFACE ${SIMROB_SOURCE_ROOT})
    target_compile_definitions(${target} INTERFACE SIMROB_VERSION="${PROJECT_VERSION}")
    target_link_libraries(${target} PUBLIC ${interface} PRIVATE ${parts})
    set(exports ${SIMROB_SOURCE_ROOT}/runtime/exports.map)
    target_link_options(${target} PRIVATE LINKER:--version-script=${exports} LINKER:-Bsymbolic-functions)
    set_target_properties(${target} PROPERTIES OUTPUT_NAME simrob LINKER_LANGUAGE CXX LINK_DEPENDS ${exports}
                          SOVERSION ${PROJECT_VERSION} LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
    add_dependencies(${target} bundled_controllers)
    install(TARGETS ${target} DESTINATION lib)
endfunction()

# A program that libsimrob.so starts.
function(simrob_helper_program name)
    add_executable(${name} ${ARGN})
    target_include_directories(${name} PRIVATE ${SIMROB_SOURCE_ROOT})
    set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib/simrob)
    add_dependencies(simrob_simulator ${name})
    install(TARGETS ${name} DESTINATION lib/simrob)
endfunction()
