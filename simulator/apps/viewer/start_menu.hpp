// What the start screen offers. What cannot be done throws std::runtime_error, with the message to show.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace simrob::host {

struct StartItem {
    std::string name;
    std::string summary;
    std::filesystem::path picture = {};  ///< it may be missing
};

class StartMenu {
public:
    enum class Shelf { scenarios, assignments };

    virtual ~StartMenu() = default;

    std::vector<StartItem> scenarios;
    std::vector<StartItem> assignments;
    std::vector<StartItem> robots;  ///< for a new world
    std::vector<std::filesystem::path> recent_files;
    std::filesystem::path work_folder;    ///< where new folders go unless the user says otherwise
    std::filesystem::path manual;         ///< a page or a folder
    std::filesystem::path file_at_fault;  ///< what the user may want to edit after an error, if that is known
    Shelf shelf = Shelf::scenarios;       ///< the one that is shown, now and when the user comes back

    // After any of these, there is something for the next window to show.
    virtual void open_scenario(const std::string& bundled_name) = 0;
    /// A scenario, assignment, recording, mesh or map.
    virtual void open_file(const std::filesystem::path& file) = 0;
    virtual void create_world(const std::filesystem::path& folder, const std::string& robot) = 0;
    /// Copies the assignment to the folder, unless that holds it already.
    virtual void open_lab(const std::filesystem::path& folder, const std::string& assignment) = 0;
};

}  // namespace simrob::host
