// Where SimRob is installed, going by the place of its library. The program that runs may be anyone's.
#pragma once

#include <array>
#include <filesystem>

namespace simrob::host {

// The program and its library within an installation, and the interpreter to seek in PATH.
#ifdef _WIN32
inline constexpr std::array program_files{"bin/simrob.exe", "bin/libsimrob.dll"};
inline constexpr const char* usual_python = "python";  // "python3" would open the Microsoft Store
#else
inline constexpr std::array program_files{"bin/simrob", "lib/libsimrob.so"};
inline constexpr const char* usual_python = "python3";
#endif

/// The file that PREFIX/lib/libsimrob.so leads to. It is absolute, and has no symbolic links.
std::filesystem::path library_file();

/// The folder that holds bin/simrob, lib/simrob and share/simrob.
std::filesystem::path installation_prefix();

}  // namespace simrob::host
