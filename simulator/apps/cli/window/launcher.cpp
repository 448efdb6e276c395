#include "apps/cli/window/launcher.hpp"

#include <fmt/format.h>

#include "apps/cli/lab_folder.hpp"
#include "apps/cli/window/open_session.hpp"
#include "apps/cli/window/player.hpp"
#include "apps/cli/window/recent_files.hpp"
#include "apps/cli/window/recording_source.hpp"
#include "apps/cli/window/session_source.hpp"
#include "apps/cli/window/start_catalogue.hpp"
#include "runtime/platform/installation.hpp"

namespace simrob::host {
namespace {

/// It loads what was chosen while the start screen is still there to show an error. What the window then saves goes
/// to the current folder, so that becomes the folder of the file.
class Launcher final : public StartMenu {
public:
    explicit Launcher(const Console& console) : console_(console) {
        scenarios = start_items("scenario");
        assignments = start_items("assignment");
        robots = start_items("robot");
        work_folder = home_folder() / "SimRob";
        manual = installation_prefix() / "share/doc/simrob/manual/index.html";
        if (!exists(manual)) manual = installation_prefix() / "share/doc/simrob/docs";
        manual.make_preferred();
    }

    void open_scenario(const std::string& bundled_name) override {
        std::error_code stays;
        create_directories(work_folder, stays);
        current_path(work_folder, stays);
        open_run({bundled_name});
    }

    void open_file(const std::filesystem::path& given) override {
        const std::filesystem::path file = absolute(given);
        std::error_code stays;
        current_path(file.parent_path(), stays);
        if (file.extension() == ".yaml") file_at_fault = file;
        if (is_database_file(file)) {
            open_recording(file);
        } else if (const std::optional<Assignment> lab = lab_of(file)) {
            const std::filesystem::path controller = file.parent_path() / "controller.py";
            RunSpec spec = lab->spec_of(find_scenario(*lab, file).value_or(0), lab->practice_seeds.front(), controller);
            if (!exists(controller)) spec.overrides.controllers.clear();
            open_run(spec);
        } else {
            open_run({file.string()});
        }
        note_recent_file(file);
    }

    void create_world(const std::filesystem::path& folder, const std::string& robot) override {
        write_starter({.folder = folder.string(),
                       .language = "python",
                       .prefix = installation_prefix(),
                       .robot_in_empty_world = robot});
        note_recent_file(folder / "scenario.yaml");  // so that it is found again even if it does not open now
        open_file(folder / "scenario.yaml");
        framing_ = {.camera = CameraMode::top, .starts_in_editor = true};
    }

    void open_lab(const std::filesystem::path& folder, const std::string& assignment) override {
        const Value name = bundled_assignment(assignment);
        const std::filesystem::path file = folder / "assignment.yaml";
        const bool is_new = !exists(file);
        if (is_new) write_starter(request_for_lab(name, folder.string()));
        if (const std::string title = load_assignment(Value::scalar(file.string(), {})).title;
            title != load_assignment(name).title)
            throw InputError(Location::in_file(folder),
                             fmt::format("this folder holds the lab '{}'; choose another folder", title));
        open_file(file);
        framing_.starts_with_handout = is_new;
    }

    /// What was last opened.
    Departure show() {
        Departure departure;
        if (session_) {
            SessionSource source(*session_);
            departure = watch_in_window(source, framing_, console_);
            session_->close();
        } else if (recording_) {
            RecordingSource source(*recording_, recording_file_);
            departure = watch_in_window(source, framing_, console_);
        }
        forget();
        return departure;
    }

    /// Until the user quits.
    void follow(Departure departure) {
        while (!was_interrupted() && departure.to_start_screen) {
            recent_files = host::recent_files();
            if (!choose_on_start_screen(*this)) return;
            departure = show();
        }
    }

private:
    void open_run(const RunSpec& spec) {
        forget();
        try {
            session_ = open_session(spec, console_);
        } catch (const SystemError&) {  // as without Python
            file_at_fault.clear();
            throw;
        }
    }

    void open_recording(const std::filesystem::path& file) {
        forget();
        recording_file_ = file;
        if (!recording_.emplace(file).next())
            throw InputError(Location::in_file(file), "this recording is empty; record the run again");
    }

    void forget() {
        session_.reset();
        recording_.reset();
        framing_ = {};
    }

    const Console& console_;
    std::unique_ptr<Session> session_;
    std::optional<RecordingReader> recording_;
    std::filesystem::path recording_file_;
    Framing framing_;
};

}  // namespace

ExitStatus go_on(const Departure& departure, ExitStatus status, const Console& console) {
    if (!departure.to_start_screen) return status;
    Launcher(console).follow(departure);
    honour_interruption();
    return ExitStatus::ok;
}

ExitStatus go_on_from_file(const std::filesystem::path& file, const Console& console) {
    Launcher launcher(console);
    launcher.open_file(file);
    launcher.follow(launcher.show());
    honour_interruption();
    return ExitStatus::ok;
}

}  // namespace simrob::host
