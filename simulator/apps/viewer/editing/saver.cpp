#include "apps/viewer/editing/saver.hpp"

#include <ranges>
#include <utility>

#include "io/files/file_source.hpp"

namespace simrob::host::viewer {

void Saver::begin(const std::string& scenario_name, std::optional<std::string> robot) {
    scenario_name_ = scenario_name;
    robot_ = std::move(robot);
    choose_robot_only(robot_ && (chosen_.contains(robot_) || !chosen_.contains(std::nullopt)));
    question_ = Question::file_name;
}

std::string Saver::save_or_ask(EditTarget& target, const std::string& scenario_name) {
    const std::string own = target.own_file().string();
    begin(scenario_name);
    if (own.empty()) return {};
    file_name = own;
    return write(target);
}

void Saver::choose_robot_only(bool is_only) {
    is_robot_only_ = is_only;
    const std::string& stem = is_only && robot_ ? *robot_ : scenario_name_;
    const auto last = chosen_.find(subject());
    file_name =
        last != chosen_.end() ? last->second.name : stem + (stem.ends_with("_edited") ? ".yaml" : "_edited.yaml");
    error.clear();
}

std::filesystem::file_time_type Saver::SavedFile::time_of(const std::string& file) {
    std::error_code missing;
    return std::filesystem::last_write_time(file, missing);
}

/// With the files that were saved before, so that none of them is out of date; but not those that the user has edited.
void Saver::save(EditTarget& target) {
    std::erase_if(chosen_, [&](const auto& one) {
        return one.second.name == file_name || one.second.was_changed() || (one.first && !target.has_robot(*one.first));
    });
    std::map<Subject, SavedFile> files = chosen_;
    files[subject()] = {file_name};
    for (const auto& [robot, file] : std::views::reverse(files)) {  // the scenario last, since it may name the others
        robot ? target.save_robot(*robot, file.name) : target.save_scenario(file.name);
        chosen_[robot] = {file.name};
    }
}

void Saver::quit(const EditTarget* target) {
    has_quit_ = target == nullptr || !target->has_unsaved_edits();
    question_ = has_quit_ ? Question::none : Question::drop_edits;
}

std::string Saver::agree(EditTarget& target) {
    if (question_ == Question::drop_edits) {
        quits_afterwards_ = true;
        return save_or_ask(target, scenario_name_);
    }
    const Question answered = std::exchange(question_, Question::file_name);
    const std::string extension = lower_case(std::filesystem::path(file_name).extension().string());
    error = file_name.empty()                                                  ? "Type a name"
            : extension.empty() || extension == ".yaml" || extension == ".yml" ? ""
                                                                               : "End the name with .yaml";
    if (!error.empty()) return {};
    if (extension.empty()) file_name += ".yaml";

    std::error_code ignored;
    const auto last = chosen_.find(subject());
    const bool is_own = saves_robot()
                            ? last != chosen_.end() && last->second.name == file_name && !last->second.was_changed()
                            : equivalent(target.own_file(), file_name, ignored);
    if (answered == Question::file_name && !is_own && exists(std::filesystem::symlink_status(file_name, ignored))) {
        question_ = Question::overwrite;
        return {};
    }
    return write(target);
}

std::string Saver::write(EditTarget& target) {
    try {
        save(target);
    } catch (const std::runtime_error& failure) {
        error = failure.what();
        return {};
    }
    question_ = Question::none;
    has_quit_ = quits_afterwards_;
    return file_name;
}

void Saver::cancel() {
    question_ = question_ == Question::overwrite ? Question::file_name : Question::none;
    if (question_ == Question::none) quits_afterwards_ = false;
}

void Saver::quit_anyway() {
    has_quit_ = true;
}

}  // namespace simrob::host::viewer
