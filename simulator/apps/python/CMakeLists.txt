# The package is sdk/python/simrob, with the compiled part beside it. The build leaves it in build/python.

if(NOT SKBUILD AND NOT Python_EXECUTABLE AND EXISTS /usr/bin/python3)
    set(Python_EXECUTABLE /usr/bin/python3)  # the one that sees the system's NumPy
endif()
find_package(Python 3.8 REQUIRED COMPONENTS Interpreter Development.Module)
find_package(pybind11 2.10 CONFIG REQUIRED)

simrob_library(apps/python cold USES runtime/simulation PRIVATE pybind11::module)
set_target_properties(simrob_apps_python PROPERTIES CXX_VISIBILITY_PRESET hidden)
Python_add_library(simrob_python MODULE WITH_SOABI $<TARGET_OBJECTS:simrob_apps_python>)
target_link_libraries(simrob_python PRIVATE simrob_simulator)

set(package ${PROJECT_BINARY_DIR}/python/simrob)
set_target_properties(simrob_python PROPERTIES OUTPUT_NAME _core LIBRARY_OUTPUT_DIRECTORY ${package} LINKER_LANGUAGE CXX)
file(GLOB files CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/sdk/python/simrob/*.py*  ${PROJECT_SOURCE_DIR}/sdk/python/simrob/py.typed)
file(MAKE_DIRECTORY ${package})
foreach(file ${files} ${PROJECT_SOURCE_DIR}/sdk/python/simrob/parts)
    get_filename_component(name ${file} NAME)
    file(CREATE_LINK ${file} ${package}/${name} SYMBOLIC)
endforeach()

# In a wheel the installation lies inside the package. Elsewhere the package lies inside the installation.
if(SKBUILD)
    set(destination ..)
    set(library_folder _installation/lib)
else()
    set(destination lib/python3/dist-packages/simrob)
    set(library_folder ../../..)
endif()
set_target_properties(simrob_python PROPERTIES INSTALL_RPATH $ORIGIN/${library_folder})
install(TARGETS simrob_python DESTINATION ${destination})
install(FILES ${files} DESTINATION ${destination})
install(DIRECTORY ${PROJECT_SOURCE_DIR}/sdk/python/simrob/parts DESTINATION ${destination} PATTERN __pycache__ EXCLUDE)
