# find_package(SimRob) gives the target SimRob::sdk and the functions simrob_add_controller and simrob_link_parts.

if(NOT TARGET SimRob::sdk)
    # Relative to this file, so that an installation can be moved. CMake may have come here through the link /lib.
    get_filename_component(SimRob_PACKAGE_DIR "${CMAKE_CURRENT_LIST_DIR}" REALPATH)
    get_filename_component(SimRob_INCLUDE_DIR "${SimRob_PACKAGE_DIR}/../../../include" ABSOLUTE)
    get_filename_component(SimRob_PARTS_DIR "${SimRob_PACKAGE_DIR}/../../../share/simrob/parts" ABSOLUTE)
    add_library(SimRob::sdk INTERFACE IMPORTED)
    set_target_properties(SimRob::sdk PROPERTIES INTERFACE_INCLUDE_DIRECTORIES "${SimRob_INCLUDE_DIR}")
    if(CMAKE_CXX_COMPILER_LOADED)
        set_target_properties(SimRob::sdk PROPERTIES INTERFACE_COMPILE_FEATURES cxx_std_17)
    endif()
endif()

include("${CMAKE_CURRENT_LIST_DIR}/SimRobController.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/SimRobParts.cmake")
