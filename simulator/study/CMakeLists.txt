find_package(LibArchive REQUIRED)
find_package(Threads REQUIRED)
find_package(pagmo CONFIG REQUIRED)  # its version file would accept only the very minor version that is asked for
pkg_check_modules(TINYXML2 REQUIRED IMPORTED_TARGET tinyxml2)

simrob_library(study cold
               FOLDERS study study/batch study/calibration study/coverage study/coverage/drawing study/grading
                       study/report study/search
               USES control
               PRIVATE LibArchive::LibArchive PkgConfig::TINYXML2 nlohmann_json::nlohmann_json Pagmo::pagmo
                       Threads::Threads)

simrob_library(training hot FOLDERS study/training USES study PRIVATE nlohmann_json::nlohmann_json)
simrob_link_parts(simrob_training PUBLIC jordan)

foreach(folder assignments studies)
    file(CREATE_LINK ${PROJECT_SOURCE_DIR}/${folder} ${PROJECT_BINARY_DIR}/share/simrob/${folder} SYMBOLIC)
endforeach()
