include(Sketches.cmake)
pkg_check_modules(SIMAVR REQUIRED IMPORTED_TARGET simavr)

file(GLOB sources CONFIGURE_DEPENDS rig/*.cpp)
add_executable(firmware_rig ${sources})
target_compile_definitions(firmware_rig PRIVATE SIMROB_BUILD_DIR="${PROJECT_BINARY_DIR}"
                           SIMROB_MICROPYTHON_FOLDER="${CMAKE_CURRENT_SOURCE_DIR}/micropython")
target_compile_options(firmware_rig PRIVATE -O1)
target_link_libraries(firmware_rig PRIVATE simrob_simulator PkgConfig::SIMAVR nlohmann_json::nlohmann_json)

file(GLOB sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/sdk/firmware/raspberry_pi/*.c)
add_executable(raspberry_pi ${sources})
target_link_libraries(raspberry_pi PRIVATE simrob_protocol)
set_target_properties(raspberry_pi PROPERTIES UNITY_BUILD OFF C_EXTENSIONS OFF)
