if(SIMROB_VIEWER)
    add_subdirectory(viewer)
endif()

simrob_library(apps/cli cold WITH apps/cli/window HEADERS_OF apps/viewer
               USES runtime/platform/application tools/gltf tools/schema tools/video
                    tools/share tools/map tools/calibrate tools/starter tools/inspect tools/grade tools/train
               PRIVATE nlohmann_json::nlohmann_json CLI11::CLI11 Boost::filesystem ${CMAKE_DL_LIBS})
target_compile_definitions(simrob_apps_cli PRIVATE SIMROB_VIEWER=$<TARGET_EXISTS:simrob_apps_viewer>)
# CLI11 is slow to compile and runs only once, so it gets a file of its own and no optimisation.
set_source_files_properties(cli/command_line.cpp PROPERTIES COMPILE_OPTIONS -O0)

add_executable(simrob cli/main.cpp)
target_link_libraries(simrob PRIVATE simrob_apps_cli)
simrob_add_manifest(simrob)
set_target_properties(simrob PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin INSTALL_RPATH $ORIGIN/../lib)
install(TARGETS simrob DESTINATION bin)
if(SIMROB_VIEWER)
    add_dependencies(simrob viewer)
endif()
