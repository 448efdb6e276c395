#include "apps/viewer/bench_controls.hpp"

#include "runtime/platform/desktop/desktop.hpp"

namespace simrob::host::viewer {

bool BenchControls::obey(Action action, std::optional<std::size_t> robot) {
    if (action == Action::record) {
        record();
    } else if (action == Action::show_handout && workbench.handout()) {
        close_card();
        card = Card::handout;
    } else if (action == Action::show_results && workbench.job()) {
        card = Card::job;
    } else if (action == Action::try_seeds && robot) {
        if (editor_.attempt([&] { workbench.try_seeds(seed_count); })) card = Card::job;
    } else if (action == Action::mark && robot) {
        begin_marking(*robot);
    } else if (action == Action::edit_controller && robot) {
        edit_controller(*robot);
    } else {
        return false;
    }
    return true;
}

void BenchControls::record() {
    if (!editor_.attempt([&] { workbench.restart_and_record(); })) return;
    notice_.post("Recording this run to " + std::filesystem::absolute(editor_.target().recording_file()).string() +
                 ". To watch it later, click Home");
}

void BenchControls::begin_marking(std::size_t robot) {
    close_card();
    if (workbench.controller_source(robot).empty()) {
        notice_.post(
            "This button marks a Python file. Choose yours in the Controller tab. For C or C++, use `simrob grade`.",
            true);
    } else if (workbench.handout()) {
        mark(robot, "");
    } else {
        card = Card::assignments;
    }
}

void BenchControls::mark(std::size_t robot, const std::string& assignment) {
    last_assignment = assignment;
    card = editor_.attempt([&] { workbench.mark(robot, assignment); }) ? Card::job : Card::none;
}

void BenchControls::edit_controller(std::size_t robot) {
    const std::filesystem::path source = workbench.controller_source(robot);
    if (source.empty()) return;
    workbench.watch_files();
    const std::string file = absolute(source).make_preferred().string();
    if (!open_in_text_editor(source))
        return notice_.post("No editor was found. Open this file in your own editor: " + file, true);
    notice_.post("Edit " + file + ". The run starts again each time that you save it");
}

bool BenchControls::close_card() {
    workbench.stop_job();
    const bool had_card = has_card();
    card = Card::none;
    controller_chooser.reset();
    return had_card;
}

bool BenchControls::is_busy() const {
    const std::optional<JobReport> job = workbench.job();
    return job && job->is_running;
}

}  // namespace simrob::host::viewer
