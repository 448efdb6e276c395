// The questions that are asked before a file is written or work is dropped. It needs no graphics.
#pragma once

#include <map>
#include <string>

#include "apps/viewer/edit_target.hpp"

namespace simrob::host::viewer {

class Saver {
public:
    enum class Question { none, file_name, overwrite, drop_edits };

    /// Asks for a name, and offers the one that was last chosen. `robot` is the one whose sensors are being placed.
    void begin(const std::string& scenario_name, std::optional<std::string> robot = {});
    /// Saves the scenario to its own file without a question, and gives that file's name. If it has no such file, or
    /// that fails, it asks for a name and gives "".
    std::string save_or_ask(EditTarget& target, const std::string& scenario_name);
    /// While it asks for a name, and `can_save_robot`.
    void choose_robot_only(bool is_only);
    /// Asks first if that would lose edits. `target` may be null.
    void quit(const EditTarget* target);

    // Answers.
    /// Save, overwrite, or save before quitting. Returns the name of the file, if one was written.
    std::string agree(EditTarget& target);
    void cancel();
    void quit_anyway();

    Question question() const { return question_; }
    bool can_save_robot() const { return robot_.has_value(); }
    bool saves_robot() const { return is_robot_only_; }
    bool has_quit() const { return has_quit_; }

    std::string file_name;
    std::string error;  ///< why the last name would not do

private:
    using Subject = std::optional<std::string>;  ///< a robot's name, or the whole scenario
    struct SavedFile {
        std::string name;
        std::filesystem::file_time_type written = time_of(name);

        static std::filesystem::file_time_type time_of(const std::string& file);
        /// By another program.
        bool was_changed() const { return time_of(name) != written; }
    };

    Subject subject() const { return is_robot_only_ ? robot_ : std::nullopt; }
    void save(EditTarget& target);
    /// Ends the questions and gives the name, or notes the error.
    std::string write(EditTarget& target);

    Question question_ = Question::none;
    std::string scenario_name_ = "scenario";
    std::optional<std::string> robot_;
    bool is_robot_only_ = false;
    std::map<Subject, SavedFile> chosen_;  ///< the files that have been saved
    bool quits_afterwards_ = false;
    bool has_quit_ = false;
};

}  // namespace simrob::host::viewer
