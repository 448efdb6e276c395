#include "cli/output_file.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "formats/mesh_file.hpp"
#include "formats/urdf_file.hpp"
#include "record/recording_reader.hpp"

namespace simrob {

void check_output(const std::string& option, const std::filesystem::path& path, const std::string& extension) {
    if (path.empty()) return;
    const Location location = Location::in_option(option + " " + path.string());
    std::error_code ignored;
    if (is_directory(path, ignored)) throw InputError(location, "this is a folder; name a file in it");
    if (path.has_parent_path() && !is_directory(path.parent_path(), ignored)) {
        throw InputError(location,
                         fmt::format("there is no folder '{}'; create it first", path.parent_path().string()));
    }
    constexpr std::array inputs{".yaml", ".yml", ".json", ".pgm", ".so", ".py", ".c", ".cpp", ".h", ".hpp"};
    const bool is_recording = extension == ".db";
    if (is_recording && (path == "-" || is_other(path, ignored)))
        throw InputError(location, "a recording needs a file of its own");
    if (std::ranges::count(inputs, lower_case(path.extension().string())) > 0 || is_mesh_file(path) ||
        is_urdf_file(path) || (!is_recording && is_database_file(path))) {
        throw InputError(location, fmt::format("this would write over an input; end the name with {}", extension));
    }
}

}  // namespace simrob
