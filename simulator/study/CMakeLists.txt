find_package(LibArchive REQUIRED)
find_package(Threads REQUIRED)
pkg_check_modules(TINYXML2 REQUIRED IMPORTED_TARGET tinyxml2)

simrob_library(study FOLDERS study study/calibration study/coverage study/coverage/drawing study/grading
               USES episode formats record
               PRIVATE LibArchive::LibArchive PkgConfig::TINYXML2 nlohmann_json::nlohmann_json Threads::Threads)

file(CREATE_LINK ${PROJECT_SOURCE_DIR}/assignments ${PROJECT_BINARY_DIR}/share/simrob/assignments SYMBOLIC)
