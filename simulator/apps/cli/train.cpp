// simrob train: teaches the net of park_jordan from recordings, and from a teacher.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "apps/cli/output_file.hpp"
#include "apps/cli/progress_bar.hpp"
#include "apps/cli/run_options.hpp"
#include "io/results/json.hpp"
#include "io/results/result_store.hpp"
#include "runtime/platform/installation.hpp"
#include "runtime/platform/shell.hpp"
#include "runtime/platform/whole_file.hpp"
#include "runtime/simulation/workspace.hpp"
#include "tools/report/plain_text.hpp"
#include "tools/run/tracked_files.hpp"
#include "tools/train/train_net.hpp"

namespace simrob::host {
namespace {

struct TrainOptions {
    Words recordings;
    Words scenarios;
    TypedOverrides overrides;
    std::string out;
    std::string seed = "1";
    std::string rounds = "10";
    std::string episodes = "200";
    std::string steps = "450";
    std::string jobs;
    HostingOptions hosting;

    training::TrainingPlan plan() const {
        const auto whole = [](const std::string& option, const std::string& typed, int least, int most) {
            return static_cast<std::size_t>(rule::number.between(least, most).read_whole(option_value(option, typed)));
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
        for (const std::string& word : as_arguments(overrides.parsed())) {
            words.push_back(word == "--controller" ? "--teacher" : word);
        }
        if (!scenarios.empty()) words.insert(words.end(), {"--episodes", episodes});
        words.insert(words.end(), {"--rounds", rounds, "--steps", steps, "--seed", seed, "--out",
                                   std::filesystem::path(out).filename().string()});
        return shell_command(words, Shell::posix);  // so that the weights file is the same everywhere
    }

    Words trial_command() const {
        Words words{"simrob", "run", scenarios.empty() ? "SCENARIO" : scenarios.front()};
        const TypedOverrides changes{overrides.robots, {"park_jordan"}, {"weights=" + out}, overrides.values};
        for (const std::string& word : as_arguments(changes.parsed())) {
            words.push_back(word);
        }
        return words;
    }
};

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
    std::string key = fmt::format("{} {} {}", options.command(), stamp_of(library_file()),
                                  stamp_of(installation_prefix() / this_system.program));
    for (const auto& [path, stamp] : stamps) {
        key += fmt::format(" {}", stamp);
    }
    return key;
}

ExitStatus train(const TrainOptions& options, const Console& console) {
    training::Request request{
        options.plan(),           options.recordings,
        options.scenarios,        options.hosting.applied_to({.overrides = options.overrides.parsed()}),
        parse_jobs(options.jobs), options.out,
        options.command()};
    check_output("--out", options.out, ".weights");

    TrackedFiles inputs;
    Workspace workspace(inputs);
    request.key = [&] { return training_key(options, inputs.stamps); };
    std::optional<ProgressBar> bar;
    const training::StepProgress progress{[&](std::size_t total, std::size_t earlier) { bar.emplace(total, earlier); },
                                          [&](std::size_t done) { bar->show(done); }};
    Messages messages = messages_to(console);
    messages.note = [&](const std::string& note) {
        if (bar) bar->clear();
        console.note(note);
    };
    const auto [rounds, page_path] = train_net(request, workspace, progress, messages);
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
        "Train the neural net of park_jordan, from recordings or from a teacher controller",
        {"simrob train runs/*.db --out mine.weights",
         "simrob train --scenario parking --robot my_car.yaml --out mine.weights"},
        {{"RECORDING", &options->recordings, "",
          "Recordings to learn from, made with any controller or by driving by hand"},
         {"-o,--out", &options->out, "FILE.weights",
          "The file to write the net to. Its learning curve is saved next to it", true},
         {"--scenario", &options->scenarios, "SCENARIO",
          "A scenario in which the net practises, while a teacher gives the correct commands"},
         {"--teacher", &options->overrides.controllers, "C",
          "The controller that acts as the teacher (default: each scenario's own controller)"},
         {"--robot", &options->overrides.robots, "R", "Use this model for the first robot of each scenario"},
         {"--param", &options->overrides.params, "KEY=VALUE", "Set a parameter of the teacher"},
         {"--set", &options->overrides.values, "PATH=VALUE", "Change any value of the scenarios"},
         {"--rounds", &options->rounds, "N", "The number of training rounds (default " + options->rounds + ")"},
         {"--episodes", &options->episodes, "N",
          "Number of practice episodes in each round (default " + options->episodes + ")"},
         {"--steps", &options->steps, "N",
          "The number of gradient descent steps in each round (default " + options->steps + ")"},
         {"--seed", &options->seed, "N", "The seed for the initial weights and the episodes (default 1)"},
         {"-j,--jobs", &options->jobs, "N", "Number of threads (default: one per core)"}},
        [options](const Console& console) { return train(*options, console); }};
    options->hosting.add_to(command.options);
    return command;
}

}  // namespace simrob::host
