// Adds objects, and gives the numbers of what is picked.
#include "apps/viewer/panels/panels.hpp"
#include "apps/viewer/panels/widgets.hpp"

namespace simrob::host::viewer {
namespace {

void lay_out_adding(WorldTool& tool) {
    write_section("Add");
    const float third = share_of_row(3);
    for (const auto& [label, kind] :
         {std::pair{"Box", Shape::Kind::box}, {"Cylinder", Shape::Kind::cylinder}, {"Sphere", Shape::Kind::sphere}}) {
        if (kind != Shape::Kind::box) ImGui::SameLine();
        if (button(label, third, tool.adding == kind))
            tool.adding = tool.adding == kind ? std::nullopt : std::optional(kind);
    }
}

void lay_out_picker(WorldTool& tool, const ToolContext& site) {
    write_section("Picked");
    const Situation& situation = site.situation;
    const std::optional<Entity> picked = tool.picked(site);
    ImGui::SetNextItemWidth(-1);
    if (!ImGui::BeginCombo("##picked", picked ? situation.name_of(*picked).c_str() : "nothing",
                           ImGuiComboFlags_HeightLarge))
        return;
    for (const auto& [kind, count] : {std::pair{Entity::Kind::robot, situation.robots.size()},
                                      {Entity::Kind::object, situation.world.objects.size()}}) {
        for (Entity entity{kind}; entity.index < count; ++entity.index) {
            const bool is_map = !entity.is_robot() && situation.world.objects[entity.index].map;
            if (!is_map && choice(situation.name_of(entity), entity == picked)) tool.pick(situation.name_of(entity));
        }
    }
    ImGui::EndCombo();
}

/// Gathers what the rows of one frame ask for.
struct Request {
    std::optional<Edit> change;
    bool is_over = false;

    void note(const Change& row, const std::function<Edit()>& make) {
        if (row.has_happened) change = make();
        is_over = is_over || row.is_over;
    }
};

void lay_out_object(WorldTool& tool, const ToolContext& site, Entity entity, Request& request) {
    const Object& object = site.situation.world.objects[entity.index];
    Geom geom = object.geom;
    geom.pose = editable_pose(site.situation, entity);
    Vec3 size = 2 * geom.envelope().shape.half_size;
    request.note(number_row("size, m", size.data(), 3, 0.01, "%.2f"),
                 [&] { return resizing(object.name, geom, size); });
    if (object.path) {
        CyclicPath path = *object.path;
        request.note(number_row("m/s", &path.speed, 1, 0.01, "%.2f"), [&] {
            return edit::SetPath{object.name, {path.points, std::max(path.speed, 0.01)}};
        });
    }
    const float third = share_of_row(3);
    if (button("Draw path", third, tool.is_drawing_path(), "Click the points that it should go round for ever")) {
        tool.is_drawing_path() ? static_cast<void>(tool.cancel()) : tool.begin_path(site);
    }
    ImGui::SameLine();
    ImGui::BeginDisabled(!object.path);
    if (button("No path", third))
        request = {edit::SetPath{object.name, {{site.situation.pose_of(entity).position}}}, true};
    ImGui::EndDisabled();
    ImGui::SameLine();
    if (button("Delete", third)) request = {tool.removal(site), true};
}

Request lay_out_picked(WorldTool& tool, const ToolContext& site, Entity entity) {
    Request request;
    const Pose pose = editable_pose(site.situation, entity);
    Vec3 at = pose.position;
    double yaw = pose.yaw() / degree;
    request.note(number_row("at, m", at.data(), entity.is_robot() ? 2 : 3, 0.01, "%.2f"), [&] {
        return placement(site.situation, entity, {at, pose.rotation});
    });
    request.note(number_row("yaw, °", &yaw, 1, 0.5, "%.1f"), [&] {
        return placement(site.situation, entity, {at, rotation_from(yaw * degree, pose.pitch(), pose.roll())});
    });
    if (!entity.is_robot()) lay_out_object(tool, site, entity, request);
    return request;
}

}  // namespace

void lay_out_world_tab(Presenter& presenter, Editor& editor) {
    lay_out_undo_and_save(presenter, "Save scenario…");
    lay_out_adding(editor.world);
    const ToolContext site = presenter.view_model.site();
    lay_out_picker(editor.world, site);
    if (const std::optional<Entity> picked = editor.world.picked(site)) {
        const Request request = lay_out_picked(editor.world, site, *picked);
        if (request.change) editor.apply(*request.change);
        if (request.is_over) editor.end_gesture();
        presenter.view_model.catch_up();
    }
    write_section("");
    write(
        "Drag an object or a robot to move it. Its yellow handle turns it, and the red, green and blue ones resize it.",
        muted_colour);
}

}  // namespace simrob::host::viewer
