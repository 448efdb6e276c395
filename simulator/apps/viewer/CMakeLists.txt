find_package(OGRE 1.12 CONFIG REQUIRED COMPONENTS Overlay)
find_package(X11 REQUIRED)
pkg_check_modules(SDL2 REQUIRED IMPORTED_TARGET sdl2)
pkg_check_modules(IMGUI REQUIRED imgui)

simrob_library(apps/viewer cold WITH apps/viewer/cameras apps/viewer/editing apps/viewer/graphics apps/viewer/panels
               USES io/scenario core/rendering runtime/platform
               PRIVATE OgreMain OgreOverlay PkgConfig::SDL2 X11::X11)

# ImGui's headers only: Ogre's overlay library holds its code.
target_include_directories(simrob_apps_viewer SYSTEM PRIVATE ${IMGUI_INCLUDE_DIRS})
target_compile_definitions(simrob_apps_viewer PRIVATE SIMROB_OGRE_PLUGIN_DIR="${OGRE_PLUGIN_DIR}")

# One batch, so that Ogre's headers are parsed once. Xlib's macros clash with Eigen, so its user stays apart.
set_target_properties(simrob_apps_viewer PROPERTIES UNITY_BUILD_BATCH_SIZE 0)
set_source_files_properties(window.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

# The program loads it only to draw, so that a run without a window needs none of its libraries.
add_library(viewer MODULE main.cpp)
target_link_libraries(viewer PRIVATE simrob_apps_viewer)
set_target_properties(viewer PROPERTIES PREFIX "" LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib/simrob
                      INSTALL_RPATH $ORIGIN/..)
install(TARGETS viewer DESTINATION lib/simrob)
