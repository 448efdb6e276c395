// The panels, through ImGui. Each shows part of the presenter, and acts on it at once when it is used.
#pragma once

#include "apps/viewer/presenter.hpp"

namespace simrob::host::viewer {

enum class Medium { window, screenshot, film };

/// Lays out one frame, for the renderer to draw. `frame_rate` is 0 if there is none to speak of.
void lay_out_panels(Presenter& presenter, const Layout& layout, Medium medium, double frame_rate = 0);

// The parts, each in its own file.
void lay_out_bar(Presenter& presenter, const Area& area, double frame_rate);
void lay_out_robot_tab(Presenter& presenter);
void lay_out_controller_tab(Presenter& presenter, Editor& editor);
void lay_out_world_tab(Presenter& presenter, Editor& editor);
void lay_out_sensors_tab(Presenter& presenter, Editor& editor);
void lay_out_people_tab(Presenter& presenter, Editor& editor);
/// That tab below its Undo and Save. Gives what the user asked for in this frame.
std::optional<Intervention> lay_out_population(const ViewModel& view_model, PeopleTool& tool);
void lay_out_guests(const SeatControls& seat);
void lay_out_avatar(const ViewModel& view_model, std::size_t person);
void lay_out_plots(ViewModel& view_model, const Area& area);
void lay_out_timeline(Presenter& presenter, const Area& area);
void lay_out_legend(const std::vector<LegendEntry>& entries, const Area& scene);
/// The one that is open, if any.
void lay_out_bench_card(Presenter& presenter, BenchControls& bench, const Area& scene);
void lay_out_camera_card(const ViewModel& view_model, const Area& scene);
/// Those over the scene: the outcome, notices, the help and questions.
void lay_out_cards(Presenter& presenter, const Area& scene, Medium medium);

/// For the tabs that edit.
void lay_out_undo_and_save(Presenter& presenter, const char* save_label);

/// To three decimals, and without the sign that a small negative number would flicker with.
std::string reading_text(double value, std::string_view unit = {});

}  // namespace simrob::host::viewer
