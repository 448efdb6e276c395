// simrob optimize: searches for sensor layouts and values.
#include <fmt/format.h>

#include "apps/cli/batch_report.hpp"
#include "apps/cli/output_file.hpp"
#include "apps/cli/workspace.hpp"
#include "io/results/json.hpp"
#include "runtime/platform/application/interruption.hpp"
#include "runtime/platform/whole_file.hpp"
#include "tools/batch/batch.hpp"
#include "tools/batch/batch_page.hpp"
#include "tools/batch/episode_source.hpp"
#include "tools/batch/phrases.hpp"
#include "tools/report/plain_text.hpp"
#include "tools/search/study_page.hpp"

namespace simrob::host {
namespace {

struct OptimizeOptions {
    std::string study;
    Words changes;
    std::string out;
    std::string jobs;
    HostingOptions hosting;
    bool headless = false;
};

/// Files in it are replaced by name, so it must be new, empty or an earlier study's.
ResultStore open_study_folder(const std::filesystem::path& folder, const search::Study& study) {
    const std::filesystem::path store = folder / "episodes.db";
    std::error_code error;
    create_directories(folder, error);
    if (error) {
        throw InputError(Location::in_file(folder),
                         fmt::format("cannot make this folder: {}; give another --out", error.message()));
    }
    claim_output(store);
    if (!is_empty(folder, error) && !is_result_store(store)) {
        throw InputError(Location::in_file(folder), "this folder holds other files; give --out a new one");
    }
    return ResultStore::open_for(store, batch_of(study), "");
}

/// So that a misspelt path or parameter shows at once. A controller may refuse a layout: that is a result.
std::vector<std::string> check_study(const search::Study& study, const Hosting& hosting) {
    std::vector<std::string> warnings;
    EpisodeSource source({hosting.prefix});
    for (const search::Candidate& candidate : {search::Candidate(), starting_point(study).under_stress(study)}) {
        try {
            source.start(run_arguments(batch_of(study), {{}, as_arguments(candidate.overrides(study))},
                                       study.search_seeds.front()),
                         warnings);
        } catch (const ControllerError& error) {
            if (!study.placement && candidate.values.empty()) throw;
            if (study.needs_episodes()) warnings.emplace_back(error.what());
        }
    }
    return warnings;
}

Json scores_as_json(const search::Study& study, const search::Scores& scores) {
    Json json = Json::object();
    for (std::size_t i = 0; i < scores.size(); ++i) {
        json[study.objectives[i].name.text] = json_number(scores[i]);
    }
    return json;
}

Json entry_as_json(const search::Study& study, const search::Entry& entry) {
    const search::Finalist& finalist = entry.finalist;
    Json json{{"name", finalist.title},
              {"values", Json::object()},
              {"scores", scores_as_json(study, finalist.fresh)},
              {"search_scores", scores_as_json(study, finalist.searched)},
              {"command", command_for(study, entry)}};
    for (const auto& [key, value] : finalist.candidate.values) {
        json["values"][key] = value;
    }
    if (!entry.scenario_file.empty()) json["scenario"] = entry.scenario_file.string();
    if (!entry.robot_file.empty()) {
        json.update({{"sensors", finalist.candidate.sensor_count}, {"robot", entry.robot_file.string()}});
    }
    return json;
}

std::string findings_as_json(const search::Study& study, const std::vector<search::Entry>& entries,
                             const BatchSummary& fresh, const std::filesystem::path& report) {
    Json json{{"study", study.name}, {"report", report.string()}, {"winners", Json::array()}};
    for (std::size_t i = 0; i < entries.size(); ++i) {
        Json entry = entry_as_json(study, entries[i]);
        if (!fresh.variants.empty()) entry["fresh"] = variant_as_json(fresh, fresh.variants[i]);
        if (entries[i].finalist.searched.empty()) {
            json[entries[i].finalist.title] = entry;
        } else {
            json["winners"].push_back(entry);
        }
    }
    return to_text(json);
}

std::string findings_as_text(const search::Study& study, const std::vector<search::Entry>& entries,
                             const BatchSummary& fresh, const std::filesystem::path& report) {
    std::string text;
    for (std::size_t i = 0; i < entries.size(); ++i) {
        text += fmt::format("{}: {}\n", entries[i].finalist.title,
                            printable(scores_in_words(study, entries[i].finalist.fresh)));
        if (!fresh.variants.empty()) {
            const VariantSummary& variant = fresh.variants[i];
            text += fmt::format("  {} of {} fresh seeds succeeded, {}\n", variant.successes, variant.episodes,
                                share_in_words(variant.success_rate()));
            if (variant.against_first)
                text += fmt::format("  against given: {}\n", change_in_words(*variant.against_first));
        }
        text += fmt::format("  {}\n", command_for(study, entries[i]));
        if (const std::filesystem::path& file = entries[i].scenario_file; !file.empty()) {
            text += fmt::format("  saved as the scenario '{}'\n", file.string());
        }
    }
    return text + fmt::format("\nThe report is '{}'.\n", report.string());
}

void optimize(const OptimizeOptions& options, const Console& console) {
    const std::size_t jobs = parse_jobs(options.jobs);
    const Hosting hosting = options.hosting.parsed();
    Workspace workspace;
    search::Study study(Value::scalar(options.study, {}), options.changes, workspace.assets);
    study.limits = options.hosting.limits();
    console.warn(check_study(study, hosting));
    const std::filesystem::path folder = options.out.empty() ? study.name + "_results" : options.out;
    ResultStore store = open_study_folder(folder, study);
    check_inputs(store, hosting);

    search::Scorer scorer(study, store, workspace.assets, hosting, jobs, [] { return !was_interrupted(); });
    defer_interruptions();
    const search::Findings findings =
        conduct(study, scorer, [&](const std::string& line) { console.note(printable(line)); });

    const std::vector<search::Entry> entries =
        write_layouts(study, findings, scorer.coverage_settings, folder, workspace.assets);
    const BatchSummary fresh = summarise(entries, store);
    const std::filesystem::path report = folder / "report.html";
    write_whole_file(report,
                     study_page(study, entries, findings.histories, fresh,
                                fresh.variants.empty() ? "" : batch_sections(fresh, store.inputs(), {hosting.prefix})));
    console.print((console.json ? findings_as_json : findings_as_text)(study, entries, fresh, report));
}

}  // namespace

Subcommand optimize_subcommand() {
    const auto options = std::make_shared<OptimizeOptions>();
    Subcommand command{
        "optimize",
        "Search for the best sensor layout, or the best values",
        {"simrob optimize minibaja_sonars", "simrob optimize my_study.yaml --set search.generations=30 --out results"},
        {{"STUDY", &options->study, "", "A bundled name, or the path of a study file", true},
         {"--out", &options->out, "FOLDER",
          "For the results (default STUDY_results). The same command goes on where it stopped"},
         {"--set", &options->changes, "PATH=VALUE", "A value of the study, as in search.generations=5"},
         {"-j,--jobs", &options->jobs, "N", "Episodes at once (default: one for each core)"},
         {"--headless", &options->headless, "", "It always is"}},
        [options](const Console& console) {
            try {
                optimize(*options, console);
            } catch (const search::Stopped&) {
                console.note("stopped; the same command goes on from here");
            }
            honour_interruption();
            return ExitStatus::ok;
        }};
    options->hosting.add_to(command.options);
    return command;
}

}  // namespace simrob::host
