#include "apps/viewer/start/start_screen.hpp"

#include "apps/viewer/editing/tool.hpp"
#include "core/model/letter_case.hpp"

namespace simrob::host::viewer {

std::vector<const StartItem*> StartScreen::items() const {
    std::vector<const StartItem*> found;
    for (const StartItem& item : menu.shelf == StartMenu::Shelf::scenarios ? menu.scenarios : menu.assignments) {
        if (lower_case(item.name + " " + item.summary).find(lower_case(search)) != std::string::npos)
            found.push_back(&item);
    }
    return found;
}

void StartScreen::choose(const StartItem& item) {
    if (menu.shelf == StartMenu::Shelf::scenarios)
        return attempt([this, name = item.name] { menu.open_scenario(name); });
    new_folder = {&item, item.name};
}

void StartScreen::ask_for_world() {
    std::error_code ignored;
    new_folder = {nullptr, first_free("world_", [&](const std::string& name) {
                      return exists(menu.work_folder / name, ignored);
                  })};
}

void StartScreen::ask_for_file() {
    std::error_code ignored;
    chooser = {
        "Open a scenario, a recording, a mesh or a map",
        FolderBrowser(is_directory(menu.work_folder, ignored) ? menu.work_folder : menu.work_folder.parent_path(),
                      {".yaml", ".yml", ".json", ".db", ".sdf", ".world", ".3ds", ".obj", ".stl", ".dae", ".gltf",
                       ".glb", ".fbx", ".pgm", ".png"})};
}

void StartScreen::open_file(const std::filesystem::path& file) {
    attempt([this, file] { menu.open_file(file); });
}

std::filesystem::path StartScreen::chosen_folder() const {
    const std::string typed = new_folder ? new_folder->folder : "";
    if (typed.starts_with("~/")) return menu.work_folder.parent_path() / typed.substr(2);
    return (menu.work_folder / typed).lexically_normal();
}

void StartScreen::create() {
    if (!new_folder) return;
    const NewFolder answer = *new_folder;
    if (answer.folder.find_first_not_of(' ') == std::string::npos) {
        error = "Type a name for the folder.";
    } else if (answer.assignment != nullptr) {
        attempt([this, answer] { menu.open_lab(chosen_folder(), answer.assignment->name); });
    } else {
        attempt([this, answer] { menu.create_world(chosen_folder(), menu.robots.at(answer.robot).name); });
    }
}

void StartScreen::obey(Action action) {
    const bool dismisses = action == Action::cancel || action == Action::confirm;
    if (action == Action::quit) {
        state = State::quit;
    } else if (dismisses && !error.empty()) {
        error.clear();
    } else if (action == Action::confirm) {
        create();
    } else if (action == Action::cancel) {
        new_folder.reset();
        chooser.reset();
    }
}

std::filesystem::file_time_type StartScreen::time_of_fault() const {
    std::error_code missing;
    return last_write_time(menu.file_at_fault, missing);
}

void StartScreen::retry_if_saved() {
    if (!error.empty() && failed_opening_ && !menu.file_at_fault.empty() && time_of_fault() != failed_on_)
        attempt(failed_opening_);
}

void StartScreen::attempt(std::function<void()> opening) {
    menu.file_at_fault.clear();
    try {
        opening();
        state = State::opened;
    } catch (const std::runtime_error& failure) {
        error = failure.what();
        failed_opening_ = std::move(opening);
        failed_on_ = time_of_fault();
    }
}

}  // namespace simrob::host::viewer
