# Builds the library's examples for an Uno, as the Arduino IDE would. CMake has one compiler for each language, and
# that is the host's, so these are custom commands.

find_program(AVR_GCC avr-gcc REQUIRED)
find_path(ARDUINO_AVR cores/arduino/Arduino.h PATHS /usr/share/arduino/hardware/arduino/avr REQUIRED)

set(library ${PROJECT_SOURCE_DIR}/sdk/firmware/SimRob)
set(core ${ARDUINO_AVR}/cores/arduino)
set(board_flags -mmcu=atmega328p -DF_CPU=16000000L -DARDUINO=10819 -DARDUINO_AVR_UNO -DARDUINO_ARCH_AVR
    -I${library}/src)
set(avr_flags ${board_flags} -I${core} -I${ARDUINO_AVR}/variants/standard -Os -flto -ffunction-sections -fdata-sections)
set(avr_c_flags -std=gnu11)
set(avr_cxx_flags -x c++ -std=gnu++11 -fno-exceptions -fno-threadsafe-statics)

# avr_compile(LIST SOURCE [FLAG...]) appends the object file to LIST.
function(avr_compile list source)
    get_filename_component(name ${source} NAME)
    set(object ${CMAKE_CURRENT_BINARY_DIR}/${name}.o)
    set(language_flags ${avr_cxx_flags})
    if(name MATCHES "\\.c$")
        set(language_flags ${avr_c_flags})
    endif()
    add_custom_command(OUTPUT ${object} DEPENDS ${source} DEPFILE ${object}.d VERBATIM
                       COMMAND ${AVR_GCC} ${avr_flags} ${language_flags} ${ARGN} -MMD -MF ${object}.d
                               -c ${source} -o ${object})
    set(${list} ${${list}} ${object} PARENT_SCOPE)
endfunction()

# Only as much of the core as the library needs.
foreach(name abi.cpp HardwareSerial.cpp HardwareSerial0.cpp hooks.c main.cpp Print.cpp wiring.c wiring_analog.c
        wiring_digital.c)
    avr_compile(shared_objects ${core}/${name} -w)
endforeach()

set(avr_warnings -Wall -Wextra -Wshadow -Werror)
file(GLOB library_c_sources CONFIGURE_DEPENDS ${library}/src/*.c)
file(GLOB library_sources CONFIGURE_DEPENDS ${library}/src/simrob/*.cpp)
foreach(source ${library_c_sources} ${library_sources})
    avr_compile(shared_objects ${source} ${avr_warnings})
endforeach()

file(GLOB sketches CONFIGURE_DEPENDS ${library}/examples/*/*.ino)
foreach(sketch ${sketches})
    get_filename_component(name ${sketch} NAME_WE)
    set(objects ${shared_objects})
    avr_compile(objects ${sketch} ${avr_warnings})
    add_custom_command(OUTPUT ${name}.elf DEPENDS ${objects} VERBATIM
                       COMMAND ${AVR_GCC} ${avr_flags} -Wl,--gc-sections ${objects} -lm -o ${name}.elf)
    list(APPEND binaries ${name}.elf)
endforeach()
add_custom_target(sketches ALL DEPENDS ${binaries})

# For `./dev lint`. Nothing is ever deleted on the board, and a virtual destructor would link in the heap.
set(SIMROB_CLANG_TIDY clang-tidy-22 CACHE STRING "The program that lints the sketches")
add_custom_target(tidy_sketches VERBATIM
                  COMMAND ${SIMROB_CLANG_TIDY} --quiet --checks=-cppcoreguidelines-virtual-class-destructor
                          ${library_sources} ${sketches} -- --target=avr ${board_flags} ${avr_cxx_flags} -Os -w
                          -nostdlibinc -isystem /usr/lib/avr/include -isystem ${core}
                          -isystem ${ARDUINO_AVR}/variants/standard)
