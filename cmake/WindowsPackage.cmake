# The zip for Windows, which `./dev windows` makes. It holds every DLL that the program needs.

set(prefix $ENV{SIMROB_WINDOWS_PREFIX})
file(GLOB libraries ${prefix}/bin/*.dll)
foreach(name libstdc++-6 libgcc_s_seh-1 libwinpthread-1)
    execute_process(COMMAND ${CMAKE_CXX_COMPILER} -print-file-name=${name}.dll
                    OUTPUT_VARIABLE file OUTPUT_STRIP_TRAILING_WHITESPACE)
    list(APPEND libraries ${file})
endforeach()
set(fonts DejaVuSans.ttf DejaVuSans-Bold.ttf DejaVuSansMono.ttf)
list(TRANSFORM fonts PREPEND /usr/share/fonts/truetype/dejavu/)

# The build folder has the layout of an installation.
file(COPY ${libraries} DESTINATION ${PROJECT_BINARY_DIR}/bin)
file(COPY ${fonts} DESTINATION ${PROJECT_BINARY_DIR}/share/simrob/fonts)
install(DIRECTORY ${PROJECT_BINARY_DIR}/share/simrob/fonts DESTINATION share/simrob)
file(COPY ${prefix}/bin/addr2line.exe DESTINATION ${PROJECT_BINARY_DIR}/lib/simrob)
install(PROGRAMS ${prefix}/bin/addr2line.exe DESTINATION lib/simrob)
install(FILES ${libraries} DESTINATION bin)
install(CODE "file(GLOB libraries \"\${CMAKE_INSTALL_PREFIX}/bin/*.dll\")
              execute_process(COMMAND ${CMAKE_STRIP} --strip-unneeded \${libraries} COMMAND_ERROR_IS_FATAL ANY)")

install(FILES tools/windows/README.txt DESTINATION .)

set(licences share/doc/simrob/licences)
install(DIRECTORY ${prefix}/licences/ DESTINATION ${licences} REGEX "googletest|rapidcheck" EXCLUDE)
foreach(package fonts-dejavu-core gcc-mingw-w64-base mingw-w64-common libutfcpp-dev)
    install(FILES /usr/share/doc/${package}/copyright DESTINATION ${licences}/${package})
endforeach()
install(FILES /usr/share/common-licenses/GPL-3 DESTINATION ${licences}/gcc-mingw-w64-base)
install(FILES tools/windows/sources.txt DESTINATION ${licences})

set(CPACK_GENERATOR ZIP)
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_PACKAGE_FILE_NAME simrob-${PROJECT_VERSION}-windows)
set(CPACK_INCLUDE_TOPLEVEL_DIRECTORY OFF)
set(CPACK_STRIP_FILES ON)
include(CPack)
