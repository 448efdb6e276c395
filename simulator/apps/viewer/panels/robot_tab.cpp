// What the chosen robot senses, is told and says.
#include <fmt/format.h>

#include "apps/viewer/panels/panels.hpp"
#include "apps/viewer/panels/widgets.hpp"

namespace simrob::host::viewer {
namespace {

void lay_out_status(Presenter& presenter, const RobotSnapshot& robot) {
    const ViewModel& view_model = presenter.view_model;
    const std::size_t count = view_model.robots().size();
    write_heading(view_model.robots()[view_model.chosen_robot()]->name);
    if (count > 1 && presenter.allows(Action::next_robot)) {
        ImGui::SameLine(ImGui::GetWindowContentRegionMax().x - em(6.5F));
        const std::string label = fmt::format("{} of {} ›###next", view_model.chosen_robot() + 1, count);
        if (button(label.c_str(), -1, false, "The next robot: Tab")) presenter.obey(Action::next_robot);
    }
    constexpr std::array progress_words{"running", "done", "gave up", "failed"};
    const std::optional<Ending> ending = view_model.playback().ending();
    const bool was_stopped = ending && robot.progress == Progress::running;
    const std::string_view progress =
        was_stopped ? "stopped" : progress_words.at(static_cast<std::size_t>(robot.progress));
    const std::string_view state = robot.report.state;
    // One line each, so that what follows keeps still under the pointer.
    write_row(width_of(state) < em(13) ? "state" : "", state.empty() ? "–" : state, accent_colour);
    write_row("controller", presenter.driver.has_the_wheel && robot.progress == Progress::running ? "you" : progress,
              robot.progress > Progress::done ? alarm_colour : text_colour);
    if (!robot.is_real)
        write_row("contacts", std::to_string(robot.contacts), robot.contacts > 0 ? alarm_colour : text_colour);
    write_row("outcome", ending ? ending->headline : "–",
              !ending        ? text_colour
              : ending->good ? good_colour
                             : alarm_colour);
}

/// The status has room for two lines, so that what follows keeps still under the pointer.
void lay_out_task(const ViewModel& view_model, const std::string& status) {
    const std::optional<TaskDescription> task = view_model.source().task(view_model.chosen_robot());
    if (!task) return;
    write_section("");
    const double left = std::max(task->time_limit - view_model.playback().time(), 0.0);
    write_row("Task",
              view_model.playback().ending() ? "the run has ended" : fmt::format("the run ends in {:.1f} s", left));
    if (task->instructions.empty() && status.empty())
        return write("There is no task. Set one in the World tab.", muted_colour);
    write(task->instructions);
    if (status.empty()) return;
    const float top = ImGui::GetCursorPosY();
    write(status, accent_colour);
    ImGui::SetCursorPosY(std::max(ImGui::GetCursorPosY(), top + em(2) + ImGui::GetStyle().ItemSpacing.y));
}

void lay_out_signal(const Signal& signal, const RobotSnapshot& robot, Plots& plots) {
    if (!ImGui::IsRectVisible({1, em()})) {
        ImGui::Dummy({1, em()});
        return;
    }
    const double number = signal.value(robot);
    std::string value = reading_text(number, signal.unit);
    if (std::isinf(number) && signal.unit == "m") value += number > 0 ? " (too far)" : " (too near)";
    if (choice(signal.name, plots.shows(signal.name))) plots.toggle(signal.name);
    if (std::isinf(number))
        explain(number > 0
                    ? "inf: nothing is in range. In your code, range() gives the sensor's greatest range instead"
                    : "-inf: something is too close. In your code, range() gives the sensor's least range instead");
    if (std::isnan(number)) explain("nan: there is no valid value");
    ImGui::SameLine(ImGui::GetWindowContentRegionMax().x - width_of(value) - 1);
    write(value);
}

void lay_out_signals(ViewModel& view_model, const RobotSnapshot& robot) {
    std::string group;
    bool is_open = true;
    const std::size_t plotted = view_model.plots().shown().size();
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {em(0.3F), em(0.19F)});
    for (const Signal& signal : signals_of(*view_model.robots()[view_model.chosen_robot()], robot)) {
        if (std::exchange(group, signal.group) != signal.group) {
            write_section("");
            ImGui::PushStyleColor(ImGuiCol_Text, muted_colour);
            is_open = ImGui::TreeNodeEx(
                group.c_str(),
                ImGuiTreeNodeFlags_NoTreePushOnOpen | (signal.is_one_of_many ? 0 : ImGuiTreeNodeFlags_DefaultOpen),
                "%s", group.c_str());
            ImGui::PopStyleColor();
        }
        if (is_open) lay_out_signal(signal, robot, view_model.plots());
    }
    ImGui::PopStyleVar();
    if (plotted == 0 && !view_model.plots().shown().empty())
        view_model.seek(view_model.playback().time());  // for their past
}

}  // namespace

void lay_out_robot_tab(Presenter& presenter) {
    ViewModel& view_model = presenter.view_model;
    if (view_model.robots().empty()) {
        write("There is no robot.", muted_colour);
        return;
    }
    const RobotSnapshot robot =
        view_model.moment().snapshot.robots[view_model.chosen_robot()];  // a click may replace it
    const std::size_t chosen = view_model.chosen_robot();
    lay_out_status(presenter, robot);
    lay_out_task(view_model, robot.task_status);
    const float third = share_of_row(3);
    if (button("Beams", third, presenter.shows_beams, "Show what the range sensors measure: B"))
        presenter.obey(Action::toggle_beams);
    ImGui::SameLine();
    if (button("Trails", third, presenter.shows_trails, "Show the true path, and the path by odometry: L"))
        presenter.obey(Action::toggle_trails);
    ImGui::SameLine();
    if (button("Legend", third, presenter.shows_legend, "Show what the colours mean: G"))
        presenter.obey(Action::toggle_legend);
    const bool is_undecided = view_model.playback().paused() && view_model.playback().shows_earlier_decisions();
    write(is_undecided ? "Commands and reports: 1 step old" : "Click a value below to plot it.", muted_colour);
    if (is_undecided)
        explain(
            "The controller has not seen these readings yet. Press Right and then Left to see its answer beside them.");
    if (chosen == view_model.chosen_robot()) lay_out_signals(view_model, robot);
}

}  // namespace simrob::host::viewer
