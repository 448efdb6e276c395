#include "apps/cli/session/session.hpp"

#include <fmt/format.h>

#include "apps/cli/session/session_edit_target.hpp"
#include "runtime/control/worker_process.hpp"
#include "runtime/platform/application/interruption.hpp"

namespace simrob::host {
namespace {

/// "run_2.db" for "run.db", or the first such name that is free. What is not a plain file keeps its name.
std::string numbered(const std::filesystem::path& name, int first) {
    std::error_code ignored;
    if (name.empty() || name == "-" || is_other(name, ignored)) return name;
    for (int number = first;; ++number) {
        const auto candidate =
            name.parent_path() / fmt::format("{}_{}{}", name.stem().string(), number, name.extension().string());
        if (!exists(candidate, ignored)) return candidate;
    }
}

}  // namespace

Session::Session(const RunOptions& options, const Console& console)
    : options_(options), console_(console), hosting_(options.hosting.parsed()), edit_target_(make_edit_target(*this)) {
    options.scenario.parsed_seed();  // a mistake on the command line cannot be mended while it waits
    if (!hosting_.in_process && options.play.opens_window()) hosting_.output = tap_.emplace().descriptor();
    options.watch ? try_to_load() : load();
}

Session::~Session() = default;

/// A demonstration that never began leaves no file.
ExitStatus Session::close() {
    const ExitStatus status = run_->close();
    const std::string file = std::exchange(recording_file_, {});
    std::error_code ignored;
    if (is_demonstration_ && simulation().episode().time() == 0) std::filesystem::remove(file, ignored);
    return status;
}

std::string Session::title() const {
    return fmt::format("{}, seed {}", std::filesystem::path(options_.scenario.name).stem().string(), draft_->seed);
}

bool Session::interrupted() const {
    return was_interrupted();
}

std::optional<std::string> Session::printed() const {
    return tap_ ? std::optional(tap_->text()) : std::nullopt;
}

/// Reads every file anew. The seed and the edits stay.
void Session::load() {
    auto workspace = std::make_unique<Workspace>();
    try {
        ScenarioDraft draft(options_.scenario.source(), options_.scenario.overrides, workspace->assets);
        draft.seed = draft_ ? draft_->seed : options_.scenario.parsed_seed();
        if (draft_) draft.history = draft_->history;
        start(std::move(draft), *workspace, keeps_demonstrations ? fresh_outputs() : options_);
    } catch (...) {
        watch_.expect(
            workspace->files.stamps);  // it stopped at the file that is at fault, and none after it can mend that
        throw;
    }
    workspace_ = std::move(workspace);
    FileStamps stamps = workspace_->files.stamps;
    std::erase_if(stamps,
                  [](const auto& file) { return file.first.extension() == ".so" || is_python_file(file.first); });
    if (std::exchange(scene_stamps_, stamps) != stamps) ++revisions_.files;
}

/// On failure the run that there was goes on.
void Session::try_to_load() {
    try {
        const bool had_run = is_loaded();
        load();
        renewal_error_.clear();
        if (had_run) console_.note("a file has changed, so it starts again");
        return;
    } catch (const InputError& error) {
        renewal_error_ = error.what();
    } catch (const ControllerError& error) {
        renewal_error_ = error.what();
    }
    console_.fail(ExitStatus::bad_input, renewal_error_);
    console_.note("waiting for a file to change; Ctrl-C ends it");
}

void Session::renew() {
    if (options_.watch && watch_.have_changes_settled()) try_to_load();
}

void Session::start(ScenarioDraft draft, Workspace& workspace, const RunOptions& outputs) {
    Scenario scenario = draft.scenario();
    console_.warn(workspace.assets.take_warnings());  // now, since they may explain why it cannot start
    outputs.check_census(scenario);
    if (tap_) tap_->clear();
    auto next = std::make_unique<LiveRun>(std::move(scenario), workspace.files, hosting_, console_);
    if (run_) close();
    if (!run_) defer_interruptions();
    next->begin(outputs, workspace);
    run_ = std::move(next);
    preview_.reset();
    draft_ = std::move(draft);
    recording_file_ = outputs.record;
    is_demonstration_ = keeps_demonstrations;
    watch_.expect(workspace.files.stamps);
    ++revisions_.run;
}

/// So that a restart loses nothing that an earlier run wrote.
RunOptions Session::fresh_outputs() const {
    RunOptions outputs = options_;
    outputs.trace = numbered(options_.trace, 2);
    outputs.census = numbered(options_.census, 2);
    outputs.census_plot = numbered(options_.census_plot, 2);
    outputs.record = keeps_demonstrations ? numbered("demonstration.db", 1) : numbered(options_.record, 2);
    return outputs;
}

void Session::restart(ScenarioDraft draft) {
    start(std::move(draft), *workspace_, fresh_outputs());
}

void Session::preview(ScenarioDraft draft) {
    Scenario in_place = draft.scenario();
    const Snapshot now = snapshot();
    for (std::size_t i = 0; i < in_place.robots.size(); ++i) {
        RobotEntry& entry = in_place.robots[i];
        entry.start = now.robots[i].links.front();
        entry.height_given = true;
        entry.finds_spot = false;
        entry.task = {};
    }
    try {
        preview_ = std::make_unique<Episode>(std::move(in_place));
    } catch (const InputError&) {  // one may be pressed into something
        preview_ = std::make_unique<Episode>(draft.scenario());
    }
    close();
    draft_ = std::move(draft);
    ++revisions_.run;
}

void Session::replace_objects(ScenarioDraft draft, const std::string& what) {
    episode_to_edit().replace_objects(draft.scenario().world.objects);
    adopt_edit(std::move(draft), what);
}

void Session::carry(ScenarioDraft draft, const std::string& robot, const Pose& pose, const std::string& what) {
    for (std::size_t i = 0; i < episode().robot_count(); ++i) {
        if (episode().describe(i).name == robot) episode_to_edit().carry(i, pose);
    }
    adopt_edit(std::move(draft), what);
}

void Session::adopt_edit(ScenarioDraft draft, const std::string& what) {
    assets().take_warnings();  // they were given when the run began
    run_->note_edit(what);
    draft_ = std::move(draft);
    ++revisions_.objects;
}

}  // namespace simrob::host
