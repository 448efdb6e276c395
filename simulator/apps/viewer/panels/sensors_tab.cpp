// The chosen robot's sensors, and the pose of the one that is picked.
#include <fmt/format.h>

#include "apps/viewer/panels/panels.hpp"
#include "apps/viewer/panels/widgets.hpp"

namespace simrob::host::viewer {
namespace {

std::optional<Edit> lay_out_presets(Editor& editor, const ToolContext& site) {
    std::optional<Edit> change;
    ImGui::SetNextItemWidth(-1);
    if (!ImGui::BeginCombo("##presets", "Add a sensor…", ImGuiComboFlags_HeightLarge)) return change;
    for (const std::string& preset : editor.target().sensor_presets()) {
        if (choice(preset, false)) change = editor.sensors.addition(preset, site);
    }
    ImGui::EndCombo();
    return change;
}

void lay_out_sensor_list(SensorTool& tool, const ToolContext& site) {
    const std::vector<SensorSpec>& sensors = site.situation.robots[site.robot]->sensors;
    const std::vector<Reading>& readings = site.situation.now.robots[site.robot].readings;
    ImGui::BeginChild("sensors",
                      {0, std::clamp(static_cast<float>(std::ranges::count_if(sensors, is_placeable)), 1.0F, 9.5F) *
                              ImGui::GetTextLineHeightWithSpacing()});
    for (std::size_t i = 0; i < sensors.size(); ++i) {
        if (!is_placeable(sensors[i])) continue;
        if (choice(sensors[i].name, &sensors[i] == tool.picked(site))) tool.pick(sensors[i].name);
        const std::string value = readings[i].values.size() == 1
                                      ? reading_text(readings[i].values.front(), unit_of(sensors[i], 0))
                                      : sensors[i].kind;
        ImGui::SameLine(ImGui::GetWindowContentRegionMax().x - width_of(value) - 1);
        write(value);
    }
    ImGui::EndChild();
}

void lay_out_mounting(Editor& editor, const ToolContext& site, const SensorSpec& sensor) {
    write_section(fmt::format("{} ({})", sensor.name, sensor.kind));
    Vec3 at = sensor.pose.position;
    Vec3 angles = Vec3(sensor.pose.yaw(), sensor.pose.pitch(), sensor.pose.roll()) / degree;
    const Change moved = numbers_row("Position", "m", {at.data(), 3}, 0.002);
    const Change turned = numbers_row("Direction", "°", {angles.data(), 3}, 0.25, {"yaw", "pitch", "roll"});
    explain("Positive yaw is to the left, and positive pitch points down.");
    const Pose pose{at, rotation_from(angles[0] * degree, angles[1] * degree, angles[2] * degree)};
    if (button("Remove", -1, false, "Delete")) {
        editor.apply_once(edit::RemoveSensor{site.situation.robots[site.robot]->name, sensor.name});
    } else if (moved.has_happened || turned.has_happened) {
        editor.apply(edit::PlaceSensor{site.situation.robots[site.robot]->name, sensor.name, pose});
    }
    if (moved.is_over || turned.is_over) editor.end_gesture();
}

void lay_out_coverage(Presenter& presenter, EditTarget& target) {
    write_section("");
    ImGui::Checkbox("Coverage", &presenter.shows_coverage);
    explain("The sensors would see a pole on the green floor, and miss it on the red floor.");
    const CoverageMap* map = presenter.shows_coverage ? target.coverage(presenter.view_model.chosen_robot()) : nullptr;
    if (map == nullptr || map->seen.size() + map->blind.size() == 0) return;
    // An area, since a share would fall when a sensor of longer range widens the zone.
    const std::string area =
        fmt::format("{:.3g} m² seen", static_cast<double>(map->seen.size()) * map->cell * map->cell);
    ImGui::SameLine(ImGui::GetWindowContentRegionMax().x - width_of(area) - 1);
    write(area, target.is_measuring() ? muted_colour : good_colour);
}

}  // namespace

void lay_out_sensors_tab(Presenter& presenter, Editor& editor) {
    ViewModel& view_model = presenter.view_model;
    lay_out_undo_and_save(presenter, "Save…");
    if (view_model.robots().empty()) return;  // Undo has taken the last away
    write_section("");
    if (const std::optional<Edit> change = lay_out_presets(editor, view_model.site())) editor.apply_once(*change);
    view_model.catch_up();
    lay_out_sensor_list(editor.sensors, view_model.site());
    if (const SensorSpec* sensor = editor.sensors.picked(view_model.site()))
        lay_out_mounting(editor, view_model.site(), *sensor);
    view_model.catch_up();
    lay_out_coverage(presenter, editor.target());
    write_section("");
    write("Drag a sensor's dot over the body. Drag the white dot to turn the sensor.", muted_colour);
}

}  // namespace simrob::host::viewer
