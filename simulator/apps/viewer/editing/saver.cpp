#include "apps/viewer/editing/saver.hpp"

#include <ranges>
#include <utility>

#include "io/files/file_source.hpp"

namespace simrob::host::viewer {

void Saver::begin(const std::string& scenario_name, std::optional<Robot> robot) {
    scenario_name_ = scenario_name;
    robot_ = std::move(robot);
    choose_robot_only(robot_ && (chosen_.contains(robot_->index) || !chosen_.contains(std::nullopt)));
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
    const std::string& stem = is_only && robot_ ? robot_->name : scenario_name_;
    const auto last = chosen_.find(subject());
    file_name = last != chosen_.end() ? last->second : stem + (stem.ends_with("_edited") ? ".yaml" : "_edited.yaml");
    error.clear();
}

/// With the files that were saved before, so that none of them is out of date.
void Saver::save(EditTarget& target) {
    std::map<Subject, std::string> files = chosen_;
    std::erase_if(files, [&](const auto& one) { return one.second == file_name; });
    files[subject()] = file_name;
    for (const auto& [robot, file] : std::views::reverse(files)) {  // the scenario last, since it may name the others
        robot ? target.save_robot(*robot, file) : target.save_scenario(file);
    }
    chosen_ = std::move(files);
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
    const bool is_own = saves_robot() ? chosen_.contains(subject()) && chosen_.at(subject()) == file_name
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
