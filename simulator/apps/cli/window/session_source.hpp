// A session, for the window to play and edit.
#pragma once

#include "apps/cli/window/session_edit_target.hpp"
#include "apps/cli/window/session_workbench.hpp"
#include "apps/viewer/playback_source.hpp"
#include "runtime/platform/application/interruption.hpp"
#include "tools/run/session.hpp"

namespace simrob::host {

class SessionSource final : public PlaybackSource {
public:
    /// `session` is loaded, and must outlive it.
    explicit SessionSource(Session& session)
        : session_(session), edit_target_(make_edit_target(session)), workbench_(make_workbench(session)) {}

    std::string title() const override { return title_of(session_.simulation().spec()); }
    const World& world() const override { return session_.episode().scenario().world; }
    std::vector<const RobotModel*> robots() const override { return models_of(session_.episode()); }
    Revisions revisions() const override {
        return {session_.file_revision, session_.run_revision, session_.object_revision};
    }
    Snapshot snapshot() const override { return session_.snapshot(); }
    void advance() override { session_.advance(); }
    std::optional<Ending> ending() const override {
        const std::optional<RunSummary> summary = session_.ending();
        return summary ? std::optional(Ending{summary->good, summary->outcome, summary->detail}) : std::nullopt;
    }
    bool interrupted() const override { return was_interrupted(); }
    std::optional<std::string> printed() const override { return session_.printed(); }
    EditTarget* edit_target() override { return edit_target_.get(); }
    Workbench* workbench() override { return workbench_.get(); }
    std::optional<TaskDescription> task(std::size_t robot) const override { return session_.episode().task_of(robot); }
    std::vector<std::pair<std::string, std::string>> task_metrics(std::size_t robot) const override;
    void renew() override { session_.renew(); }
    std::string renewal_error() const override { return session_.renewal_error(); }
    std::string take_news() override { return session_.take_news(); }

private:
    Session& session_;
    std::unique_ptr<EditTarget> edit_target_;
    std::unique_ptr<Workbench> workbench_;
};

}  // namespace simrob::host
