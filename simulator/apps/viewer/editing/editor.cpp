#include "apps/viewer/editing/editor.hpp"

#include <fmt/format.h>

#include "apps/viewer/editing/plan_marks.hpp"
#include "apps/viewer/editing/plan_view.hpp"
#include "apps/viewer/view_model.hpp"

namespace simrob::host::viewer {
namespace {

/// Well under the longest floor line, since the first seconds and the corners do not count. 0 without one.
double length_to_follow(const Plan& plan) {
    double longest = 0;
    for (const Polyline& line : plan.polylines) {
        double length = 0;
        for (const auto& [from, to] : parts_of(line)) {
            length += (to - from).norm();
        }
        if (line.kind == Polyline::Kind::line) longest = std::max(longest, length);
    }
    return 0.6 * longest;
}

}  // namespace

Editor::Editor(EditTarget& target, Notice& notice, const ToolContext& site)
    : world(target), target_(target), notice_(notice) {
    suit_robot(site);
}

void Editor::suit_robot(const ToolContext& site) {
    robot_size_ = robot_size(site);
    const bool is_small = robot_size_ < 0.25;  // a table-top robot
    const bool is_large = robot_size_ > 1.5;   // a car
    world.grid.spacing = is_small ? 0.05 : is_large ? 0.5 : 0.25;
    using enum Polyline::Kind;
    styles_ = {{wall, {.kind = wall, .width = is_small ? 0.02 : 0.1, .height = is_large ? 1.5 : 0.5}},
               {line, {.kind = line, .width = is_small ? default_line_width : 0.05}},
               {place, {.kind = place}},
               {person, {.kind = person}},
               {task, {.kind = task, .width = is_small ? 0.1 : default_tolerance}}};
    if (is_small) styles_[wall].height = robot_size_ < 0.1 ? 0.1 : 0.25;
}

bool Editor::attempt(const std::function<void()>& due) {
    try {
        due();
    } catch (const std::runtime_error& refusal) {
        notice_.post(refusal.what(), true);
        return false;
    }
    if (notice_.is_bad) notice_ = {};
    return true;
}

void Editor::apply(const Edit& change) {
    if (attempt([&] { target_.apply(change, has_begun_); })) has_begun_ = true;
}

void Editor::leave_tab() {
    end_gesture();
    world.stop();
    file_chooser.reset();
    is_typing = false;
}

void Editor::apply_once(const Edit& change) {
    end_gesture();
    apply(change);
    end_gesture();
}

void Editor::intervene(const Intervention& intervention) {
    attempt([&] { target_.intervene(intervention); });
}

void Editor::press(Tool& tool, const Pointer& pointer, const ToolContext& site) {
    has_missed_ = false;
    if (is_typing) return;
    end_gesture();
    const Tool::Press press = tool.press(pointer, site);
    if (press.change) apply_once(*press.change);
    if (press.intervention) intervene(*press.intervention);
    is_held_ = press.holds;
    has_missed_ = !press.holds && !press.change;
    pressed_at_ = pointer.at;
}

void Editor::drag(Tool& tool, const Pointer& pointer, const ToolContext& site) {
    const bool is_only_a_click = !has_begun_ && (pointer.at - pressed_at_).norm() < pointer.reach / 4;
    if (is_only_a_click) return;
    if (const std::optional<Edit> change = tool.drag(pointer, site)) apply(*change);
}

void Editor::begin_drawing(Polyline::Kind kind, ViewModel& view_model, const std::string& name) {
    if (!target_.is_previewing()) attempt([&] { target_.preview_start(); });
    view_model.catch_up();
    const bool is_other_robot = robot_size(view_model.site()) != robot_size_;
    if (is_other_robot) suit_robot(view_model.site());
    if (is_other_robot || !is_plan_view(view_model.camera())) show_plan_view(view_model.camera(), view_model.site());
    world.stop();
    world.pick("");
    Polyline style = styles_[kind];
    style.name = name;
    world.pen.begin(std::move(style));
}

void Editor::keep_sizes(const Polyline& like) {
    styles_[like.kind] = like;
    if (world.pen.is_drawing()) world.pen.set_sizes(like);
}

void Editor::choose_task(const std::string& kind, ViewModel& view_model) {
    const auto is_loose = [](const Object& object) { return object.mass > 0; };
    if (kind == "deliver" && std::ranges::none_of(view_model.source().world().objects, is_loose))
        return notice_.post("There is nothing to deliver. First add a box, and give it a mass", true);
    if (points_key_of_task(kind) != nullptr) return begin_drawing(Polyline::Kind::task, view_model, kind);
    edit::SetTask set{kind};
    if (kind == "follow") {
        const double length = length_to_follow(target_.plan());
        if (length == 0) return notice_.post("There is no line to follow. First draw a floor line", true);
        set.keys = {{"along", "line"}, {"length", fmt::format("{:.2f}", length)}, {"side", ""}, {"distance", ""}};
    }
    world.stop();
    world.pick("");
    apply_once(set);
    view_model.catch_up();
}

void Editor::begin_choosing_file() {
    world.stop();
    const std::filesystem::path own = target_.own_file();
    file_chooser = {
        "Add a mesh, a map or a robot",
        FolderBrowser(own.empty() ? "." : absolute(own).parent_path(),
                      {".obj", ".stl", ".3ds",  ".dae",  ".gltf", ".glb",  ".fbx",  ".ply",   ".png", ".pgm",
                       ".bmp", ".jpg", ".jpeg", ".yaml", ".yml",  ".json", ".urdf", ".xacro", ".sdf", ".world"})};
}

void Editor::add_file(const std::filesystem::path& file, ViewModel& view_model) {
    WorldTool::Import import{.source = absolute(file).generic_string()};
    if (!attempt([&] { import.content = target_.content_of(import.source); })) return;
    world.stop();
    if (import.content == FileContent::mesh || import.content == FileContent::robot) {
        world.importing = import;
        return;
    }
    apply_once(world.addition(import, Vec3::Zero(), view_model.site()));
    view_model.catch_up();
    if (!notice_.is_bad) show_plan_view(view_model.camera(), view_model.site());
}

void Editor::follow_pointer(const Input& input, const Pointer* pointer, ViewModel& view_model) {
    constexpr double longest_click = 4;  // pixels
    right_drag_ = input.right == Input::Button::pressed ? 0 : right_drag_ + Vec2(input.other_drag.data()).norm();
    if (input.right == Input::Button::released && right_drag_ < longest_click) world.finish();
    const bool ends_missed_click = input.left == Input::Button::released && std::exchange(has_missed_, false) &&
                                   pointer != nullptr && (pointer->at - pressed_at_).norm() < pointer->reach / 4;
    if (ends_missed_click) world.pick("");
    // A part can be drawn by a drag too, from one end to the other.
    const bool ends_drag = input.left == Input::Button::released && is_held_ && pointer != nullptr &&
                           (pointer->at - pressed_at_).norm() > 2 * pointer->reach;
    if (ends_drag && world.pen.is_drawing() && !world.pen.polyline().points.empty())
        press(world, *pointer, view_model.site());
    view_model.catch_up();
    if (world.pen.is_drawing()) world.pen.hover(pointer, view_model.site());
}

void Editor::undo() {
    end_gesture();
    attempt([&] {
        const std::string undone = target_.undo();
        notice_.post(undone.empty() ? "Nothing to undo" : "Undone: " + undone);
    });
}

void Editor::redo() {
    end_gesture();
    attempt([&] {
        const std::string redone = target_.redo();
        notice_.post(redone.empty() ? "Nothing to redo" : "Done again: " + redone);
    });
}

}  // namespace simrob::host::viewer
