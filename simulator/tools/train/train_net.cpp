#include "tools/train/train_net.hpp"

#include <fmt/format.h>

#include "runtime/platform/whole_file.hpp"
#include "tools/train/checkpoint.hpp"
#include "tools/train/training_page.hpp"

namespace simrob::host::training {
namespace {

void check_sources(const Request& request) {
    if (!request.scenarios.empty()) return;
    if (request.recordings.empty())
        throw InputError({}, "there is nothing to learn from; name recordings, or give --scenario parking");
    if (request.changes.overrides != Overrides()) {
        throw InputError({},
                         "--teacher, --robot, --param and --set change a scenario; add one, as in --scenario parking");
    }
}

}  // namespace

TrainedNet train_net(const Request& request, Workspace& workspace, const StepProgress& progress,
                     const Messages& messages) {
    check_sources(request);
    { const DraftFile trial(request.out); }  // an unwritable folder shows now
    jordan::Layout layout;
    std::vector<Sequence> recorded;
    recorded.reserve(request.recordings.size());
    for (const std::string& recording : request.recordings) {
        recorded.push_back(read_sequence(recording, layout));
    }
    std::optional<Rollouts> rollouts;
    if (!request.scenarios.empty()) {
        rollouts.emplace(request.scenarios, request.changes, workspace);
        if (recorded.empty()) layout = rollouts->layout();
        messages.warn(rollouts->check(layout));
    } else if (recorded.size() == 1) {
        messages.warn({"with one recording, none can be held out to check the net; give several recordings"});
    }

    const TrainingPlan& plan = request.plan;
    std::size_t steps_done = 0;
    Training training(plan, layout, recorded, rollouts ? &*rollouts : nullptr, request.jobs,
                      [&] { progress.step(++steps_done); });
    const std::vector<RoundResult>& rounds = training.state.rounds;
    const std::string page = request.out + ".html";
    const std::string checkpoint = request.out + ".checkpoint";
    const std::string key = request.key();
    if (std::optional<TrainingState> earlier = read_checkpoint(checkpoint, key)) {
        training.resume(std::move(*earlier));
        messages.note(fmt::format("continuing after round {}", rounds.size()));
    } else if (std::filesystem::exists(checkpoint)) {
        messages.note("the command or a file has changed since the last training was stopped, so it starts again");
    }
    progress.start(plan.rounds * plan.steps, rounds.size() * plan.steps);
    while (rounds.size() < plan.rounds) {
        training.run_round();
        const bool is_last = rounds.size() == plan.rounds;
        jordan::Weights& weights = training.state.weights;
        weights.command = request.command + (is_last ? "" : fmt::format("  # up to round {}", rounds.size()));
        write_whole_file(request.out, to_json(weights));
        write_whole_file(page, training_page(weights, rounds));
        if (!is_last) write_checkpoint(checkpoint, key, training.state);
        messages.note(fmt::format("round {} of {}: {}", rounds.size(), plan.rounds, round_in_words(rounds.back())));
    }
    std::filesystem::remove(checkpoint);
    return {rounds, page};
}

std::string round_in_words(const RoundResult& round) {
    std::string text = fmt::format("{} runs, loss {:.4f}", round.sequences, round.training_loss);
    if (!std::isnan(round.validation_loss))
        text += fmt::format(", and {:.4f} on the held-out runs", round.validation_loss);
    if (round.trials > 0)
        text += fmt::format("; without the teacher it passed {} of {} trials", round.passes, round.trials);
    return text;
}

}  // namespace simrob::host::training
