// The names and habits in which operating systems differ.
#pragma once

namespace simrob::host {

enum class Shell { posix, powershell };

struct SystemTraits {
    const char* program = "bin/simrob";  ///< within an installation
    const char* library = "lib/libsimrob.so";
    const char* c_compiler = "cc";  ///< this and the next are sought in PATH
    const char* make = "make";
    const char* make_generator = "Unix Makefiles";        ///< CMake's name for that
    const char* plugin_link_flag = "-Wl,--no-undefined";  ///< so that what links also loads
    const char* install_command = "sudo apt install";
    const char* debug_advice = "compile it with -g, and have addr2line (binutils) installed";
    const char* home_variable = "HOME";
    const char* state_variable = "XDG_STATE_HOME";  ///< names the folder where programs keep their history
    Shell shell = Shell::posix;
    bool can_confine = true;
    bool can_delete_loaded_file = true;
    bool has_symbolic_links = true;
    bool reuses_address = true;  ///< SO_REUSEADDR frees a port at once. On Windows it would share one that is in use
};

#if defined(_WIN32)
inline constexpr SystemTraits this_system{.program = "bin/simrob.exe",
                                          .library = "bin/libsimrob.dll",
                                          .c_compiler = "gcc",
                                          .make = "mingw32-make",
                                          .make_generator = "MinGW Makefiles",
                                          .plugin_link_flag = "-static",
                                          .install_command = "winget install",
                                          .debug_advice = "compile it with -g, or in Visual Studio as Debug",
                                          .home_variable = "USERPROFILE",
                                          .state_variable = "LOCALAPPDATA",
                                          .shell = Shell::powershell,
                                          .can_confine = false,
                                          .can_delete_loaded_file = false,
                                          .has_symbolic_links = false,
                                          .reuses_address = false};
#elif defined(__APPLE__)
inline constexpr SystemTraits this_system{.library = "lib/libsimrob.dylib",
                                          .plugin_link_flag = "-Wl,-undefined,error",
                                          .install_command = "brew install",
                                          .debug_advice = "compile it with -g",
                                          .can_confine = false,
                                          .can_delete_loaded_file = false};  // or a crash could not be traced to it
#else
inline constexpr SystemTraits this_system;
#endif

}  // namespace simrob::host
