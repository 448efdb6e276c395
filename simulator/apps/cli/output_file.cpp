#include "apps/cli/output_file.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <map>

#include "io/files/output_path.hpp"
#include "io/meshes/mesh_file.hpp"
#include "io/recording/database.hpp"
#include "io/urdf/model_file.hpp"
#include "runtime/platform/file_lock.hpp"

namespace simrob::host {

namespace {

/// Whether an existing file is an earlier output of this kind, going by its name or how it starts.
bool is_replaceable(const std::filesystem::path& path, const std::string& extension) {
    const std::string start = start_of_file(path, 8);
    return lower_case(path.extension().string()) == extension ||
           start.starts_with(extension == ".png" ? "\x89PNG" : "t,robot,") ||
           (extension == ".csv" && start == "seed,out");
}

}  // namespace

void claim_output(const std::filesystem::path& path) {
    static std::map<std::filesystem::path, FileLock> claimed;
    std::error_code unreachable;
    claimed.try_emplace(weakly_canonical(absolute(path), unreachable), path);
}

void check_output(const std::string& option, const std::filesystem::path& path, const std::string& extension,
                  IsOfKind is_of_kind) {
    if (path.empty()) return;
    const Location location = Location::in_option(option + " " + path.string());
    std::error_code ignored;
    if (is_directory(path, ignored)) throw InputError(location, "this is a folder; name a file in it");
    check_parent_folder(path, location);
    constexpr std::array inputs{".yaml", ".yml", ".json", ".pgm", ".so", ".dll", ".py", ".c", ".cpp", ".h", ".hpp"};
    const bool is_database = extension == ".db";
    if (is_database && (path == "-" || is_other(path, ignored)))
        throw InputError(location, "a database needs a file of its own");
    if (std::ranges::count(inputs, lower_case(path.extension().string())) > 0 ||
        (is_mesh_file(path) && extension != ".glb") || is_model_file(path) ||
        (!is_database && is_database_file(path))) {
        throw InputError(location, fmt::format("this would overwrite an input file; end the name with {}", extension));
    }
    if (is_regular_file(path, ignored) && file_size(path, ignored) > 0 &&
        !(is_of_kind != nullptr ? is_of_kind(path) : is_replaceable(path, extension))) {
        throw InputError(location,
                         "this would overwrite a file of another kind; choose a new name, or delete it first");
    }
    claim_output(path);
}

}  // namespace simrob::host
