// The window's loop: input, simulation and drawing, each in its share of the time.
#include <chrono>
#include <thread>

#include "apps/viewer/frame_pacer.hpp"
#include "apps/viewer/live_film.hpp"
#include "apps/viewer/render_window.hpp"
#include "apps/viewer/viewer.hpp"
#include "runtime/platform/desktop/desktop.hpp"
#include "runtime/platform/whole_file.hpp"

namespace simrob::host::viewer {
namespace {

/// In the current folder, and absolute, so that a notice tells where it is.
std::string free_file_name(const std::string& stem, const std::string& extension) {
    std::error_code ignored;
    const auto is_taken = [&](const std::string& name) { return std::filesystem::exists(name + extension, ignored); };
    return std::filesystem::absolute(first_free(stem, is_taken) + extension, ignored).string();
}

class LiveWindow {
public:
    LiveWindow(PlaybackSource& source, FileSource& files, const Framing& framing, double scale)
        : source_(source),
          files_(files),
          size_(framing.size.value_or(usual_window_size(scale))),
          scale_(scale),
          presenter_(source, framing) {}

    Departure run(const Visit& visit) {
        open_window();
        while (!presenter_.saver.has_quit() && !source_.interrupted()) {
            follow_renewal();
            if (std::exchange(presenter_.wants_film, false)) {
                save_film(*render_window_, presenter_, free_file_name("video_", ".mp4"));
                frame_start_ = seconds_now();
            }
            if (const std::optional<RunSpec> spec = std::exchange(presenter_.wants_visit, std::nullopt)) {
                make_visit(visit, *spec);
            } else if (presenter_.still() && frames_owed_ == 0) {
                rest();
            } else {
                play_frame(render_window_->window().take_input(0));
            }
        }
        return presenter_.saver.has_quit() ? presenter_.departure : Departure();
    }

private:
    /// ImGui takes a few frames to answer a click and to size a new window.
    static constexpr int frames_to_settle = 3;

    void open_window() {
        render_window_ = std::make_unique<RenderWindow>(source_, files_, size_, scale_, low_quality);
        render_window_->window().show();
        draw();  // the first frame compiles the shaders, and the run should not start meanwhile
        frame_start_ = seconds_now();
        frames_owed_ = frames_to_settle;
    }

    /// To quit the visit is to quit this too, which first asks about unsaved edits.
    void make_visit(const Visit& visit, const RunSpec& spec) {
        render_window_.reset();  // Ogre allows only one at a time
        try {
            if (!visit(spec).to_start_screen && !source_.interrupted()) presenter_.obey(Action::quit);
        } catch (const std::runtime_error& failure) {
            presenter_.notice.post(failure.what(), true);
        }
        is_back_from_visit_ = true;
        if (!presenter_.saver.has_quit() && !source_.interrupted()) open_window();
    }

    void follow_renewal() {
        const Revisions before = source_.revisions();
        const std::string error = source_.renewal_error();
        source_.renew();
        if (const std::string news = source_.take_news(); !news.empty()) presenter_.notice.post(news, true);
        if (source_.revisions() == before && source_.renewal_error() == error) return;
        presenter_.view_model.catch_up();
        if (source_.revisions().run != before.run) {
            if (!std::exchange(is_back_from_visit_, false)) presenter_.close_results();
            presenter_.view_model.playback().set_paused(false);
        }
        draw();
        frame_start_ = seconds_now();
        frames_owed_ = frames_to_settle;
    }

    void rest() {
        constexpr double between_interrupt_checks = 0.05;
        // Ogre's part of the window does not tell when it is uncovered. A job's card shows how far that is.
        const double between_repaints =
            presenter_.bench && presenter_.bench->card == BenchControls::Card::job ? 0.5 : 2;
        const Input input = render_window_->window().take_input(between_interrupt_checks);
        if (!input.any && seconds_now() < frame_start_ + between_repaints) return;
        frame_start_ = seconds_now();
        play_frame(input);
    }

    void play_frame(const Input& input) {
        const double now = seconds_now();
        const double elapsed = now - std::exchange(frame_start_, now);
        const bool was_still = presenter_.still();
        if (!was_still) pacer_.count(elapsed, drawing_time_);

        const std::size_t run = source_.revisions().run;
        presenter_.obey(input, presenter_.layout(render_window_->window().size(), scale_));
        if (presenter_.takes_stick()) presenter_.steer(render_window_->window().stick());
        // A simulation that cannot keep up gets most of the time, but input is never kept waiting for long.
        const double deadline = seconds_now() + std::clamp(3 * drawing_time_, 0.03, 0.2);
        presenter_.update(elapsed, [&] { return seconds_now() > deadline; });
        frames_owed_ = input.any || !was_still ? frames_to_settle : std::max(frames_owed_ - 1, 0);
        draw();
        if (source_.revisions().run != run) {
            presenter_.close_results();
            frame_start_ = seconds_now();  // a new run owes nothing for its loading
        }

        constexpr double shortest_frame = 1.0 / 75;  // for drivers that do not wait for the screen
        std::this_thread::sleep_for(std::chrono::duration<double>(now + shortest_frame - seconds_now()));
    }

    void draw() {
        const Frame frame = render_window_->compose(presenter_, render_window_->window().size(), Medium::window,
                                                    presenter_.playing() ? pacer_.rate() : 0);
        const double start = seconds_now();
        const bool is_hurried =
            !render_window_->renderer().quality().has_shadows() && (!presenter_.still() || frames_owed_ > 1);
        const double resolution = is_hurried ? pacer_.resolution() : 1;
        render_window_->renderer().draw_in_window(frame, resolution);
        drawing_time_ = seconds_now() - start;
        log_frame(frame.snapshot.time, resolution);
        if (std::exchange(presenter_.wants_screenshot, false)) save_screenshot(frame);
    }

    void save_screenshot(const Frame& frame) {
        const std::string name = free_file_name("screenshot_", ".png");
        try {
            write_whole_file(name, encode_png(render_window_->renderer().draw_image(frame)));
            presenter_.notice.post("Saved " + name);
        } catch (const SystemError& error) {
            presenter_.notice.post(error.what(), true);
        }
    }

    PlaybackSource& source_;
    FileSource& files_;
    PixelSize size_;
    double scale_;
    Presenter presenter_;
    std::unique_ptr<RenderWindow> render_window_;  ///< null during a visit
    FramePacer pacer_;
    double frame_start_ = 0;
    double drawing_time_ = 0;
    int frames_owed_ = frames_to_settle;
    bool is_back_from_visit_ = false;  ///< code that was saved meanwhile must not close the results
};

}  // namespace
}  // namespace simrob::host::viewer

simrob::host::Departure simrob::host::watch(PlaybackSource& source, FileSource& files, const Framing& framing,
                                            const Visit& visit) {
    return viewer::LiveWindow(source, files, framing, viewer::display_scale()).run(visit);
}

bool simrob::host::display_available() {
    return connect_to_display();
}
