#include "tools/run/session.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <set>

#include "io/files/draft_file.hpp"
#include "io/files/plugin_file.hpp"
#include "runtime/control/params.hpp"
#include "runtime/control/worker_process.hpp"

namespace simrob::host {
namespace {

/// "run_2.db" for "run.db", or the first such name that is free. What is not a plain file keeps its name.
std::string numbered(const std::filesystem::path& name, int first) {
    std::error_code ignored;
    if (name.empty() || name.string().starts_with("/dev/") || is_other(name, ignored)) return name.string();
    for (int number = first;; ++number) {
        const auto candidate =
            name.parent_path() / fmt::format("{}_{}{}", name.stem().string(), number, name.extension().string());
        if (!exists(candidate, ignored)) return candidate.string();
    }
}

/// For every robot with that controller. False if none is given the parameter.
bool leave_out(const UnknownParamError& error, ScenarioDraft& draft) {
    const std::size_t before = draft.unused_params.size();
    const Scenario scenario = draft.scenario();
    for (const RobotEntry& robot : scenario.robots) {
        std::error_code missing;
        if (equivalent(robot.controller.file, error.controller, missing) &&
            robot.controller.params.find(error.key) != nullptr)
            draft.unused_params.push_back({robot.name, error.key, ""});
    }
    return draft.unused_params.size() > before;
}

std::string describe_unused(const std::vector<edit::SetParam>& params) {
    std::set<std::string> keys;
    std::ranges::transform(params, std::inserter(keys, keys.end()), &edit::SetParam::key);
    if (keys.empty()) return {};
    return fmt::format("The controller has no parameter '{}', so that value is not used", fmt::join(keys, "' or '"));
}

}  // namespace

Session::Session(RunRequest request, bool watches, bool keeps_printed)
    : request_(std::move(request)), watches_(watches) {
    if (keeps_printed) tap_.emplace();
    watches ? try_to_load() : load();
}

/// A demonstration that never began leaves no file.
Outcome Session::close() {
    run_->close();
    const std::string file = std::exchange(recording_file_, {});
    std::error_code ignored;
    if (is_demonstration_ && simulation().time() == 0) std::filesystem::remove(file, ignored);
    return run_->result().outcome;
}

/// Reads every file anew. The seed and the edits stay.
void Session::load() {
    auto inputs = std::make_unique<Inputs>();
    try {
        ScenarioDraft draft(scenario_source(request_.spec.scenario), request_.spec.overrides, inputs->workspace.assets,
                            draft_ ? &*draft_ : nullptr);
        if (!draft_) draft.seed = request_.spec.seed;
        start(std::move(draft), *inputs, keeps_demonstrations ? fresh_outputs() : request_.files);
    } catch (...) {
        watch_.expect(
            inputs->files.stamps);  // it stopped at the file that is at fault, and none after it can mend that
        throw;
    }
    inputs_ = std::move(inputs);
    ++load_count;
    FileStamps stamps = inputs_->files.stamps;
    std::erase_if(stamps, [](const auto& file) { return is_plugin_file(file.first) || is_python_file(file.first); });
    if (std::exchange(scene_stamps_, stamps) != stamps) ++file_revision;
}

/// On failure the run that there was goes on.
void Session::try_to_load() {
    try {
        const bool had_run = is_loaded();
        load();
        renewal_error_.clear();
        if (had_run) request_.listener.note("a file has changed, so the run starts again");
        return;
    } catch (const InputError& error) {
        renewal_error_ = error.what();
    } catch (const ControllerError& error) {
        renewal_error_ = error.what();
    }
    request_.listener.error(renewal_error_);
    request_.listener.note("waiting for a file to change; Ctrl-C ends it");
}

void Session::renew() {
    if (watches_ && watch_.have_changes_settled()) try_to_load();
}

std::unique_ptr<LiveRun> Session::simulate(const ScenarioDraft& draft, Inputs& inputs, const RunFiles& files,
                                           bool with_controllers) {
    RunSpec spec = request_.spec;
    spec.seed = draft.seed;
    if (!with_controllers) spec.manual = {RunSpec::all_robots};
    RunHooks hooks{[draft, files](std::uint64_t /*seed*/) {
        Scenario scenario = draft.scenario();
        files.check_census(scenario);
        return scenario;
    }};
    if (tap_) {
        if (with_controllers) tap_->clear();  // or what the failed one printed would be lost
        hooks.output = tap_->descriptor();
        spec.warn = [this](const std::string& warning) {  // a window that was opened from a menu has no terminal
            if (request_.spec.warn) request_.spec.warn(warning);
            tap_->keep("Warning: " + warning + "\n");
            news_ = "Warning: " + warning;
        };
    }
    return std::make_unique<LiveRun>(Simulation(spec, inputs.workspace, hooks), request_.judges_at_time_limit);
}

void Session::start(ScenarioDraft draft, Inputs& inputs, const RunFiles& files) {
    std::unique_ptr<LiveRun> next;
    std::optional<RunSummary> failure;
    draft.unused_params.clear();
    while (!next) {
        try {
            next = simulate(draft, inputs, files, !failure);
        } catch (const UnknownParamError& error) {
            // Someone who edits a controller beside its run may well take a parameter out.
            const bool is_forgiven = !error.may_be_misspelt && (is_loaded() || request_.forgives_controllers);
            if (!is_forgiven || !leave_out(error, draft)) throw;
        } catch (const ControllerError& error) {
            if (failure || !request_.forgives_controllers || !files.record.empty()) throw;
            failure = RunSummary{std::string(name_of(Outcome::controller_error)), false, error.what()};
        }
    }
    run_ ? static_cast<void>(close()) : request_.listener.began();
    failure ? request_.listener.error(failure->detail) : next->begin(files, inputs.files, request_.listener);
    run_ = std::move(next);
    load_failure_ = std::move(failure);
    preview_.reset();
    draft_ = std::move(draft);
    recording_file_ = files.record;
    is_demonstration_ = keeps_demonstrations;
    watch_.expect(inputs.files.stamps);
    ++run_revision;
    if (const std::string unused = describe_unused(draft_->unused_params); !unused.empty()) {
        request_.listener.note(unused);
        news_ = unused + ". Ctrl S removes it from the scenario";
    }
}

Snapshot Session::snapshot() const {
    if (preview_) return preview_->snapshot();
    Snapshot now = simulation().snapshot();
    for (RobotSnapshot& robot : now.robots) {
        if (load_failure_) robot.progress = Progress::failed;
    }
    return now;
}

std::optional<RunSummary> Session::ending() const {
    if (preview_) return std::nullopt;
    return load_failure_ ? load_failure_ : run_->ending();
}

/// So that a restart loses nothing that an earlier run wrote.
RunFiles Session::fresh_outputs() const {
    RunFiles outputs = request_.files;
    outputs.trace = numbered(request_.files.trace, 2);
    outputs.census = numbered(request_.files.census, 2);
    outputs.census_plot = numbered(request_.files.census_plot, 2);
    outputs.record = keeps_demonstrations ? numbered("demonstration.db", 1) : numbered(request_.files.record, 2);
    return outputs;
}

void Session::restart(ScenarioDraft draft) {
    start(std::move(draft), *inputs_, fresh_outputs());
}

void Session::restart_and_record() {
    RunFiles outputs = fresh_outputs();
    outputs.record = numbered("recording.db", 1);
    static_cast<void>(DraftFile(outputs.record));  // throws while the run at hand can still go on
    start(*draft_, *inputs_, outputs);
}

void Session::preview(ScenarioDraft draft) {
    Scenario in_place = draft.scenario();
    const Snapshot now = snapshot();
    for (std::size_t i = 0; i < in_place.robots.size(); ++i) {
        RobotEntry& entry = in_place.robots[i];
        entry.start = now.robots[i].links.front();
        entry.height_given = true;
        entry.finds_spot = false;
    }
    try {
        preview_ = inputs_->workspace.start(std::move(in_place));
    } catch (const InputError&) {  // one may be pressed into something, or be where its task cannot begin
        preview_ = inputs_->workspace.start(draft.scenario());
    }
    adopt_preview(std::move(draft));
}

void Session::preview_start(ScenarioDraft draft) {
    preview_ = inputs_->workspace.start(draft.scenario());
    adopt_preview(std::move(draft));
}

void Session::adopt_preview(ScenarioDraft draft) {
    assets().take_warnings();  // the next run gives them
    close();
    draft_ = std::move(draft);
    ++run_revision;
}

void Session::note_saved(const std::filesystem::path& file, std::string text) {
    draft_->note_saved({file, std::move(text)});
    std::error_code ignored;
    for (auto& [path, stamp] : inputs_->files.stamps) {
        if (!equivalent(path, file, ignored)) continue;
        scene_stamps_[path] = stamp = stamp_of(path);
        renewal_error_.clear();
    }
    watch_.expect(inputs_->files.stamps);
}

void Session::replace_objects(ScenarioDraft draft, const std::string& what) {
    Scenario edited = draft.scenario();
    episode_to_edit().replace_objects(std::move(edited.world.objects), edited.textures);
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
    ++object_revision;
}

}  // namespace simrob::host
