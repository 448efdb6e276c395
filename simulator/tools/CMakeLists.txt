find_package(LibArchive REQUIRED)
find_package(pagmo CONFIG REQUIRED)  # its version file would accept only the very minor version that is asked for
pkg_check_modules(TINYXML2 REQUIRED IMPORTED_TARGET tinyxml2)
find_path(MUSTACHE_INCLUDE_DIR kainjow/mustache.hpp REQUIRED)  # one header, with no CMake or pkg-config file
set(json nlohmann_json::nlohmann_json)

simrob_library(tools/report cold USES core/geometry PRIVATE ${json})
target_include_directories(simrob_tools_report SYSTEM PRIVATE ${MUSTACHE_INCLUDE_DIR})
simrob_library(tools/cameras cold USES core/people core/rendering)
simrob_library(tools/video cold USES tools/cameras runtime/platform)
simrob_library(tools/run cold USES tools/report runtime/ros PRIVATE Threads::Threads)
simrob_library(tools/share cold USES tools/run PRIVATE Boost::headers Threads::Threads ${json})
# Asio is slow to compile, and does little work. Having options of its own also keeps it, and windows.h, from the rest.
set_source_files_properties(share/sockets.cpp PROPERTIES COMPILE_OPTIONS -O0)
if(SIMROB_SANITIZERS MATCHES thread)  # it does not understand Asio's fences, and GCC warns of each
    set_property(SOURCE share/sockets.cpp APPEND PROPERTY COMPILE_OPTIONS $<$<CXX_COMPILER_ID:GNU>:-Wno-tsan>)
endif()
simrob_library(tools/map cold USES runtime/simulation PRIVATE ${json})
simrob_library(tools/bag cold USES runtime/simulation io/ros)
simrob_library(tools/gltf cold USES tools/cameras runtime/simulation PRIVATE ${json})
simrob_library(tools/calibrate cold USES tools/bag PRIVATE ${json})
simrob_library(tools/starter cold USES runtime/simulation PRIVATE ${json})
simrob_library(tools/schema cold USES runtime/simulation PRIVATE Boost::headers ${json})
simrob_library(tools/batch cold USES tools/report runtime/simulation PRIVATE ${json})
simrob_library(tools/coverage cold WITH tools/coverage/drawing USES tools/report runtime/simulation PRIVATE ${json})
simrob_library(tools/search cold USES tools/batch tools/coverage PRIVATE Pagmo::pagmo ${json})
simrob_library(tools/inspect cold USES tools/search PRIVATE ${json})
simrob_library(tools/grade cold USES tools/batch PRIVATE Boost::headers LibArchive::LibArchive PkgConfig::TINYXML2 ${json})
if(WIN32)  # libarchive includes windows.h, with its macros
    set_source_files_properties(grade/archive.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
endif()
simrob_library(tools/train hot USES tools/batch PRIVATE ${json})
simrob_link_parts(simrob_tools_train PUBLIC jordan)
