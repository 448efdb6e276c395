// The cards and jobs behind the window's buttons. It needs no graphics.
#pragma once

#include "apps/viewer/editing/editor.hpp"
#include "apps/viewer/input.hpp"
#include "apps/viewer/panels/file_chooser.hpp"
#include "apps/viewer/workbench.hpp"

namespace simrob::host::viewer {

class BenchControls {
public:
    enum class Card { none, job, feedback, assignments, handout };

    static constexpr std::size_t seed_count = 100;

    /// All must outlive it.
    BenchControls(Workbench& bench, Editor& editor, Notice& notice)
        : workbench(bench), editor_(editor), notice_(notice) {}

    /// `robot` is the chosen one, if there is any. Returns whether the action was one of its own.
    bool obey(Action action, std::optional<std::size_t> robot);
    /// As Workbench::mark.
    void mark(std::size_t robot, const std::string& assignment);
    /// Returns whether there was a card. A job that is still running is stopped.
    bool close_card();
    bool has_card() const { return card != Card::none || controller_chooser; }
    bool is_busy() const;

    Workbench& workbench;
    Card card = Card::none;
    std::string last_assignment;  ///< that has marked
    std::optional<FileChooser> controller_chooser;

private:
    void record();
    void begin_marking(std::size_t robot);
    void edit_controller(std::size_t robot);

    Editor& editor_;
    Notice& notice_;
};

}  // namespace simrob::host::viewer
