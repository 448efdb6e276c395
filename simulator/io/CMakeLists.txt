simrob_library(io/files cold USES core/model PRIVATE ICU::uc)
# Apart, so that the small programs that link this library need not load ICU.
set_source_files_properties(files/text.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
simrob_library(io/yaml warm USES io/files PRIVATE yaml-cpp::yaml-cpp nlohmann_json::nlohmann_json)
simrob_library(io/meshes warm USES io/files)
simrob_library(io/scenario warm WITH io/maps io/urdf io/sdf io/editing USES io/yaml io/meshes core/people
               PRIVATE Boost::headers PkgConfig::URDFDOM PkgConfig::STB)
simrob_library(io/recording cold WITH io/results USES io/scenario
               PRIVATE PkgConfig::SQLITE nlohmann_json::nlohmann_json)
