#include "apps/cli/window/session_edit_target.hpp"

#include <fmt/format.h>

#include "apps/cli/lab_folder.hpp"
#include "apps/cli/window/coverage_job.hpp"
#include "core/physics/placement.hpp"
#include "io/editing/added_file.hpp"
#include "io/editing/intervention_edit.hpp"
#include "io/yaml/flow_text.hpp"
#include "io/yaml/mapping_writer.hpp"
#include "runtime/control/params.hpp"
#include "runtime/platform/whole_file.hpp"
#include "tools/run/session.hpp"

namespace simrob::host {
namespace {

/// For what sets the robots at their starts, where something may have been put since.
void from_the_start(const std::function<void()>& action) {
    try {
        action();
    } catch (const NoRoomError& error) {
        throw InputError({}, error.cause + ". Move that away, or drag the robot to give it a new start");
    }
}

/// Beside it, under a name that is free or holds this text already.
std::string keep_copy(const FileText& original) {
    DiskFiles disk;
    for (int number = 1;; ++number) {
        const std::filesystem::path copy = fmt::format("{}.{}.bak", original.file.string(), number);
        if (!disk.exists(copy)) write_whole_file(copy, original.text);
        if (disk.read(copy, {}) == original.text) return copy.filename().string();
    }
}

class SessionEditTarget final : public EditTarget {
public:
    explicit SessionEditTarget(Session& session) : session_(session) {}

    void apply(const Edit& change, bool continues) override {
        const auto make = [&](const Edit& due) {
            ScenarioDraft draft = session_.draft();
            draft.history.add(due, continues);
            take_effect(std::move(draft), due, false);
        };
        const auto* added = std::get_if<edit::AddFile>(&change);
        from_the_start([&] {
            try {
                make(change);
            } catch (const NoRoomError&) {  // a map or a building may well have a wall where a robot starts
                if (const auto* drawn = std::get_if<edit::SetPolyline>(&change);
                    drawn != nullptr && drawn->polyline.kind == Polyline::Kind::wall)
                    throw InputError({},
                                     "Nothing was changed, because the wall would go through a robot. Choose another "
                                     "point, or move the robot first");
                if (added == nullptr) throw;
                make(edit::AddFile{added->object, added->content, added->file, added->at, true});
            }
        });
    }

    std::string undo() override {
        ScenarioDraft draft = session_.draft();
        const std::optional<Edit> change = draft.history.undo();
        if (change) from_the_start([&] { take_effect(std::move(draft), *change, true); });
        return change ? describe(*change) : "";
    }

    std::string redo() override {
        ScenarioDraft draft = session_.draft();
        const std::optional<Edit> change = draft.history.redo();
        if (change) from_the_start([&] { take_effect(std::move(draft), *change, false); });
        return change ? describe(*change) : "";
    }

    void intervene(const Intervention& intervention) override {
        if (session_.is_previewing()) throw InputError({}, "the run is stopped. Press Space to start it first");
        Episode& episode = session_.simulation().episode();
        ScenarioDraft draft = session_.draft();
        draft.history.add(as_edit(intervention, episode.scenario().world.population, episode.time()), false);
        draft.scenario();  // it must still be one that can be saved
        episode.intervene(intervention);
        session_.history() = draft.history;
    }

    void restart(Seed seed) override {
        ScenarioDraft draft = session_.draft();
        if (seed == Seed::next) ++draft.seed;
        from_the_start([&] { session_.restart(std::move(draft)); });
    }
    void preview_start() override {
        from_the_start([&] { session_.preview_start(session_.draft()); });
    }
    bool is_previewing() const override { return session_.is_previewing(); }

    void drive(std::size_t robot, const std::optional<Command>& command) override {
        const Progress progress =
            finished_run_ == session_.run_revision && finished_robot_ == robot ? Progress::done : Progress::running;
        session_.simulation().control().drive_by_hand(
            robot, command ? std::optional(Decision{progress, command, Report()}) : std::nullopt);
    }
    void finish(std::size_t robot) override {
        finished_run_ = session_.run_revision;
        finished_robot_ = robot;
    }
    void keep_demonstrations(bool keep) override { session_.keeps_demonstrations = keep; }
    std::string recording_file() const override { return session_.recording_file(); }

    const Plan& plan() override {
        if (std::exchange(plan_revision_, session_.run_revision) != session_.run_revision)
            plan_ = session_.draft().plan();
        return plan_;
    }
    FileContent content_of(const std::filesystem::path& file) override {
        Workspace trial;  // the session's own would remember a faulty file, even after the user has fixed it
        const FileContent content = host::content_of(file, trial.assets);
        if (content != FileContent::robot) return content;
        MappingWriter alone({});
        alone.item("robots", MappingWriter({}).text("model", file.generic_string()));
        trial.start(ScenarioFile(alone.mapping, {}, trial.assets).draw(1));
        return content;
    }

    std::vector<std::string> bundled_robots() const override {
        return session_.assets().bundled_names(FileKind::robot);
    }
    std::vector<std::string> bundled_controllers() const override {
        return session_.assets().bundled_names(FileKind::controller);
    }
    std::vector<std::string> sensor_presets() const override {
        return session_.assets().bundled_names(FileKind::preset);
    }

    ControllerCard controller(std::size_t robot) const override {
        const ControllerChoice choice = session_.simulation().episode().controller_of(robot);
        const Declaration& declared = session_.simulation().declaration(robot);
        const bool is_bundled = choice.file.parent_path() == session_.assets().bundle().plugins;
        ControllerCard card{(is_bundled ? choice.file.stem() : choice.file.filename()).string(), declared.summary};
        for (const ParamSpec& param : declared.params) {
            const Value* given = choice.params.find(param.name);
            if (given == nullptr) given = choice.inherited_params.find(param.name);
            const std::string typed = given == nullptr ? "" : given->is_scalar() ? given->text : as_flow_text(*given);
            card.params.push_back({param.name, param.help, param.default_value.value_or(""), typed,
                                   std::string(unit_of(param)), is_one_number(param)});
        }
        return card;
    }

    const CoverageMap* coverage(std::size_t robot) override {
        return coverage_.latest({robot, session_.run_revision},
                                session_.episode().scenario().robots[robot].description);
    }
    bool is_measuring() const override { return coverage_.is_busy(); }

    void save_scenario(const std::filesystem::path& file) override {
        const auto has_param = [&](const std::string& robot, const std::string& key) {
            if (!session_.has_controllers())
                throw InputError(
                    {}, "Fix the controller's error first. Until then, SimRob cannot tell which parameters to save");
            const std::vector<RobotEntry>& robots = session_.simulation().episode().scenario().robots;
            const std::size_t index = std::ranges::find(robots, robot, &RobotEntry::name) - robots.begin();
            return std::ranges::count(session_.simulation().declaration(index).params, key, &ParamSpec::name) > 0;
        };
        from_the_start([&] { const Episode trial(session_.draft().scenario()); });
        Workspace fresh;
        std::string text = session_.draft().scenario_text(file, has_param, &fresh.assets, keep_copy);
        write_whole_file(file, text);
        session_.note_saved(file, std::move(text));
    }

    void save_robot(const std::string& robot, const std::filesystem::path& file) override {
        write_whole_file(file, session_.draft().robot_text(robot, file));
        session_.history().mark_sensors_saved(robot);
    }

    bool has_robot(const std::string& name) const override {
        return std::ranges::count(session_.episode().scenario().robots, name, &RobotEntry::name) > 0;
    }

    bool has_unsaved_edits() const override { return session_.draft().history.has_unsaved(); }

    /// A lab's scenario is what the student is marked on, so it is not replaced in passing.
    std::filesystem::path own_file() const override {
        try {
            const std::filesystem::path file = session_.draft().own_file();
            return file.empty() || lab_of(file) ? "" : file;
        } catch (const InputError&) {  // it can no longer be read
            return {};
        }
    }

private:
    void take_effect(ScenarioDraft draft, const Edit& change, bool is_undone) {
        const std::string what = (is_undone ? "undid: " : "") + describe(change);
        const auto* place = std::get_if<edit::PlaceRobot>(&change);
        const bool restores_start = place != nullptr && is_undone && session_.is_previewing();
        if (place != nullptr && !restores_start) {
            session_.carry(std::move(draft), place->robot, is_undone ? place->from : place->pose, what);
        } else if (scope_of(change) == EditScope::world) {
            session_.replace_objects(std::move(draft), what);
        } else if (scope_of(change) == EditScope::sensors) {
            session_.preview(std::move(draft));
        } else if (scope_of(change) == EditScope::layout || restores_start) {
            session_.preview_start(std::move(draft));
        } else {
            session_.restart(std::move(draft));  // which loads the robots' controllers
            if (scope_of(change) == EditScope::robots) session_.preview_start(session_.draft());
        }
    }

    Session& session_;
    CoverageJob coverage_;
    Plan plan_;
    std::optional<std::size_t> plan_revision_;  ///< every change of the plan begins a new run or preview
    std::optional<std::size_t> finished_run_;
    std::size_t finished_robot_ = 0;
};

}  // namespace

std::unique_ptr<EditTarget> make_edit_target(Session& session) {
    return std::make_unique<SessionEditTarget>(session);
}

}  // namespace simrob::host
