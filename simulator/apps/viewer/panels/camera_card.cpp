// What the chosen robot's cameras see, in a corner of the scene.
#include <fmt/format.h>

#include "apps/viewer/graphics/panel_texture.hpp"
#include "apps/viewer/panels/panels.hpp"
#include "apps/viewer/panels/widgets.hpp"

namespace simrob::host::viewer {

void lay_out_camera_card(const ViewModel& view_model, const Area& scene) {
    if (view_model.robots().empty()) return;
    const std::vector<SensorSpec>& sensors = view_model.robots()[view_model.chosen_robot()]->sensors;
    const std::vector<Reading>& readings = view_model.moment().snapshot.robots[view_model.chosen_robot()].readings;
    std::vector<std::size_t> shown;
    float heights = 0;  // for a width of 1
    for (std::size_t i = 0; i < std::min(sensors.size(), readings.size()) && shown.size() < 4; ++i) {
        if (!readings[i].image) continue;
        shown.push_back(i);
        heights += static_cast<float>(sensors[i].image.height) / static_cast<float>(sensors[i].image.width);
    }
    if (shown.empty()) return;
    const float room = static_cast<float>(scene.height) - em(4 + 2 * static_cast<float>(shown.size()));
    const float width = std::min({em(19), 0.33F * static_cast<float>(scene.width), room / heights});
    if (width < em(2)) return;

    const ImVec2 corner(static_cast<float>(scene.left + scene.width) - em(0.8F),
                        static_cast<float>(scene.top + scene.height) - em(0.8F));
    begin_card("cameras", corner, {1, 1}, width + 2 * ImGui::GetStyle().WindowPadding.x, panel_colour,
               ImGuiWindowFlags_NoInputs);
    for (const std::size_t i : shown) {
        const ImageFormat& format = sensors[i].image;
        write(fmt::format(
                  "{}: {}", sensors[i].name,
                  format.is_float ? "yellow is near, blue far" : fmt::format("{} × {}", format.width, format.height)),
              muted_colour);
        const ImVec2 inset(0.5F / static_cast<float>(format.width),
                           0.5F / static_cast<float>(format.height));  // or the far edge would bleed in
        ImGui::Image(upload_panel_texture(i, picture_of_reading(format, *readings[i].image)),
                     {width, width * static_cast<float>(format.height) / static_cast<float>(format.width)}, inset,
                     {1 - inset.x, 1 - inset.y});
    }
    ImGui::End();
}

}  // namespace simrob::host::viewer
