// The questions that are asked before a file is written or work is dropped. It needs no graphics.
#pragma once

#include <string>

#include "viewer/workbench.hpp"

namespace simrob::viewer {

class Saver {
public:
    enum class Question { none, file_name, overwrite, drop_edits };

    /// Asks for a name. Without a robot, it is the scenario that is saved.
    void begin(std::optional<std::size_t> robot, const std::string& stem);
    /// Asks first if that would lose edits. `bench` may be null.
    void quit(const Workbench* bench);

    // Answers.
    /// Save, overwrite, or save before quitting. Returns the name of the file, if one was written.
    std::string agree(Workbench& bench);
    void cancel();
    void quit_anyway();

    Question question() const { return question_; }
    bool saves_robot() const { return robot_.has_value(); }
    bool has_quit() const { return has_quit_; }

    std::string file_name;
    std::string error;  ///< why the last name would not do

private:
    Question question_ = Question::none;
    std::optional<std::size_t> robot_;
    bool quits_afterwards_ = false;
    bool has_quit_ = false;
};

}  // namespace simrob::viewer
