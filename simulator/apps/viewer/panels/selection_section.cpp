// The numbers of the object, robot or polyline that is picked.
#include <fmt/format.h>

#include "apps/viewer/panels/build_sections.hpp"

namespace simrob::host::viewer {
namespace {

constexpr double thinnest = 0.001;  // m

std::string label_of(const Polyline& polyline) {
    if (polyline.kind != Polyline::Kind::task) return polyline.name;
    return polyline.is_single_point() ? "the goal" : "the task's route";
}

void lay_out_picker(WorldTool& tool, const Plan& plan, const ToolContext& site) {
    const Situation& situation = site.situation;
    const std::optional<Entity> picked = tool.picked(site);
    const Polyline* drawn = tool.polylines.picked();
    const std::string shown = picked ? situation.name_of(*picked) : drawn != nullptr ? label_of(*drawn) : "nothing";
    if (!begin_choice_row("Selected", shown)) return;
    if (choice("nothing", false)) tool.pick("");
    for (const auto& [kind, count] : {std::pair{Entity::Kind::robot, situation.robots.size()},
                                      {Entity::Kind::object, situation.world.objects.size()}}) {
        for (Entity entity{kind}; entity.index < count; ++entity.index) {
            const std::string& name = situation.name_of(entity);
            if (wall_of(plan, name) == nullptr && choice(name, entity == picked)) tool.pick(name);
        }
    }
    for (const Polyline& polyline : plan.polylines) {
        if (choice(label_of(polyline), &polyline == drawn)) tool.pick(polyline);
    }
    ImGui::EndCombo();
}

void lay_out_duplicate_and_delete(WorldTool& tool, const ToolContext& site, const char* removal, EditRequest& request) {
    const float half = share_of_row(2);
    const Polyline* polyline = tool.polylines.picked();
    ImGui::BeginDisabled(polyline != nullptr && polyline->kind == Polyline::Kind::task);
    if (button("Duplicate", half, false, "Ctrl D")) request.note_once(tool.duplication(site));
    ImGui::EndDisabled();
    ImGui::SameLine();
    if (button(removal, half, false, "The Delete key")) request.note_once(tool.removal(site));
}

void lay_out_map(const Object& map, EditRequest& request) {
    const auto key_row = [&](const char* label, const char* key, double number) {
        request.note(number_row(label, "m", number, 0.002), [&] {
            return edit::SetObjectKey{map.name, key, fmt::format("{:g}", std::max(number, thinnest))};
        });
    };
    key_row("Size of a pixel", "resolution", map.geom.mesh_scale.x());
    key_row("Height", "height", map.geom.mesh_scale.z());
}

void lay_out_path(WorldTool& tool, const ToolContext& site, Entity entity, EditRequest& request) {
    const Object& object = site.situation.world.objects[entity.index];
    if (object.path) {
        CyclicPath path = *object.path;
        request.note(number_row("Speed", "m/s", path.speed, 0.01), [&] {
            return edit::SetPath{object.name, {path.points, std::max(path.speed, 0.01)}};
        });
    } else {
        double mass = object.mass;
        request.note(number_row("Mass", "kg", mass, 0.05), [&] {
            return edit::SetObjectKey{object.name, "mass", mass >= 0.001 ? fmt::format("{:g}", mass) : ""};
        });
        explain("An object with a mass can be pushed. With 0 kg it is fixed.");
    }
    const float half = share_of_row(2);
    if (button("Draw a path", half, tool.is_drawing_path(), "The object then moves along the path, again and again"))
        tool.is_drawing_path() ? tool.stop() : tool.begin_path(site);
    ImGui::SameLine();
    ImGui::BeginDisabled(!object.path);
    if (button("Remove the path", half))
        request.note_once(edit::SetPath{object.name, {{site.situation.pose_of(entity).position}}});
    ImGui::EndDisabled();
}

void lay_out_size(const ToolContext& site, Entity entity, EditRequest& request) {
    const Object& object = site.situation.world.objects[entity.index];
    Geom geom = object.geom;
    geom.pose = editable_pose(site.situation, entity);
    Vec3 size = 2 * geom.envelope().shape.half_size;
    request.note(numbers_row("Size", "m", {size.data(), 3}, 0.01), [&] { return resizing(object.name, geom, size); });
    if (!geom.mesh) return;
    double scale = std::abs(geom.mesh_scale.x());
    request.note(number_row("Scale", "×", scale, 0.005), [&] {
        return resizing(object.name, geom, size * std::max(scale, 1e-4) / std::abs(geom.mesh_scale.x()));
    });
    explain("Changes all three sizes together. For a mesh in millimetres, type 0.001.");
}

void lay_out_pose(const ToolContext& site, Entity entity, EditRequest& request) {
    const Pose pose = editable_pose(site.situation, entity);
    Vec3 at = pose.position;
    double yaw = pose.yaw() / degree;
    request.note(numbers_row("Position", "m", {at.data(), entity.is_robot() ? 2U : 3U}, 0.01), [&] {
        return placement(site.situation, entity, {at, pose.rotation});
    });
    request.note(number_row("Heading", "°", yaw, 0.5), [&] {
        return placement(site.situation, entity, {at, rotation_from(yaw * degree, pose.pitch(), pose.roll())});
    });
}

void lay_out_entity(Editor& editor, const ToolContext& site, Entity entity, EditRequest& request) {
    if (!entity.is_robot() && site.situation.world.objects[entity.index].map) {
        lay_out_map(site.situation.world.objects[entity.index], request);
        if (button("Delete", -1)) request.note_once(editor.world.removal(site));
        return;
    }
    lay_out_pose(site, entity, request);
    if (!entity.is_robot()) {
        lay_out_size(site, entity, request);
        lay_out_path(editor.world, site, entity, request);
    } else if (begin_choice_row("Model", "Change it…")) {
        for (const std::string& model : editor.target().bundled_robots()) {
            if (choice(model, false)) request.note_once(edit::SetModel{site.situation.name_of(entity), model});
        }
        ImGui::EndCombo();
    }
    lay_out_duplicate_and_delete(editor.world, site, "Delete", request);
}

/// True if one was changed.
bool lay_out_polyline_sizes(Polyline& polyline, EditRequest& request) {
    bool has_changed = false;
    const auto row = [&](const char* label, const char* unit, double& number, double shown) {
        const Change change = number_row(label, unit, shown, 0.005);
        if (change.has_happened) number = std::max(shown, thinnest);
        has_changed = has_changed || change.has_happened;
        request.is_over = request.is_over || change.is_over;
    };
    if (polyline.kind == Polyline::Kind::wall) {
        row("Height", "m", polyline.height, polyline.height);
        row("Thickness", "m", polyline.width, polyline.width);
    }
    if (polyline.kind == Polyline::Kind::line) row("Width", "m", polyline.width, polyline.width);
    constexpr double usual_pace = 1.34;  // m/s
    if (polyline.kind == Polyline::Kind::person)
        row("Speed", "m/s", polyline.speed, polyline.speed > 0 ? polyline.speed : usual_pace);
    return has_changed;
}

/// Its position, or the length and the direction of the part that ends there.
void lay_out_corner(Polyline polyline, std::size_t index, EditRequest& request) {
    Vec3& corner = polyline.points[index];
    const std::string label =
        polyline.is_single_point() ? "Position" : fmt::format("Point {} of {}", index + 1, polyline.points.size());
    request.note(numbers_row(label.c_str(), "m", {corner.data(), 2}, 0.01),
                 [&] { return edit::SetPolyline{polyline}; });
    if (index == 0) return;
    const Vec3 from = polyline.points[index - 1];
    double length = (corner - from).head<2>().norm();
    double angle = std::atan2(corner.y() - from.y(), corner.x() - from.x()) / degree;
    const auto make = [&] {
        const Vec2 end = from.head<2>() + length * Vec2(std::cos(angle * degree), std::sin(angle * degree));
        corner.head<2>() = (1e4 * end).array().round() / 1e4;
        return edit::SetPolyline{polyline};
    };
    request.note(number_row("Length", "m", length, 0.01), make);
    explain("From the point before this one.");
    request.note(number_row("Direction", "°", angle, 0.5), make);
    explain("From the point before this one. 0° is along x, and 90° is along y.");
}

void lay_out_polyline(WorldTool& tool, Polyline polyline, const ToolContext& site, EditRequest& request) {
    if (lay_out_polyline_sizes(polyline, request)) request.change = edit::SetPolyline{polyline};
    const std::optional<std::size_t> corner = polyline.points.size() == 1 ? 0 : tool.polylines.corner();
    corner ? lay_out_corner(polyline, *corner, request)
           : write("Click a yellow point to drag it or type it.", muted_colour);
    if (polyline.is_single_point()) return;
    if (button("Add points", share_of_row(2), false, "Go on drawing from the last point")) {
        tool.stop();
        tool.pen.begin(polyline);
    }
    if (polyline.can_close() && polyline.points.size() > polyline.fewest_points() &&
        polyline.kind != Polyline::Kind::place) {
        ImGui::SameLine();
        if (ImGui::Checkbox("Closed loop", &polyline.is_closed)) request.note_once(edit::SetPolyline{polyline});
    }
    const bool removes_point = corner && polyline.points.size() > polyline.fewest_points();
    lay_out_duplicate_and_delete(tool, site, removes_point ? "Delete the point" : "Delete", request);
}

void lay_out_drawing(Editor& editor, EditRequest& request) {
    PolylinePen& pen = editor.world.pen;
    Polyline polyline = pen.polyline();
    write(polyline.kind == Polyline::Kind::task ? "Drawing " + label_of(polyline)
                                                : fmt::format("Drawing a {}", noun_of(polyline.kind)));
    const bool is_in_plan = polyline.points.size() >= polyline.fewest_points();
    if (lay_out_polyline_sizes(polyline, request)) {
        editor.keep_sizes(polyline);
        if (is_in_plan) request.change = edit::SetPolyline{polyline};
    }
    if (is_in_plan) lay_out_corner(polyline, polyline.points.size() - 1, request);
}

}  // namespace

EditRequest lay_out_selection(Editor& editor, ViewModel& view_model) {
    write_section("");
    EditRequest request;
    WorldTool& tool = editor.world;
    if (tool.pen.is_drawing()) {
        lay_out_drawing(editor, request);
        return request;
    }
    const ToolContext site = view_model.site();
    lay_out_picker(tool, editor.target().plan(), site);
    if (const std::optional<Entity> picked = tool.picked(site)) {
        lay_out_entity(editor, site, *picked, request);
    } else if (const Polyline* polyline = tool.polylines.picked()) {
        lay_out_polyline(tool, *polyline, site, request);
    } else {
        write("Click something to select it. Drag it to move it.", muted_colour);
    }
    return request;
}

}  // namespace simrob::host::viewer
