# Fails if a source in FOLDERS includes what it may not. FOLDERS and ALLOWED lie below ROOT.
cmake_minimum_required(VERSION 3.22)

foreach(folder ${FOLDERS})
    file(GLOB files RELATIVE ${ROOT} ${ROOT}/${folder}/*.[ch]pp)
    foreach(file ${files})
        file(STRINGS ${ROOT}/${file} lines REGEX "^#include ")
        foreach(line ${lines})
            if(line MATCHES "\"((core|io|runtime|tools|apps)/.*)/[^/]*\"" AND NOT CMAKE_MATCH_1 IN_LIST ALLOWED)
                message(SEND_ERROR "${file}: ${line}: ${folder} does not use ${CMAKE_MATCH_1}. Move the code to a "
                                   "folder that does; docs/architecture.md gives the order")
            endif()
        endforeach()
    endforeach()
endforeach()
