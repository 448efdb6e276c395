#include "tools/share/shared_run.hpp"

#include "core/episode/episode.hpp"
#include "tools/share/world_payload.hpp"

namespace simrob::host::share {

SharedRun::SharedRun(const ShareRequest& request)
    : request_(request),
      simulation_(request.spec, workspace_, {}),
      description_(describe_run(simulation_.spec(), simulation_.episode())) {
    describe_as(simulation_, "shared");
    request.files.check_census(simulation_.episode().scenario());
    const std::vector<Seat> seats = seats_for(request.seats, description_, first.population);
    const std::string payload = encode_world(description_, inputs_);
    if (payload.size() > largest_world)
        throw InputError(Location::in_option("--share"), "this world is over 512 MiB; use smaller meshes and textures");
    mailbox_.latest.exchange(std::make_shared<const Snapshot>(first));
    server_.emplace(request.address, seats, description_, payload, mailbox_, request.listener.note);
    request.listener.began();
    outputs_.emplace(request.files, simulation_, inputs_, request.listener);
}

void SharedRun::intervene(const Intervention& intervention) {
    mailbox_.submissions.push_back(Submission{{Sender::host}, intervention});
}

void SharedRun::handle_requests() {
    for (const auto& [sender, request] : mailbox_.submissions.exchange()) {
        std::string refusal = handler_.handle(request);
        if (sender.guest == Sender::host) {
            refusal_.exchange(std::move(refusal));
        } else {
            mailbox_.answers.push_back(Answer{sender, std::move(refusal)});
        }
    }
    handler_.stop_unattended_robots();
}

void SharedRun::show(Snapshot snapshot, const Simulation::Observer& publish) {
    publish(snapshot);
    mailbox_.latest.exchange(std::make_shared<const Snapshot>(std::move(snapshot)));
}

void SharedRun::keep_time(const Simulation::Observer& publish) {
    constexpr std::chrono::milliseconds longest_sleep{10};  // so that requests are heard at any speed
    constexpr std::chrono::milliseconds most_to_make_up{200};
    const Simulation::Observer write = outputs_->observer();
    const auto step = std::chrono::duration_cast<Clock::duration>(
        std::chrono::duration<double>(simulation_.episode().scenario().step / request_.speed));
    Clock::time_point step_due = Clock::now();
    Clock::time_point frame_due = step_due;
    while (!simulation_.done() && !is_stopped && !request_.is_interrupted()) {
        handle_requests();
        const Clock::time_point now = Clock::now();
        if (now < step_due) {
            std::this_thread::sleep_until(std::min(step_due, now + longest_sleep));
            continue;
        }
        simulation_.substep(write);
        step_due = std::max(step_due + step, now - most_to_make_up);
        if (now < frame_due) continue;
        frame_due = std::max(frame_due + between_frames, now);
        show(simulation_.snapshot(), publish);
    }
}

std::optional<RunSummary> SharedRun::perform(const Simulation::Observer& publish) {
    const Clock::time_point start = Clock::now();
    keep_time(publish);
    RunReport report = report_on(simulation_);
    report.wall_time = std::chrono::duration<double>(Clock::now() - start).count();
    show(report.last, publish);
    if (!simulation_.done()) {
        outputs_->abandon(report.last);
        server_->finish(Server::stopped());
        return std::nullopt;
    }
    outcome = report.result.outcome;
    RunSummary summary = outputs_->finish(report);
    // An error's text has the host's paths and lines of code.
    server_->finish({summary.outcome, summary.good, outcome == Outcome::controller_error ? "" : summary.detail});
    return summary;
}

}  // namespace simrob::host::share
