simrob_library(io/files cold USES core/model PRIVATE PkgConfig::ICU)
target_compile_definitions(simrob_io_files PUBLIC SIMROB_PLUGIN_EXTENSION="${CMAKE_SHARED_MODULE_SUFFIX}")
# Apart, so that the small programs that link this library need not load ICU.
set_source_files_properties(files/text.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
simrob_library(io/yaml warm USES io/files PRIVATE yaml-cpp::yaml-cpp nlohmann_json::nlohmann_json)
simrob_library(io/meshes warm USES io/files)
simrob_library(io/ontology cold USES io/yaml)
if(RAPTOR_FOUND)
    # It is not linked, but loaded from this path.
    set(raptor ${RAPTOR_LIBDIR}/libraptor2$<IF:$<PLATFORM_ID:Darwin>,.0.dylib,.so.0>)
    target_compile_definitions(simrob_io_ontology PRIVATE SIMROB_RAPTOR="${raptor}")
    target_include_directories(simrob_io_ontology SYSTEM PRIVATE ${RAPTOR_INCLUDE_DIRS})
    target_link_libraries(simrob_io_ontology PRIVATE Boost::filesystem ${CMAKE_DL_LIBS})
endif()
simrob_library(io/scenario warm WITH io/maps io/urdf io/sdf io/editing USES io/ontology io/meshes core/people
               PRIVATE Boost::headers PkgConfig::URDFDOM PkgConfig::STB PkgConfig::EXIF)
if(APRILTAG_FOUND)
    target_link_libraries(simrob_io_scenario PRIVATE PkgConfig::APRILTAG)
    target_compile_definitions(simrob_io_scenario PRIVATE SIMROB_APRILTAG)
endif()
set_source_files_properties(scenario/april_tag.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)  # for the library's macros
simrob_library(io/recording cold WITH io/results USES io/scenario
               PRIVATE PkgConfig::SQLITE ZLIB::ZLIB nlohmann_json::nlohmann_json)
simrob_library(io/ros warm USES io/files PRIVATE PkgConfig::ZSTD PkgConfig::LZ4 ZLIB::ZLIB)
