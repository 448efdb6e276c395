# What `cmake --install` copies, besides programs and libraries. These folders are found relative to
# libsimrob.so, so they are fixed and do not follow GNUInstallDirs.

install(DIRECTORY sdk/include/simrob DESTINATION include)
install(DIRECTORY ${PROJECT_BINARY_DIR}/lib/cmake ${PROJECT_BINARY_DIR}/lib/pkgconfig DESTINATION lib)
install(DIRECTORY worlds robots assignments studies sdk/examples sdk/firmware sdk/parts sdk/python
                  sdk/schema sdk/templates
        DESTINATION share/simrob
        PATTERN worlds/generator EXCLUDE PATTERN assignments/solutions EXCLUDE
        PATTERN __pycache__ EXCLUDE PATTERN .mypy_cache EXCLUDE)
install(DIRECTORY docs DESTINATION share/doc/simrob)
install(DIRECTORY ${PROJECT_BINARY_DIR}/manual DESTINATION share/doc/simrob OPTIONAL)  # from `./dev manual`
install(FILES README.md DESTINATION share/doc/simrob)
install(FILES LICENSE DESTINATION share/doc/simrob RENAME copyright)

# The program writes its own completion scripts, so it must be able to run here.
if(TARGET simrob AND NOT CMAKE_CROSSCOMPILING)
    install(CODE "set(simrob_program [[$<TARGET_FILE:simrob>]])")
    install(SCRIPT cmake/InstallCompletion.cmake)
endif()
