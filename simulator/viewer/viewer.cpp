#include "viewer/viewer.hpp"

#include <algorithm>
#include <chrono>
#include <cstdlib>
#include <memory>
#include <thread>

#include <utility>
#include "viewer/presenter.hpp"
#include "viewer/renderer.hpp"

namespace simrob::viewer {
namespace {

constexpr PixelSize standard_size{1280, 720};

double seconds_now() {
    return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

std::string window_title(const Show& show) {
    return show.title() + " - SimRob";
}

/// At the quality that SIMROB_QUALITY names, or else that suits the driver.
std::unique_ptr<Renderer> open_live_renderer(const Window& window) {
    constexpr const char* variable = "SIMROB_QUALITY";
    if (const char* value = std::getenv(variable); value != nullptr && *value != '\0') {
        const std::string name = value;
        if (name != "best" && name != "light") {
            throw InputError(Location::in_option(variable), unknown_name("quality", name, {"best", "light"}));
        }
        return std::make_unique<Renderer>(window, name == "best" ? best_quality : light_quality);
    }
    // Multisampling is fixed when the graphics open, and the driver is known only afterwards.
    auto renderer = std::make_unique<Renderer>(window, light_quality);
    if (renderer->is_software()) return renderer;
    renderer.reset();
    return std::make_unique<Renderer>(window, best_quality);
}

/// Counts frames over a second at a time.
class FrameRate {
public:
    double value() const { return value_; }

    void count(double frame_time) {
        ++frames_;
        time_ += frame_time;
        if (time_ < 1) return;
        value_ = frames_ / time_;
        frames_ = 0;
        time_ = 0;
    }

private:
    int frames_ = 0;
    double time_ = 0;
    double value_ = 0;
};

class LiveWindow {
public:
    LiveWindow(Show& show, FileSource& files)
        : show_(show),
          files_(files),
          window_(window_title(show), standard_size),
          presenter_(std::make_unique<Presenter>(show)) {
        load_scene();
    }

    void run() {
        window_.show();
        draw();  // the first frame compiles the shaders, and the run should not start meanwhile
        frame_start_ = seconds_now();
        while (!presenter_->quit() && !show_.interrupted()) {
            follow_renewal();
            if (presenter_->still() && frames_owed_ == 0) {
                rest();
            } else {
                play_frame(window_.take_input(0));
            }
        }
    }

private:
    /// ImGui takes a few frames to answer a click and to size a new window.
    static constexpr int frames_to_settle = 3;

    void load_scene() {
        renderer_.reset();
        renderer_ = open_live_renderer(window_);
        renderer_->load(show_.world(), show_.robots(), files_);
    }

    void follow_renewal() {
        const Renewal renewal = show_.renew();
        const bool has_news = std::exchange(renewal_error_, show_.renewal_error()) != show_.renewal_error();
        if (has_news || renewal != Renewal::none) frames_owed_ = frames_to_settle;
        if (renewal == Renewal::none) return;

        auto successor = std::make_unique<Presenter>(show_);
        successor->take_settings_from(*presenter_);
        presenter_ = std::move(successor);
        if (renewal == Renewal::new_scene) load_scene();
        draw();
        frame_start_ = seconds_now();
    }

    void rest() {
        constexpr double between_interrupt_checks = 0.05;
        constexpr double between_repaints = 2;  // Ogre's part of the window does not tell when it is uncovered
        const Input input = window_.take_input(between_interrupt_checks);
        if (!input.any && seconds_now() < frame_start_ + between_repaints) return;
        frame_start_ = seconds_now();
        play_frame(input);
    }

    void play_frame(const Input& input) {
        const double now = seconds_now();
        const double elapsed = now - frame_start_;
        frame_start_ = now;
        if (presenter_->playing()) frame_rate_.count(elapsed);

        // A simulation that cannot keep up gets most of the time, but input is never kept waiting for long.
        const double deadline = now + std::clamp(3 * drawing_time_, 0.03, 0.2);
        const bool was_still = presenter_->still();
        presenter_->obey(input);
        presenter_->update(elapsed, [&] { return seconds_now() > deadline; });
        frames_owed_ = input.any || !was_still ? frames_to_settle : std::max(frames_owed_ - 1, 0);
        draw();

        constexpr double shortest_frame = 1.0 / 75;  // for drivers that do not wait for the screen
        std::this_thread::sleep_for(std::chrono::duration<double>(now + shortest_frame - seconds_now()));
    }

    void draw() {
        const double start = seconds_now();
        PanelContent panel = presenter_->panel();
        if (!renewal_error_.empty()) panel.ending = Ending{false, "not reloaded", renewal_error_};
        if (presenter_->playing()) panel.frame_rate = frame_rate_.value();
        for (const Action action : lay_out_panel(panel, window_.size())) {
            presenter_->obey(action);
        }
        renderer_->draw_in_window(presenter_->snapshot(), presenter_->view(),
                                  presenter_->sketch(window_.size().height));
        drawing_time_ = seconds_now() - start;
    }

    Show& show_;
    FileSource& files_;
    Window window_;
    std::unique_ptr<Renderer> renderer_;
    std::unique_ptr<Presenter> presenter_;
    std::string renewal_error_;
    FrameRate frame_rate_;
    double frame_start_ = 0;
    double drawing_time_ = 0;
    int frames_owed_ = frames_to_settle;
};

Image last_frame(Show& show, FileSource& files, bool hide_window) {
    // The graphics open first, so that a long run is not wasted when they cannot.
    Window window(window_title(show), standard_size);
    Renderer renderer(window, best_quality);
    renderer.load(show.world(), show.robots(), files);
    while (!show.ending() && !show.interrupted()) {
        show.advance();
    }

    const Presenter presenter(show);
    const Sketch sketch = presenter.sketch(standard_size.height);
    PanelContent panel = presenter.panel();
    panel.ending.reset();  // a run that was cut short for its picture has not failed
    for (int pass = 0; pass < 3; ++pass) {
        lay_out_panel(panel, standard_size);  // each pass sizes the windows by the last one's text
    }
    if (!hide_window) {
        window.show();
        renderer.draw_in_window(presenter.snapshot(), presenter.view(), sketch);
    }
    return renderer.draw_image(presenter.snapshot(), presenter.view(), sketch, standard_size);
}

}  // namespace
}  // namespace simrob::viewer

namespace simrob {

bool display_available() {
    return viewer::connect_to_display();
}

void watch(Show& show, FileSource& files) {
    viewer::LiveWindow(show, files).run();
}

std::string photograph(Show& show, FileSource& files, bool hide_window) {
    return viewer::encode_png(viewer::last_frame(show, files, hide_window));
}

}  // namespace simrob
