# `./dev test-devices` installs Fast DDS, and runs these tests.
find_package(fastrtps 2 CONFIG QUIET)
if(fastrtps_FOUND)
    add_executable(dds_peer EXCLUDE_FROM_ALL dds_peer.cpp)
    target_link_libraries(dds_peer PRIVATE fastrtps Boost::headers)
    target_compile_options(dds_peer PRIVATE -O0)
endif()
