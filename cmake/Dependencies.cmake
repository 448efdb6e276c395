# The simulator's libraries. ./dev lists the packages that hold them.

find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)
find_package(Eigen3 3.4 CONFIG REQUIRED)
find_package(fmt 9 CONFIG REQUIRED)
find_package(yaml-cpp CONFIG REQUIRED)
find_package(assimp CONFIG REQUIRED)
find_package(embree CONFIG REQUIRED)
find_package(ZLIB REQUIRED)
find_package(TBB CONFIG REQUIRED)
find_package(Boost 1.74 CONFIG REQUIRED COMPONENTS filesystem)
find_package(nlohmann_json 3 CONFIG REQUIRED)
find_package(CLI11 2 CONFIG REQUIRED)
pkg_check_modules(ODE REQUIRED IMPORTED_TARGET ode)
pkg_check_modules(STB REQUIRED IMPORTED_TARGET stb)
pkg_check_modules(ICU REQUIRED IMPORTED_TARGET icu-uc)
pkg_check_modules(SQLITE REQUIRED IMPORTED_TARGET sqlite3)
pkg_check_modules(URDFDOM REQUIRED IMPORTED_TARGET urdfdom console_bridge tinyxml2)
pkg_check_modules(EXIF REQUIRED IMPORTED_TARGET libexif)
pkg_check_modules(ZSTD REQUIRED IMPORTED_TARGET libzstd)
pkg_check_modules(LZ4 REQUIRED IMPORTED_TARGET liblz4)

# Optional.
pkg_check_modules(APRILTAG IMPORTED_TARGET apriltag)
pkg_check_modules(RAPTOR raptor2)
pkg_check_modules(CYCLONEDDS IMPORTED_TARGET CycloneDDS>=0.10 CycloneDDS<0.11)

# Optional. Its version is part of its name, up to 15.
foreach(name sdformat sdformat15 sdformat14 sdformat13 sdformat12)
    if(NOT SDFORMAT_TARGET)
        find_package(${name} CONFIG QUIET)
        if(TARGET ${name}::${name})
            set(SDFORMAT_TARGET ${name}::${name})
        endif()
    endif()
endforeach()

# Debian 12's Recast has neither a CMake nor a pkg-config file.
find_path(RECAST_INCLUDE_DIR Recast.h PATH_SUFFIXES recastnavigation REQUIRED)
add_library(Recast::Recast INTERFACE IMPORTED)
target_include_directories(Recast::Recast INTERFACE ${RECAST_INCLUDE_DIR})
foreach(part Recast Detour DetourCrowd)
    find_library(RECAST_${part}_LIBRARY ${part} REQUIRED)
    target_link_libraries(Recast::Recast INTERFACE ${RECAST_${part}_LIBRARY})
endforeach()

# yaml-cpp's target gained its namespace in 0.8.
if(NOT TARGET yaml-cpp::yaml-cpp)
    add_library(yaml-cpp::yaml-cpp ALIAS yaml-cpp)
endif()
