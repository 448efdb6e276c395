// simrob train: teaches the net of park_jordan from recordings, and from a teacher.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "apps/cli/output_file.hpp"
#include "apps/cli/progress_bar.hpp"
#include "apps/cli/workspace.hpp"
#include "core/model/units.hpp"
#include "io/results/json.hpp"
#include "io/results/result_store.hpp"
#include "runtime/platform/whole_file.hpp"
#include "tools/report/plain_text.hpp"
#include "tools/train/checkpoint.hpp"
#include "tools/train/training_page.hpp"

namespace simrob::host {
namespace {

struct TrainOptions {
    Words recordings;
    Words scenarios;
    Overrides overrides;
    std::string out;
    std::string seed = "1";
    std::string rounds = "10";
    std::string episodes = "200";
    std::string steps = "450";
    std::string jobs;
    HostingOptions hosting;

    training::TrainingPlan plan() const {
        const auto whole = [](const std::string& option, const std::string& typed, int least, int most) {
            const Value value = Value::scalar(typed, Location::in_option(option + " " + typed));
            return static_cast<std::size_t>(rule::number.between(least, most).read_whole(value));
        };
        const std::size_t episode_count = whole("--episodes", episodes, 1, 100'000);
        return {whole("--seed", seed, 0, 1'000'000'000), whole("--rounds", rounds, 1, 1000), episode_count,
                whole("--steps", steps, 1, 1'000'000), (episode_count + 4) / 5};
    }

    /// With every option that the weights depend on.
    std::string command() const {
        Words words{"simrob", "train"};
        words.insert(words.end(), recordings.begin(), recordings.end());
        for (const std::string& scenario : scenarios) {
            words.insert(words.end(), {"--scenario", scenario});
        }
        for (const std::string& word : as_arguments(overrides)) {
            words.push_back(word == "--controller" ? "--teacher" : word);
        }
        if (!scenarios.empty()) words.insert(words.end(), {"--episodes", episodes});
        words.insert(words.end(), {"--rounds", rounds, "--steps", steps, "--seed", seed, "--out",
                                   std::filesystem::path(out).filename().string()});
        return shell_command(words);
    }

    Words trial_command() const {
        Words words{"simrob", "run", scenarios.empty() ? "SCENARIO" : scenarios.front()};
        const Overrides changes{overrides.robots, {"park_jordan"}, {"weights=" + out}, overrides.values};
        for (const std::string& word : as_arguments(changes)) {
            words.push_back(word);
        }
        return words;
    }
};

void check_sources(const TrainOptions& options) {
    if (!options.scenarios.empty()) return;
    if (options.recordings.empty())
        throw InputError({}, "there is nothing to learn from; name recordings, or give --scenario parking");
    if (!as_arguments(options.overrides).empty()) {
        throw InputError({},
                         "--teacher, --robot, --param and --set change a scenario; add one, as in --scenario parking");
    }
}

std::string round_in_words(const training::RoundResult& round) {
    std::string text = fmt::format("{} runs, loss {:.4f}", round.sequences, round.training_loss);
    if (!std::isnan(round.validation_loss))
        text += fmt::format(", and {:.4f} on those held out", round.validation_loss);
    if (round.trials > 0) text += fmt::format("; alone it passed {} of {} trials", round.passes, round.trials);
    return text;
}

Json rounds_as_json(const std::vector<training::RoundResult>& rounds) {
    Json json = Json::array();
    for (const training::RoundResult& round : rounds) {
        json.push_back({{"runs", round.sequences},
                        {"training_loss", json_number(round.training_loss)},
                        {"validation_loss", json_number(round.validation_loss)},
                        {"trials", round.trials},
                        {"passes", round.passes}});
    }
    return json;
}

/// Differs after any change in the command, in a file that it reads, or in the program.
std::string training_key(const TrainOptions& options, FileStamps stamps) {
    for (const std::string& recording : options.recordings) {
        stamps[recording] = stamp_of(recording);
    }
    std::string key = fmt::format("{} {}", options.command(), stamp_of(installation_prefix() / "bin/simrob"));
    for (const auto& [path, stamp] : stamps) {
        key += fmt::format(" {}", stamp);
    }
    return key;
}

ExitStatus train(const TrainOptions& options, const Console& console) {
    const training::TrainingPlan plan = options.plan();
    const std::size_t jobs = parse_jobs(options.jobs);
    const std::string page_path = options.out + ".html";
    check_sources(options);
    check_output("--out", options.out, ".weights");
    { const DraftFile trial(options.out); }  // an unwritable folder shows now

    jordan::Layout layout;
    std::vector<training::Sequence> recorded;
    for (const std::string& recording : options.recordings) {
        recorded.push_back(training::read_sequence(recording, layout));
    }
    Workspace workspace;
    std::optional<training::Rollouts> rollouts;
    if (!options.scenarios.empty()) {
        rollouts.emplace(options.scenarios, options.overrides, workspace.assets, options.hosting.parsed());
        if (recorded.empty()) layout = rollouts->layout();
        console.warn(rollouts->check(layout));
    } else if (recorded.size() == 1) {
        console.warn({"with one recording, none can be held out to check the net; give several"});
    }

    std::optional<ProgressBar> bar;
    std::size_t steps_done = 0;
    training::Training training(plan, layout, recorded, rollouts ? &*rollouts : nullptr, jobs,
                                [&] { bar->show(++steps_done); });
    const std::vector<training::RoundResult>& rounds = training.state.rounds;
    const std::string checkpoint = options.out + ".checkpoint";
    const std::string key = training_key(options, workspace.files.stamps);
    if (std::optional<training::TrainingState> earlier = training::read_checkpoint(checkpoint, key)) {
        training.resume(std::move(*earlier));
        console.note(fmt::format("going on after round {}", rounds.size()));
    } else if (std::filesystem::exists(checkpoint)) {
        console.note("the command or a file has changed since the last training was stopped, so it starts again");
    }
    steps_done = rounds.size() * plan.steps;
    bar.emplace(plan.rounds * plan.steps, steps_done);
    while (rounds.size() < plan.rounds) {
        training.run_round();
        const bool is_last = rounds.size() == plan.rounds;
        jordan::Weights& weights = training.state.weights;
        weights.command = options.command() + (is_last ? "" : fmt::format("  # up to round {}", rounds.size()));
        write_whole_file(options.out, to_json(weights));
        write_whole_file(page_path, training_page(weights, rounds));
        if (!is_last) training::write_checkpoint(checkpoint, key, training.state);
        bar->clear();
        console.note(fmt::format("round {} of {}: {}", rounds.size(), plan.rounds, round_in_words(rounds.back())));
    }
    std::filesystem::remove(checkpoint);
    console.print(console.json
                      ? to_text({{"weights", options.out}, {"report", page_path}, {"rounds", rounds_as_json(rounds)}})
                      : fmt::format("{}.\nThe learning curve is '{}'. Try the net with\n  {}\n",
                                    round_in_words(rounds.back()), page_path, shell_command(options.trial_command())));
    return ExitStatus::ok;
}

}  // namespace

Subcommand train_subcommand() {
    const auto options = std::make_shared<TrainOptions>();
    Subcommand command{
        "train",
        "Teach the net of park_jordan, from recordings or from a teacher",
        {"simrob train runs/*.db --out mine.weights",
         "simrob train --scenario parking --robot my_car.yaml --out mine.weights"},
        {{"RECORDING", &options->recordings, "", "Runs to learn from, by any controller or driver"},
         {"-o,--out", &options->out, "FILE.weights", "Where to write the net. Its learning curve goes beside it", true},
         {"--scenario", &options->scenarios, "SCENARIO",
          "Where the net practises while a teacher says what it should have done"},
         {"--teacher", &options->overrides.controllers, "C", "A controller (default: each scenario's own)"},
         {"--robot", &options->overrides.robots, "R", "Another model for the scenarios' first robot"},
         {"--param", &options->overrides.params, "KEY=VALUE", "A parameter of the teacher"},
         {"--set", &options->overrides.values, "PATH=VALUE", "Any value of the scenarios"},
         {"--rounds", &options->rounds, "N", "Of practice and fitting (default " + options->rounds + ")"},
         {"--episodes", &options->episodes, "N", "Of practice in each round (default " + options->episodes + ")"},
         {"--steps", &options->steps, "N", "Of fitting in each round (default " + options->steps + ")"},
         {"--seed", &options->seed, "N", "Picks the first weights and the episodes (default 1)"},
         {"-j,--jobs", &options->jobs, "N", "Threads (default: one for each core)"}},
        [options](const Console& console) { return train(*options, console); }};
    options->hosting.add_to(command.options);
    return command;
}

}  // namespace simrob::host
