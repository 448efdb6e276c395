cmake_minimum_required(VERSION 3.16)
project(Controller LANGUAGES CXX)

set(CMAKE_EXPORT_COMPILE_COMMANDS ON)  # tells editors where the headers are
if(MSVC)
    add_compile_options(/W3)
else()
    add_compile_options(-Wall -Wextra)
endif()

# HINTS names the SimRob that wrote this file. If that folder is missing, CMake looks for an installed SimRob.
find_package(SimRob REQUIRED HINTS @SIMROB_PREFIX@)

# Makes controller.so, or controller.dll on Windows. Add your other source files to this line.
simrob_add_controller(controller controller.cpp)
