#include "cli/watched_run.hpp"

#include <algorithm>
#include <thread>

#include "cli/interruption.hpp"
#include "control/worker_process.hpp"

namespace simrob {
namespace {

constexpr std::chrono::milliseconds between_looks(50);

class WatchedRun final : public Show {
public:
    WatchedRun(const RunOptions& options, const Console& console) : options_(options), console_(console) { load(); }

    /// Nothing else but `renew` may be called until it is.
    bool is_loaded() const { return run_ != nullptr; }
    ExitStatus close() { return run_->close(); }

    std::string title() const override { return run_->title(); }
    const World& world() const override { return run_->world(); }
    std::vector<const RobotModel*> robots() const override { return run_->robots(); }
    Snapshot snapshot() const override { return run_->snapshot(); }
    std::optional<Ending> ending() const override { return run_->ending(); }
    bool interrupted() const override { return was_interrupted(); }
    void advance() override { run_->advance(); }
    std::string renewal_error() const override { return error_; }

    Renewal renew() override {
        if (!have_changes_settled()) return Renewal::none;
        const FileStamps earlier = scene_stamps_;
        if (!load()) return Renewal::none;
        return scene_stamps_ == earlier ? Renewal::same_scene : Renewal::new_scene;
    }

private:
    /// A file that a linker or an editor is still writing differs from one look to the next.
    bool have_changes_settled() {
        const auto now = std::chrono::steady_clock::now();
        if (now - last_look_ < between_looks) return false;
        last_look_ = now;
        FileStamps current = tried_;
        for (auto& [path, stamp] : current) {
            stamp = stamp_of(path);
        }
        return std::exchange(last_seen_, current) == current && current != tried_;
    }

    /// On failure the run that there was goes on.
    bool load() {
        Workspace workspace;
        std::unique_ptr<LiveRun> next;
        try {
            next = std::make_unique<LiveRun>(options_, workspace, console_);
            error_.clear();
        } catch (const InputError& error) {
            error_ = error.what();
        } catch (const ControllerError& error) {
            error_ = error.what();
        }
        // A failed attempt stops at the file that is at fault, and none after it can mend that.
        tried_ = workspace.files.stamps;
        if (!next) {
            console_.fail(ExitStatus::bad_input, error_);
            console_.note("waiting for a file to change; Ctrl-C ends it");
            return false;
        }
        if (run_) {
            run_->close();
            console_.note("a file has changed, so it starts again");
        }
        run_ = std::move(next);
        scene_stamps_ = tried_;
        std::erase_if(scene_stamps_,
                      [](const auto& file) { return file.first.extension() == ".so" || is_python_file(file.first); });
        run_->begin(workspace);
        return true;
    }

    const RunOptions& options_;
    const Console& console_;
    std::unique_ptr<LiveRun> run_;
    std::string error_;
    FileStamps tried_;  ///< as the last attempt found them
    FileStamps last_seen_;
    FileStamps scene_stamps_;  ///< of the run's files, but for its controllers
    std::chrono::steady_clock::time_point last_look_;
};

}  // namespace

ExitStatus run_and_watch(const RunOptions& options, const Console& console) {
    // Mistakes on the command line cannot be mended while it waits.
    options.hosting.parsed();
    options.scenario.parsed_seed();
    WatchedRun run(options, console);
    while (!run.is_loaded()) {
        if (run.interrupted()) return ExitStatus::bad_input;
        std::this_thread::sleep_for(between_looks);
        run.renew();
    }
    if (play_with_graphics(run, options.play, console)) return run.close();
    while (!run.interrupted()) {
        if (run.ending()) {
            std::this_thread::sleep_for(between_looks);
        } else {
            run.advance();
        }
        run.renew();
    }
    return run.close();
}

}  // namespace simrob
