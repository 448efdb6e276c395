# Cross-builds SimRob's libraries for Windows, into SIMROB_WINDOWS_PREFIX. sources.txt gives their versions.
cmake_minimum_required(VERSION 3.22)
project(SimRobWindowsLibraries LANGUAGES NONE)
include(ExternalProject)
if(POLICY CMP0135)
    cmake_policy(SET CMP0135 OLD)  # archives keep their times, or make would run autoconf again
endif()

set(MIRROR http://deb.debian.org/debian CACHE STRING "Where Debian's packages are")
set(prefix $ENV{SIMROB_WINDOWS_PREFIX})
set(sources ${PROJECT_BINARY_DIR}/sources)
file(STRINGS sources.txt pins REGEX "^[0-9a-f]+  ")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS sources.txt)
file(CONFIGURE OUTPUT ${prefix}/include/Windows.h CONTENT "#include <windows.h>\n")  # as ODE spells it
file(MAKE_DIRECTORY ${prefix}/lib)
file(CREATE_LINK libode_doubles.a ${prefix}/lib/libode.a SYMBOLIC)  # as its pkg-config file does

# Sets `download` to ExternalProject's arguments for a source package's "orig" or "debian" archive.
function(find_archive name part)
    list(FILTER pins INCLUDE REGEX "  ${name}_.*\\.${part}\\.tar")
    string(REGEX MATCH "^([0-9a-f]+)  (.*)" found "${pins}")
    set(hash ${CMAKE_MATCH_1})
    set(file ${CMAKE_MATCH_2})
    string(REGEX MATCH "^(lib)?." letter ${name})
    set(download URL ${MIRROR}/pool/main/${letter}/${name}/${file} URL_HASH SHA256=${hash} DOWNLOAD_NO_PROGRESS ON
                 DOWNLOAD_DIR ${PROJECT_BINARY_DIR}/archives PARENT_SCOPE)
endfunction()

# library(SOURCE_PACKAGE LICENCE file... [PLAIN] [FAST] [FOLDER of CMakeLists.txt] [PATCH shell command]
#         [DEPENDS packages...] [OPTIONS NAME=VALUE...])
# PLAIN builds it by plain/CMakeLists.txt. FAST is for those whose speed matters; the rest compile more quickly.
function(library name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "PLAIN;FAST" "FOLDER;PATCH" "LICENCE;DEPENDS;OPTIONS")
    find_archive(${name} orig)
    set(root ${sources}/${name})
    set(folder ${root}/${arg_FOLDER})
    if(arg_PLAIN)
        set(folder ${PROJECT_SOURCE_DIR}/plain)
        list(APPEND arg_OPTIONS NAME=${name} ROOT=${root})
    endif()
    set(flags "-O1 -DNDEBUG -w")
    if(arg_FAST)
        set(flags "-O2 -DNDEBUG -w")
    endif()
    string(REPLACE "\n" "" patch "true && ${arg_PATCH}")
    string(REGEX REPLACE " && $" "" patch "${patch}")
    list(TRANSFORM arg_OPTIONS PREPEND -D)
    list(TRANSFORM arg_LICENCE PREPEND ${root}/)
    ExternalProject_Add(${name} ${download} SOURCE_DIR ${root} DEPENDS ${arg_DEPENDS}
        PATCH_COMMAND sh -c "${patch}"
        CONFIGURE_COMMAND ${CMAKE_COMMAND} -S ${folder} -G Ninja --toolchain ${PROJECT_SOURCE_DIR}/toolchain.cmake
            --install-prefix ${prefix} --no-warn-unused-cli -Wno-dev -DCMAKE_BUILD_TYPE=Release -DBUILD_SHARED_LIBS=OFF
            -DBUILD_TESTING=OFF -DCMAKE_C_FLAGS_RELEASE=${flags} -DCMAKE_CXX_FLAGS_RELEASE=${flags} ${arg_OPTIONS}
        BUILD_COMMAND ${CMAKE_COMMAND} --build .
        INSTALL_COMMAND ${CMAKE_COMMAND} --install .
        COMMAND ${CMAKE_COMMAND} -E make_directory ${prefix}/licences/${name}
        COMMAND ${CMAKE_COMMAND} -E copy ${arg_LICENCE} ${prefix}/licences/${name}
        LOG_DIR ${PROJECT_BINARY_DIR}/logs LOG_CONFIGURE ON LOG_BUILD ON LOG_INSTALL ON LOG_MERGED_STDOUTERR ON)
endfunction()

library(apriltag PLAIN LICENCE LICENSE.md  # MinGW has POSIX threads of its own
        PATCH "sed -i 's/def _WIN32/def _MSC_VER/' common/pthreads_cross.[ch]")
library(boost1.74 PLAIN LICENCE LICENSE_1_0.txt)
library(cli11 PLAIN LICENCE LICENSE)
library(eigen3 PLAIN LICENCE COPYING.README COPYING.MPL2 COPYING.BSD)
library(icu PLAIN LICENCE LICENSE)
library(libexif PLAIN LICENCE COPYING)
library(libkainjow-mustache PLAIN LICENCE LICENSE)
library(libstb PLAIN FAST LICENCE LICENSE)
library(nlohmann-json3 PLAIN LICENCE LICENSE.MIT)
library(pybind11 PLAIN LICENCE LICENSE)
library(recastnavigation PLAIN FAST LICENCE License.txt)
library(sqlite3 PLAIN LICENCE LICENSE.md)
library(tinyxml PLAIN LICENCE readme.txt)
library(urdfdom-headers PLAIN LICENCE LICENSE)
library(zlib PLAIN FAST LICENCE README)

library(console-bridge LICENCE LICENSE)
library(fmtlib FAST LICENCE LICENSE.rst OPTIONS FMT_TEST=OFF FMT_DOC=OFF)
library(freetype LICENCE docs/FTL.TXT
        OPTIONS FT_DISABLE_ZLIB=ON FT_DISABLE_BZIP2=ON FT_DISABLE_PNG=ON FT_DISABLE_HARFBUZZ=ON FT_DISABLE_BROTLI=ON)
library(imgui PLAIN LICENCE LICENSE.txt DEPENDS freetype)
library(googletest LICENCE LICENSE)
library(libzstd FAST FOLDER build/cmake LICENCE LICENSE
        OPTIONS ZSTD_BUILD_SHARED=OFF ZSTD_BUILD_PROGRAMS=OFF ZSTD_LEGACY_SUPPORT=OFF)
library(lz4 FAST FOLDER build/cmake LICENCE lib/LICENSE OPTIONS LZ4_BUILD_CLI=OFF LZ4_BUILD_LEGACY_LZ4C=OFF)
library(rapidcheck LICENCE LICENSE.md)
library(tinyxml2 LICENCE LICENSE.txt)
library(yaml-cpp LICENCE LICENSE OPTIONS YAML_CPP_BUILD_TESTS=OFF YAML_CPP_BUILD_TOOLS=OFF)
# It is loaded before SimRob's own library, and uses thread_local variables as it loads.
cmake_path(SET thread_exit NORMALIZE ${PROJECT_SOURCE_DIR}/../../simulator/runtime/platform/windows/thread_exit.cpp)
library(onetbb FAST LICENCE LICENSE.txt OPTIONS BUILD_SHARED_LIBS=ON TBB_TEST=OFF TBB_STRICT=OFF TBB_ENABLE_IPO=OFF
                                                TBBMALLOC_BUILD=OFF TBB_DISABLE_HWLOC_AUTOMATIC_SEARCH=ON
                                                CMAKE_SHARED_LINKER_FLAGS=${thread_exit})
library(pagmo PLAIN LICENCE COPYING.lgpl3 COPYING.gpl3 DEPENDS boost1.74 onetbb)
library(urdfdom PLAIN LICENCE LICENSE DEPENDS urdfdom-headers console-bridge tinyxml)
library(libarchive LICENCE COPYING DEPENDS zlib libzstd lz4
        OPTIONS ENABLE_TEST=OFF ENABLE_TAR=OFF ENABLE_CPIO=OFF ENABLE_CAT=OFF ENABLE_WERROR=OFF ENABLE_ZSTD=OFF
                ENABLE_LZ4=OFF ENABLE_OPENSSL=OFF ENABLE_LIBXML2=OFF ENABLE_EXPAT=OFF ENABLE_ICONV=OFF)
library(ode FAST LICENCE LICENSE-BSD.TXT
        OPTIONS ODE_DOUBLE_PRECISION=ON ODE_WITH_DEMOS=OFF ODE_WITH_TESTS=OFF ODE_WITH_OPCODE=OFF ODE_WITH_OU=ON)
library(libsdl2 LICENCE LICENSE.txt
        OPTIONS SDL_SHARED=ON SDL_STATIC=OFF SDL_TEST=OFF SDL_AUDIO=OFF SDL_RENDER=OFF SDL_VULKAN=OFF)

# Its build takes Windows for MSVC. MinGW does not align the stack for AVX, so SSE2 is the widest set that is safe.
library(embree FAST LICENCE LICENSE.txt third-party-programs.txt
        PATCH "sed -i 's/INCLUDE (msvc)/INCLUDE (gnu)/' CMakeLists.txt &&
               sed -i '/FORTIFY_SOURCE\\|-z,/d' common/cmake/gnu.cmake &&
               sed -i 's/embree.rc//' kernels/CMakeLists.txt &&
               touch readme.pdf"
        OPTIONS EMBREE_STATIC_LIB=ON EMBREE_TASKING_SYSTEM=INTERNAL EMBREE_MAX_ISA=SSE2 EMBREE_ISPC_SUPPORT=OFF
                EMBREE_TUTORIALS=OFF EMBREE_IGNORE_CMAKE_CXX_FLAGS=OFF EMBREE_GEOMETRY_QUAD=OFF
                EMBREE_GEOMETRY_CURVE=OFF EMBREE_GEOMETRY_SUBDIVISION=OFF EMBREE_GEOMETRY_GRID=OFF
                EMBREE_GEOMETRY_POINT=OFF)

# Debian has taken three of its parts out. UTF8-CPP is the one of this system.
set(formats 3DS COLLADA GLTF FBX PLY)
list(TRANSFORM formats REPLACE ".+" "ASSIMP_BUILD_\\0_IMPORTER=ON")
library(assimp LICENCE LICENSE contrib/rapidjson/license.txt contrib/pugixml/readme.txt DEPENDS zlib libstb
        PATCH "mkdir -p contrib/stb contrib/unzip contrib/utf8cpp && cp ../libstb/stb_image.h contrib/stb &&
               cp ../zlib/contrib/minizip/*.[ch] contrib/unzip && touch contrib/unzip/crypt.c &&
               cp -rL /usr/include/utf8cpp/. contrib/utf8cpp/source"
        OPTIONS ASSIMP_BUILD_ALL_IMPORTERS_BY_DEFAULT=OFF ${formats} ASSIMP_NO_EXPORT=ON ASSIMP_BUILD_TESTS=OFF
                ASSIMP_BUILD_ASSIMP_TOOLS=OFF ASSIMP_BUILD_ZLIB=OFF ASSIMP_WARNINGS_AS_ERRORS=OFF)

# Debian's patches let it use a newer ImGui, and keep it from downloading one.
find_archive(ogre-1.12 debian)
ExternalProject_Add(ogre-patches ${download} SOURCE_DIR ${sources}/ogre-patches
                    CONFIGURE_COMMAND "" BUILD_COMMAND "" INSTALL_COMMAND "")
set(unused COMPONENT_BITES COMPONENT_CSHARP COMPONENT_HLMS COMPONENT_JAVA COMPONENT_MESHLODGENERATOR COMPONENT_PAGING
           COMPONENT_PROPERTY COMPONENT_PYTHON COMPONENT_RTSHADERSYSTEM COMPONENT_TERRAIN COMPONENT_VOLUME DEPENDENCIES
           PLUGIN_BSP PLUGIN_DOT_SCENE PLUGIN_OCTREE PLUGIN_PCZ PLUGIN_PFX PLUGIN_STBI PLUGIN_ASSIMP RENDERSYSTEM_D3D9
           RENDERSYSTEM_D3D11 RENDERSYSTEM_GL RENDERSYSTEM_GLES2 SAMPLES TOOLS)
list(TRANSFORM unused REPLACE ".+" "OGRE_BUILD_\\0=OFF")
library(ogre-1.12 LICENCE LICENSE DEPENDS ogre-patches freetype imgui libstb zlib
        PATCH "xargs -I NAME -a ../ogre-patches/patches/series patch -s -p1 -i ../ogre-patches/patches/NAME"
        OPTIONS ${unused} OGRE_CONFIG_ENABLE_ZIP=OFF OGRE_INSTALL_DEPENDENCIES=OFF OGRE_COPY_DEPENDENCIES=OFF
                OGRE_INSTALL_DOCS=OFF OGRE_INSTALL_SAMPLES=OFF OGRE_CONFIG_THREADS=0)

# addr2line names the line of a crash. A student's compiler has one, but an editor may keep that out of PATH.
find_archive(binutils orig)
cmake_host_system_information(RESULT cores QUERY NUMBER_OF_LOGICAL_CORES)
ExternalProject_Add(binutils ${download} SOURCE_DIR ${sources}/binutils
    CONFIGURE_COMMAND <SOURCE_DIR>/configure --host=x86_64-w64-mingw32 --disable-nls --disable-plugins --disable-libctf
        --disable-werror --without-zstd CC=x86_64-w64-mingw32-gcc-posix "CFLAGS=-O1 -w" LDFLAGS=-s
    BUILD_COMMAND make -j${cores} MAKEINFO=true all-bfd configure-binutils
    COMMAND make -j${cores} -C binutils addr2line.exe
    INSTALL_COMMAND install -D binutils/.libs/addr2line.exe ${prefix}/bin/addr2line.exe
    COMMAND install -D <SOURCE_DIR>/COPYING3 ${prefix}/licences/binutils/COPYING3
    LOG_DIR ${PROJECT_BINARY_DIR}/logs LOG_CONFIGURE ON LOG_BUILD ON LOG_MERGED_STDOUTERR ON)
