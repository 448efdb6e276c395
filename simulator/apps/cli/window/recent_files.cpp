#include "apps/cli/window/recent_files.hpp"

#include <fstream>

#include "core/model/errors.hpp"
#include "io/results/json.hpp"
#include "runtime/platform/environment.hpp"
#include "runtime/platform/system.hpp"
#include "runtime/platform/whole_file.hpp"

namespace simrob::host {
namespace {

constexpr int recent_list_version = 1;

std::filesystem::path recent_list() {
    const std::filesystem::path named = environment_variable(this_system.state_variable).value_or("");
    return (named.is_absolute() ? named : home_folder() / ".local/state") / "simrob/recent.json";
}

}  // namespace

std::filesystem::path home_folder() {
    const std::filesystem::path named = environment_variable(this_system.home_variable).value_or("");
    return (named.is_absolute() ? named : std::filesystem::current_path()).lexically_normal();
}

std::vector<std::filesystem::path> recent_files() {
    std::ifstream text(recent_list());
    const Json list = Json::parse(text, nullptr, /*allow_exceptions=*/false);
    std::vector<std::filesystem::path> files;
    if (!list.is_object() || list.value("version", Json()) != recent_list_version) return files;
    std::error_code gone;
    for (const Json& name : list.value("files", Json::array())) {
        if (name.is_string() && std::filesystem::is_regular_file(name.get<std::string>(), gone))
            files.emplace_back(name.get<std::string>());
    }
    return files;
}

void note_recent_file(const std::filesystem::path& file) {
    constexpr std::size_t most = 10;
    std::error_code failure;
    if (!file.has_extension() || !is_regular_file(file, failure)) return;
    const std::filesystem::path newest = absolute(file).lexically_normal();
    Json names{newest.string()};
    for (const std::filesystem::path& older : recent_files()) {
        if (older != newest && names.size() < most) names.push_back(older.string());
    }
    create_directories(recent_list().parent_path(), failure);
    try {
        write_whole_file(recent_list(), to_text(Json{{"version", recent_list_version}, {"files", names}}));
    } catch (const std::runtime_error&) {  // NOLINT(bugprone-empty-catch): as in a home that cannot be written to
    }
}

}  // namespace simrob::host
