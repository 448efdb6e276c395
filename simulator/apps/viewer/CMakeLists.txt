find_package(OGRE 1.12 CONFIG REQUIRED COMPONENTS Overlay)
pkg_check_modules(SDL2 REQUIRED IMPORTED_TARGET sdl2)
pkg_check_modules(IMGUI REQUIRED imgui)

simrob_system_folders(folders runtime/platform/desktop)
simrob_library(runtime/platform/desktop cold WITH ${folders} USES runtime/platform PRIVATE PkgConfig::SDL2)
if(CMAKE_SYSTEM_NAME STREQUAL Linux)
    find_package(X11 REQUIRED)
    target_link_libraries(simrob_runtime_platform_desktop PRIVATE X11::X11)
    target_compile_definitions(simrob_runtime_platform_desktop PRIVATE SIMROB_OGRE_PLUGIN_DIR="${OGRE_PLUGIN_DIR}")
endif()

simrob_library(apps/viewer cold WITH apps/viewer/editing apps/viewer/graphics apps/viewer/panels apps/viewer/start
               USES io/scenario tools/video runtime/platform/desktop
               PRIVATE Boost::headers OgreMain OgreOverlay PkgConfig::SDL2 $<$<PLATFORM_ID:Windows>:imgui>)

# On Linux, ImGui's headers only: Ogre's overlay library holds its code.
target_include_directories(simrob_apps_viewer SYSTEM PRIVATE ${IMGUI_INCLUDE_DIRS})

# One batch, so that Ogre's headers are parsed once.
set_target_properties(simrob_apps_viewer PROPERTIES UNITY_BUILD_BATCH_SIZE 0)

# The program loads it only to draw, so that a run without a window needs none of its libraries.
add_library(viewer MODULE main.cpp)
target_link_libraries(viewer PRIVATE simrob_apps_viewer)
set_target_properties(viewer PROPERTIES PREFIX "" LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib/simrob
                      INSTALL_RPATH $ORIGIN/..)
install(TARGETS viewer DESTINATION lib/simrob)
if(CMAKE_SYSTEM_NAME STREQUAL Linux)  # the entry in the desktop's menu
    install(FILES ${PROJECT_SOURCE_DIR}/tools/desktop/simrob.desktop DESTINATION share/applications)
    install(FILES ${PROJECT_SOURCE_DIR}/tools/desktop/simrob.svg DESTINATION share/icons/hicolor/scalable/apps)
endif()
