#include "viewer/editing/saver.hpp"

#include <utility>

#include "model/file_source.hpp"

namespace simrob::viewer {

void Saver::begin(std::optional<std::size_t> robot, const std::string& stem) {
    robot_ = robot;
    file_name = stem + (stem.ends_with("_edited") ? ".yaml" : "_edited.yaml");
    error.clear();
    question_ = Question::file_name;
}

void Saver::quit(const Workbench* bench) {
    has_quit_ = bench == nullptr || !bench->has_unsaved_edits();
    question_ = has_quit_ ? Question::none : Question::drop_edits;
}

std::string Saver::agree(Workbench& bench) {
    if (question_ == Question::drop_edits) {
        begin(std::nullopt, "scenario");
        quits_afterwards_ = true;
        return {};
    }
    const Question answered = std::exchange(question_, Question::file_name);
    const std::string extension = lower_case(std::filesystem::path(file_name).extension());
    error = file_name.empty()                                                  ? "Type a name"
            : extension.empty() || extension == ".yaml" || extension == ".yml" ? ""
                                                                               : "End the name with .yaml";
    if (!error.empty()) return {};
    if (extension.empty()) file_name += ".yaml";

    std::error_code ignored;
    if (answered == Question::file_name && exists(std::filesystem::symlink_status(file_name, ignored))) {
        question_ = Question::overwrite;
        return {};
    }
    try {
        robot_ ? bench.save_robot(*robot_, file_name) : bench.save_scenario(file_name);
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

}  // namespace simrob::viewer
