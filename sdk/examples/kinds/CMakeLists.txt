cmake_minimum_required(VERSION 3.22)
project(example_kinds CXX)
find_package(SimRob REQUIRED)
simrob_add_kinds(example_kinds gas_sensor.cpp tricycle_drive.cpp turn_task.cpp)
