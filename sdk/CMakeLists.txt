# The SDK for this build's own controllers, and the files by which other projects find it.

include(CMakePackageConfigHelpers)
include(cmake/SimRobController.cmake)
include(cmake/SimRobParts.cmake)
set(SimRob_PARTS_DIR ${CMAKE_CURRENT_SOURCE_DIR}/parts PARENT_SCOPE)

add_library(simrob_sdk INTERFACE)
add_library(SimRob::sdk ALIAS simrob_sdk)
target_include_directories(simrob_sdk INTERFACE ${CMAKE_CURRENT_SOURCE_DIR}/include)

set(package_dir ${PROJECT_BINARY_DIR}/lib/cmake/SimRob)
foreach(file SimRobConfig.cmake SimRobController.cmake SimRobKinds.cmake SimRobParts.cmake)
    configure_file(cmake/${file} ${package_dir}/${file} COPYONLY)
endforeach()
write_basic_package_version_file(${package_dir}/SimRobConfigVersion.cmake
                                 COMPATIBILITY AnyNewerVersion ARCH_INDEPENDENT)
configure_file(cmake/simrob.pc.in ${PROJECT_BINARY_DIR}/lib/pkgconfig/simrob.pc @ONLY)
