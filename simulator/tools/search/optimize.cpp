#include "tools/search/optimize.hpp"

#include <fmt/format.h>

#include "io/results/json.hpp"
#include "runtime/platform/file_lock.hpp"
#include "runtime/platform/whole_file.hpp"
#include "tools/batch/batch.hpp"
#include "tools/batch/batch_page.hpp"
#include "tools/batch/phrases.hpp"
#include "tools/batch/summary_text.hpp"
#include "tools/report/plain_text.hpp"
#include "tools/search/study_page.hpp"

namespace simrob::host::search {
namespace {

/// Files in it are replaced by name, so it must be new, empty or an earlier study's.
ResultStore open_study_folder(const std::filesystem::path& folder, const Study& study, std::optional<FileLock>& lock) {
    const std::filesystem::path store = folder / "episodes.db";
    std::error_code error;
    create_directories(folder, error);
    if (error) {
        throw InputError(Location::in_file(folder),
                         fmt::format("cannot make this folder: {}; give another --out", error.message()));
    }
    lock.emplace(store);
    if (!is_empty(folder, error) && !is_result_store(store)) {
        throw InputError(Location::in_file(folder), "this folder holds other files; give --out a new one");
    }
    return ResultStore::open_for(store, batch_of(study), "");
}

/// So that a misspelt path or parameter shows at once. A controller may refuse a layout: that is a result.
std::vector<std::string> check_study(const Study& study, Workspace& workspace) {
    std::vector<std::string> warnings;
    for (const Candidate& candidate : {Candidate(), starting_point(study).under_stress(study)}) {
        try {
            RunSpec spec = spec_of(batch_of(study), candidate.overrides(study), study.search_seeds.front());
            spec.warn = [&](const std::string& warning) { warnings.push_back(warning); };
            start_quietly(spec, workspace);
        } catch (const ControllerError& error) {
            if (!study.placement && candidate.values.empty()) throw;
            if (study.needs_episodes()) warnings.emplace_back(error.what());
        }
    }
    return warnings;
}

Json scores_as_json(const Study& study, const Scores& scores) {
    Json json = Json::object();
    for (std::size_t i = 0; i < scores.size(); ++i) {
        json[study.objectives[i].name.text] = json_number(scores[i]);
    }
    return json;
}

Json entry_as_json(const Study& study, const Entry& entry) {
    const Finalist& finalist = entry.finalist;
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

std::string findings_as_json(const Study& study, const std::vector<Entry>& entries, const BatchSummary& fresh,
                             const std::filesystem::path& report) {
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

std::string findings_as_text(const Study& study, const std::vector<Entry>& entries, const BatchSummary& fresh,
                             const std::filesystem::path& report) {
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

}  // namespace

Conclusions optimize(const Request& request, const Messages& messages, const std::function<void()>& began,
                     const std::function<bool()>& go_on) {
    Workspace workspace;
    Study study(Value::scalar(request.study, {}), request.changes, workspace.assets);
    study.limits = request.limits;
    messages.warn(check_study(study, workspace));
    const std::filesystem::path folder =
        request.folder.empty() ? std::filesystem::path(study.name + "_results") : request.folder;
    std::optional<FileLock> lock;
    ResultStore store = open_study_folder(folder, study, lock);
    check_inputs(store);
    Scorer scorer(study, store, workspace.assets, request.has_limits, request.jobs, go_on);

    began();
    const Findings findings = conduct(study, scorer, [&](const std::string& line) { messages.note(printable(line)); });
    const std::vector<Entry> entries =
        write_layouts(study, findings, scorer.coverage_settings, folder, workspace.assets);
    const BatchSummary fresh = summarise(entries, store);
    const std::filesystem::path report = folder / "report.html";
    write_whole_file(report, study_page(study, entries, findings.histories, fresh,
                                        fresh.variants.empty() ? "" : batch_sections(fresh, store.inputs())));
    return {findings_as_text(study, entries, fresh, report), findings_as_json(study, entries, fresh, report)};
}

}  // namespace simrob::host::search
