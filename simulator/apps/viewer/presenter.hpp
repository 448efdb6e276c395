// What the user has chosen to see and do, and the one place where input is acted on. It needs no graphics.
#pragma once

#include "apps/viewer/bench_controls.hpp"
#include "apps/viewer/editing/editor.hpp"
#include "apps/viewer/editing/saver.hpp"
#include "apps/viewer/input.hpp"
#include "apps/viewer/layout.hpp"
#include "apps/viewer/seat_controls.hpp"
#include "apps/viewer/teleop.hpp"
#include "apps/viewer/view_model.hpp"

namespace simrob::host::viewer {

enum class Tab { robot, controller, world, sensors, people };

class Presenter {
public:
    explicit Presenter(PlaybackSource& source, const Framing& framing = {});

    void obey(Action action);
    /// `layout` is that of the frame that the user saw.
    void obey(const Input& input, const Layout& layout);
    /// `stick` is as Teleop::command takes it.
    void steer(const std::array<double, 2>& stick);
    /// Answers the saver's question.
    void agree();
    /// Call when the run has started again: a job's card would hide it, and keep it waiting.
    void close_results();
    /// A run that a job has reported on.
    void watch(const JobReport::Run& run);

    /// Moves the run and the camera on by `elapsed` real seconds, as Playback::play does.
    void update(double elapsed, const ViewModel::Deadline& out_of_time);

    bool playing() const { return !view_model.playback().paused() && !view_model.playback().ending(); }
    /// Without input, the next frame would be the same as the last.
    bool still() const;

    const View& view() const { return view_model.camera().view(); }
    Layout layout(PixelSize size, double scale) const;
    /// Whether there is anything for it to show.
    bool has_tab(Tab which) const;
    bool allows(Action action) const;
    /// Once the run has ended. Esc hides it for that run.
    bool shows_banner() const { return run_without_banner_ != view_model.revisions().run; }
    bool has_unsaved_edits() const { return editor && editor->target().has_unsaved_edits(); }
    /// The keys or the gamepad move a robot or an avatar.
    bool takes_stick() const { return driver.has_the_wheel || (seat && seat->avatar); }
    /// The tool of the tab that is open, or null.
    Tool* tool();

    ViewModel view_model;
    bool is_visit;  ///< as Framing::is_visit
    Notice notice;
    std::optional<Editor> editor;        ///< if the source has a edit target
    std::optional<SeatControls> seat;    ///< in a shared run
    std::optional<BenchControls> bench;  ///< if the source has a workbench
    Departure departure;                 ///< counts once the saver has quit
    Saver saver;
    Teleop driver;

    Tab tab = Tab::robot;
    bool shows_beams = true;
    bool shows_images = true;
    bool shows_trails = true;
    bool shows_coverage = true;
    bool shows_panels = true;
    bool shows_legend = true;
    bool shows_timeline = true;
    bool shows_help = false;
    bool has_open_menu = false;  ///< then the pointer is not the scene's; any action closes it
    bool wants_screenshot = false;
    bool wants_film = false;
    std::optional<RunSpec> wants_visit;
    std::vector<LegendEntry> legend;  ///< of the last frame

private:
    bool obey_playback(Action action);
    bool obey_view(Action action);
    void obey_editing(Action action, Editor& hands);
    void obey_building(const Input& input, const Pointer* pointer, Editor& hands);
    void drag_camera(const Vec2& drag);
    void save(Editor& hands, bool asks_for_name);
    void obey_click(const Input& input, const Pointer& pointer, bool is_on_scene);
    void steer_from_seat(const std::array<double, 2>& stick);
    void answer(Action action);
    void cancel();
    void leave(Departure to);
    bool obey_bench(Action action);
    void open_tab(Tab opened);
    /// Returns whether it could.
    bool restart(EditTarget::Seed seed);
    void take_wheel(bool takes);
    /// Starts again, driven by hand and recorded; or stops recording later runs.
    void demonstrate(bool begins);

    bool is_camera_moving_ = false;
    bool drags_camera_ = false;
    std::optional<Vec2> pressed_at_;           ///< as Pointer::at, while the left button is down and has not moved
    std::optional<View> view_before_sensors_;  ///< if the user had placed the camera
    std::optional<std::size_t> run_without_banner_;
    std::size_t run_seen_ = 0;
};

}  // namespace simrob::host::viewer
