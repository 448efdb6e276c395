# The simulator's libraries. ./dev lists the packages that hold them.

find_package(PkgConfig REQUIRED)
find_package(Eigen3 3.4 CONFIG REQUIRED)
find_package(fmt 8 CONFIG REQUIRED)
find_package(yaml-cpp CONFIG REQUIRED)
find_package(assimp CONFIG REQUIRED)
find_package(embree CONFIG REQUIRED)
find_package(Boost 1.74 CONFIG REQUIRED COMPONENTS filesystem)
find_package(nlohmann_json 3 CONFIG REQUIRED)
find_package(CLI11 2 CONFIG REQUIRED)
pkg_check_modules(ODE REQUIRED IMPORTED_TARGET ode)
pkg_check_modules(STB REQUIRED IMPORTED_TARGET stb)
pkg_check_modules(SQLITE REQUIRED IMPORTED_TARGET sqlite3)
pkg_check_modules(URDFDOM REQUIRED IMPORTED_TARGET urdfdom console_bridge tinyxml2)

# yaml-cpp's target gained its namespace in 0.8.
if(NOT TARGET yaml-cpp::yaml-cpp)
    add_library(yaml-cpp::yaml-cpp ALIAS yaml-cpp)
endif()
