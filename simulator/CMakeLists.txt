# Each layer may use only those before it. cmake/Libraries.cmake enforces that.
add_subdirectory(core)
add_subdirectory(io)
add_subdirectory(runtime)
add_subdirectory(tools)
add_subdirectory(apps)
