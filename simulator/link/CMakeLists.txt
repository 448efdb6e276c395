find_package(Threads REQUIRED)

# The same two files run on the robot.
set(protocol_dir ${PROJECT_SOURCE_DIR}/sdk/firmware/SimRob/src)
add_library(simrob_protocol STATIC ${protocol_dir}/simrob_protocol.c ${protocol_dir}/simrob_device.c)
target_include_directories(simrob_protocol PUBLIC ${protocol_dir})
target_link_libraries(simrob_protocol PRIVATE m)

simrob_library(link cold USES sensors protocol PRIVATE Boost::headers Threads::Threads)
# Asio is slow to compile, and does little work.
set_source_files_properties(connection.cpp PROPERTIES COMPILE_OPTIONS -O0)
if(SIMROB_SANITIZERS MATCHES thread)  # it does not understand Asio's fences, and GCC warns of each
    set_property(SOURCE connection.cpp APPEND PROPERTY COMPILE_OPTIONS $<$<CXX_COMPILER_ID:GNU>:-Wno-tsan>)
endif()
