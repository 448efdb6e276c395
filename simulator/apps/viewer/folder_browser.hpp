// Goes through the user's folders in search of a file. It needs no graphics.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace simrob::host::viewer {

class FolderBrowser {
public:
    struct Entry {
        std::string name;
        bool is_folder = false;

        bool operator==(const Entry&) const = default;
    };

    static constexpr std::size_t most_entries = 5000;

    /// It lists only files with these extensions, which are in lower case, as in ".yaml".
    FolderBrowser(const std::filesystem::path& start, std::vector<std::string> extensions);

    /// Enters a folder, or gives a file, as an absolute path. `name` is relative to the folder at hand, or absolute.
    std::optional<std::filesystem::path> go_to(const std::string& name);

    const std::filesystem::path& folder() const { return folder_; }
    /// Folders first, and then by name. Hidden ones are left out.
    const std::vector<Entry>& entries() const { return entries_; }

    std::string error;  ///< about the last name

private:
    void enter(const std::filesystem::path& folder);

    std::vector<std::string> extensions_;
    std::filesystem::path folder_;
    std::vector<Entry> entries_;
};

}  // namespace simrob::host::viewer
