#include "io/files/output_path.hpp"

#include <fmt/format.h>

#include <fstream>

namespace simrob::host {

void check_parent_folder(const std::filesystem::path& file, const Location& asked_at) {
    std::error_code ignored;
    if (!file.has_parent_path() || is_directory(file.parent_path(), ignored)) return;
    throw InputError(asked_at, fmt::format("there is no folder '{}'; create it first", file.parent_path().string()));
}

void make_folder(const std::filesystem::path& folder, const Location& asked_at) {
    std::error_code error;
    create_directories(folder, error);
    if (error) throw InputError(asked_at, fmt::format("cannot make this folder: {}; choose another", error.message()));
}

std::string start_of_file(const std::filesystem::path& file, std::size_t count) {
    std::error_code ignored;
    if (!is_regular_file(file, ignored)) return {};
    std::string start(count, '\0');
    start.resize(std::ifstream(file, std::ios::binary).read(start.data(), std::ssize(start)).gcount());
    return start;
}

}  // namespace simrob::host
