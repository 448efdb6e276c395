# The Debian package, which `./dev package` makes.

set(CPACK_GENERATOR DEB)
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_PACKAGE_NAME simrob)
set(CPACK_PACKAGE_CONTACT "The SimRob authors")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "simulator for learning mobile robotics")
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION
    "Runs controllers written in C, C++ or Python on robots with mass, tyres and\nnoisy sensors, in 3D worlds.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS
    OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)

# dpkg-shlibdeps finds the libraries that are linked, but not those that are loaded later.
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
if(SIMROB_VIEWER)
    list(APPEND loaded_packages libgl1-mesa-dri fonts-dejavu-core)
endif()
if(RAPTOR_FOUND)  # loaded for an ontology
    list(APPEND loaded_packages libraptor2-0)
endif()
list(JOIN loaded_packages ", " CPACK_DEBIAN_PACKAGE_DEPENDS)
# For building, running and debugging one's own controllers.
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "g++, cmake, make, pkg-config, binutils, python3, python3-numpy, bubblewrap")
if(SIMROB_VIEWER)  # for videos, and for opening an editor or the manual
    string(APPEND CPACK_DEBIAN_PACKAGE_RECOMMENDS ", ffmpeg, xdg-utils")
endif()
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "libeigen3-dev, nlohmann-json3-dev")  # for the part `jordan`

include(CPack)
