// The names of compiled plugins. They end in .so on Linux and in .dll on Windows, and a scenario may say either.
#pragma once

#include <filesystem>

#include "core/model/letter_case.hpp"

namespace simrob::host {

/// On this system.
inline constexpr const char* plugin_extension = SIMROB_PLUGIN_EXTENSION;

inline bool is_plugin_file(const std::filesystem::path& path) {
    const std::string extension = lower_case(path.extension().string());
    return extension == ".so" || extension == ".dll";
}

inline std::filesystem::path as_plugin(std::filesystem::path path) {
    return path.replace_extension(plugin_extension);
}

}  // namespace simrob::host
