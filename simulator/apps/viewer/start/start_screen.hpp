// What the user has chosen on the start screen. It needs no graphics.
#pragma once

#include <functional>

#include "apps/viewer/input.hpp"
#include "apps/viewer/panels/file_chooser.hpp"
#include "apps/viewer/start_menu.hpp"

namespace simrob::host::viewer {

class StartScreen {
public:
    enum class State { choosing, opened, quit };

    /// The question that comes before a folder is made: for an assignment, or else for a new world.
    struct NewFolder {
        const StartItem* assignment = nullptr;
        std::string folder;
        std::size_t robot = 0;  ///< as StartMenu::robots
    };

    /// `offered` must outlive it.
    explicit StartScreen(StartMenu& offered) : menu(offered) {}

    /// Those on the shelf whose name or summary has what is searched for.
    std::vector<const StartItem*> items() const;

    void choose(const StartItem& item);
    void ask_for_world();
    void ask_for_file();
    void open_file(const std::filesystem::path& file);
    /// Answers the question about a new folder.
    void create();
    /// Where `create` would write: a bare name goes in the menu's work folder.
    std::filesystem::path chosen_folder() const;
    void obey(Action action);
    /// Call often: after an error, it tries again once the file at fault has been saved.
    void retry_if_saved();
    bool has_card() const { return new_folder || chooser || !error.empty(); }

    StartMenu& menu;
    State state = State::choosing;
    std::string search;
    std::optional<NewFolder> new_folder;
    std::optional<FileChooser> chooser;
    std::string error;  ///< its card covers the others

private:
    void attempt(std::function<void()> opening);
    std::filesystem::file_time_type time_of_fault() const;

    std::function<void()> failed_opening_;
    std::filesystem::file_time_type failed_on_;
};

}  // namespace simrob::host::viewer
