// The first robot's task, and the time limit.
#include <fmt/format.h>

#include "apps/viewer/panels/build_sections.hpp"
#include "core/model/fields.hpp"

namespace simrob::host::viewer {
namespace {

struct TaskChoice {
    const char* kind;
    const char* label;
};

/// Those that can be set up by hand.
constexpr auto task_choices = std::to_array<TaskChoice>({{"", "None"},
                                                         {"reach", "Reach a goal"},
                                                         {"route", "Drive a route"},
                                                         {"survive", "Touch nothing"},
                                                         {"follow", "Follow a line"},
                                                         {"deliver", "Deliver an object"}});

std::string task_text(const Plan& plan, const char* key) {
    const Value* value = plan.task_keys.find(key);
    return value != nullptr ? value->text : "";
}

std::string task_label(const Plan& plan) {
    if (plan.task == "follow" && lower_case(task_text(plan, "along")) != "line") return "Follow a wall";
    const auto* known = std::ranges::find(task_choices, plan.task, &TaskChoice::kind);
    return known != task_choices.end() ? known->label : plan.task;
}

void lay_out_task_length(const Plan& plan, const char* label, const char* key, double least, EditRequest& request) {
    double length = Fields(plan.task_keys).number(key, rule::length, 0);
    request.note(number_row(label, "m", length, 0.02), [&] {
        length = std::max(length, least);
        return edit::SetTask{plan.task, {{key, length > 0 ? fmt::format("{:g}", length) : ""}}};
    });
}

void lay_out_load(const Plan& plan, const World& world, EditRequest& request) {
    if (!begin_choice_row("Object", task_text(plan, "object"))) return;
    for (const Object& object : world.objects) {
        if (object.mass > 0 && choice(object.name, false))
            request.note_once(edit::SetTask{plan.task, {{"object", object.name}}});
    }
    ImGui::EndCombo();
}

void lay_out_goal(const Plan& plan, Polyline goal, EditRequest& request) {
    request.note(number_row("Tolerance", "m", goal.width, 0.005), [&] {
        goal.width = std::max(goal.width, 0.001);
        return edit::SetPolyline{goal};
    });
    explain("How near to the goal is near enough. The green circle shows it.");
    if (bool allows = Fields(plan.task_keys).flag("allow_contact", false);
        ImGui::Checkbox("Touching is allowed", &allows))
        request.note_once(edit::SetTask{plan.task, {{"allow_contact", allows ? "true" : ""}}});
    explain("If not, the task fails when the robot touches anything.");
    if (bool hands = !task_text(plan, "hand_goal").empty(); ImGui::Checkbox("Tell the controller the goal", &hands))
        request.note_once(edit::SetTask{plan.task, {{"hand_goal", hands ? "odometry" : ""}}});
    explain("The controller gets the parameter `goal` or `route`, measured from the robot's start.");
}

/// The panel is too short for both the task's keys and the numbers of something else.
bool needs_room(const WorldTool& tool, const ToolContext& site) {
    const Polyline* polyline = tool.pen.is_drawing() ? &tool.pen.polyline() : tool.polylines.picked();
    return polyline != nullptr ? polyline->kind != Polyline::Kind::task : tool.picked(site).has_value();
}

}  // namespace

EditRequest lay_out_task_section(Editor& editor, ViewModel& view_model) {
    write_section("");
    if (!view_model.robots().empty() && begin_choice_row("Task", task_label(editor.target().plan()))) {
        for (const auto& [kind, label] : task_choices) {
            if (choice(label, label == task_label(editor.target().plan()))) editor.choose_task(kind, view_model);
        }
        ImGui::EndCombo();
    }
    EditRequest request;
    const Plan& plan = editor.target().plan();
    double duration = plan.duration;
    request.note(number_row("Time limit", "s", duration, 0.5),
                 [&] { return edit::SetDuration{std::max(duration, 0.1)}; });
    if (needs_room(editor.world, view_model.site())) return request;
    if (plan.task == "survive") lay_out_task_length(plan, "Drive at least", "min_distance", 0, request);
    if (plan.task == "follow") lay_out_task_length(plan, "Follow it for", "length", 0.01, request);
    if (plan.task == "deliver") lay_out_load(plan, view_model.source().world(), request);
    if (const Polyline* goal = plan.find(Polyline::Kind::task, plan.task)) lay_out_goal(plan, *goal, request);
    return request;
}

}  // namespace simrob::host::viewer
