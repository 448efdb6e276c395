# For `./dev bench` and `./dev compare` alone. SIMROB_MUJOCO is the folder that MuJoCo is installed in.

set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bench)
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bench)

simrob_add_controller(rule rule_plugin.cpp)
simrob_add_controller(timed timed_plugin.cpp)
simrob_add_controller(wriggle wriggle_plugin.cpp)

find_library(MUJOCO_LIBRARY mujoco HINTS ${SIMROB_MUJOCO}/lib NO_DEFAULT_PATH REQUIRED)
foreach(program mujoco_driver mujoco_poses)
    add_executable(${program} ${program}.cpp)
    target_include_directories(${program} SYSTEM PRIVATE ${SIMROB_MUJOCO}/include)
    target_link_libraries(${program} PRIVATE ${MUJOCO_LIBRARY} ${SIMROB_MUJOCO}/lib/libstdc++.so.6)  # its own, newer one
endforeach()

find_library(ENKI_LIBRARY enki REQUIRED)
add_executable(enki_driver enki_driver.cpp)
target_link_libraries(enki_driver PRIVATE ${ENKI_LIBRARY})

add_custom_target(peers DEPENDS simrob rule timed wriggle mujoco_driver mujoco_poses enki_driver)
