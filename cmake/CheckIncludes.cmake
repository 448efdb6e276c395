# Fails if a source in FOLDERS includes what it may not. FOLDERS and ALLOWED lie below ROOT.
cmake_minimum_required(VERSION 3.22)

# The operating system's headers. Only sources in runtime/platform may include them, and no portable header may.
set(system_folders sys linux asm bits arpa net netinet mach mach-o boost/process)
set(system_headers aio alloca dirent dlfcn elf endian execinfo fcntl fnmatch ftw glob grp ifaddrs langinfo libgen link
                   malloc mqueue netdb poll pthread pty pwd sched seccomp semaphore signal spawn strings syscall syslog
                   termios ucontext unistd utime wait windows winsock2 wordexp)
list(JOIN system_folders | system_folders)
list(JOIN system_headers | system_headers)
set(system_include "[<\"]((${system_folders})[/.].*|(${system_headers})\\.h|csignal)[>\"]")

foreach(folder ${FOLDERS})
    file(GLOB files RELATIVE ${ROOT} ${ROOT}/${folder}/*.[ch]pp)
    foreach(file ${files})
        file(STRINGS ${ROOT}/${file} lines REGEX "^ *# *include")
        foreach(line ${lines})
            if(line MATCHES "\"((core|io|runtime|tools|apps)/.*)/[^/]*\"" AND NOT CMAKE_MATCH_1 IN_LIST ALLOWED)
                message(SEND_ERROR "${file}: ${line}: ${folder} does not use ${CMAKE_MATCH_1}. Move the code to a "
                                   "folder that does; docs/architecture.md gives the order")
            endif()
            if(line MATCHES "${system_include}" AND NOT file MATCHES "^runtime/platform/(.*\\.cpp|windows/.*)$")
                message(SEND_ERROR "${file}: ${line}: this is a header of the operating system. Move the call to a "
                                   ".cpp file in runtime/platform, behind a portable header")
            endif()
        endforeach()
    endforeach()
endforeach()
