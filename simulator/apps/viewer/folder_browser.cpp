#include "apps/viewer/folder_browser.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/model/letter_case.hpp"

namespace simrob::host::viewer {

FolderBrowser::FolderBrowser(const std::filesystem::path& start, std::vector<std::string> extensions)
    : extensions_(std::move(extensions)) {
    std::error_code ignored;
    folder_ = absolute(start, ignored);
    enter(folder_);
}

std::optional<std::filesystem::path> FolderBrowser::go_to(const std::string& name) {
    error.clear();
    // A path that is copied in a file manager comes in quotes.
    const bool is_quoted = name.size() > 1 && name.front() == '"' && name.back() == '"';
    std::filesystem::path path = (folder_ / (is_quoted ? name.substr(1, name.size() - 2) : name)).lexically_normal();
    std::error_code ignored;
    if (is_regular_file(path, ignored)) return path;
    if (is_directory(path, ignored)) {
        enter(path);
    } else {
        error = fmt::format("There is no file or folder '{}'. Check the name.", path.string());
    }
    return std::nullopt;
}

void FolderBrowser::enter(const std::filesystem::path& folder) {
    std::vector<Entry> found;
    std::error_code failure;
    for (std::filesystem::directory_iterator entry(folder, failure), end; !failure && entry != end;
         entry.increment(failure)) {
        std::error_code ignored;
        const Entry listed{entry->path().filename().string(), entry->is_directory(ignored)};
        const bool is_wanted = std::ranges::count(extensions_, lower_case(entry->path().extension().string())) > 0;
        const bool is_for_tools = listed.name == "__pycache__" || listed.name == "pyrightconfig.json";
        if (listed.name.starts_with('.') || is_for_tools || !(listed.is_folder || is_wanted)) continue;
        if (found.size() == most_entries) {
            error = fmt::format("Only {} entries are listed. Type the name if it is missing.", most_entries);
            break;
        }
        found.push_back(listed);
    }
    if (failure) {
        error = fmt::format("Cannot read '{}': {}.", folder.string(), failure.message());
        return;
    }
    std::ranges::sort(found, {},
                      [](const Entry& entry) { return std::pair(!entry.is_folder, lower_case(entry.name)); });
    entries_ = std::move(found);
    folder_ = folder;
}

}  // namespace simrob::host::viewer
