#include "tools/search/study_text.hpp"

#include <fmt/format.h>

#include "io/results/json.hpp"
#include "tools/batch/summary_text.hpp"
#include "tools/report/plain_text.hpp"
#include "tools/search/verdict.hpp"

namespace simrob::host::search {
namespace {

Json scores_as_json(const Study& study, const Scores& scores) {
    Json json = Json::object();
    for (std::size_t i = 0; i < scores.size(); ++i) {
        json[study.objectives[i].name.text] = json_number(scores[i]);
    }
    return json;
}

Json changes_as_json(const Study& study, const Measurement& measured) {
    Json json = Json::object();
    for (std::size_t i = 0; i < measured.changes.size(); ++i) {
        const auto& [change, low, high] = measured.changes[i];
        json[study.objectives[i].name.text] = {
            {"change", json_number(change)}, {"low", json_number(low)}, {"high", json_number(high)}};
    }
    return json;
}

Json measurement_as_json(const Study& study, const Measurement& measured, const BatchSummary& summary,
                         std::size_t entry) {
    Json json{{"scores", scores_as_json(study, measured.scores())},
              {"against_start", changes_as_json(study, measured)}};
    if (!summary.variants.empty()) json["fresh"] = variant_as_json(summary, summary.variants[entry]);
    return json;
}

Json entry_as_json(const Study& study, const StudyResult& result, std::size_t index) {
    const Entry& entry = result.entries[index];
    const Finalist& finalist = entry.finalist;
    Json json{{"name", finalist.title},
              {"values", Json::object()},
              {"beats_start", beats_start(study, finalist)},
              {"search_scores", scores_as_json(study, finalist.searched)},
              {"command", command_for(study, entry, study.fresh_seeds.front(), false)}};
    json.update(measurement_as_json(study, finalist.usual, result.usual, index));
    if (finalist.stressed) json["stressed"] = measurement_as_json(study, *finalist.stressed, result.stressed, index);
    for (const auto& [key, value] : finalist.candidate.values) {
        json["values"][key] = value;
    }
    if (!entry.scenario_file.empty()) json["scenario"] = entry.scenario_file.string();
    if (!entry.robot_file.empty()) {
        json.update({{"sensors", finalist.candidate.layout.size()}, {"robot", entry.robot_file.string()}});
    }
    return json;
}

Json analysis_as_json(const Study& study, const StudyResult& result, const Analysis& analysis) {
    Json json{{"winner", result.entries[analysis.finalist].finalist.title},
              {"seeds", study.analysis_seeds},
              {"scores", scores_as_json(study, analysis.whole.scores())},
              {"sensors", Json::object()},
              {"failures", Json::array()}};
    for (const auto& [sensor, changes] : analysis.sensors) {
        for (const SensorChange& change : changes) {
            json["sensors"][sensor.name][change.key] = changes_as_json(study, change.measured);
        }
    }
    for (const auto& [state, cause, seeds] : analysis.sites) {
        json["failures"].push_back({{"state", state}, {"cause", cause}, {"seeds", seeds}});
    }
    return json;
}

std::string measurement_text(const Study& study, const Measurement& measured, bool is_stressed) {
    std::string text = fmt::format("  {}:\n", conditions_in_words(study, study.fresh_seeds.size(), is_stressed));
    for (std::size_t i = 0; i < study.objectives.size(); ++i) {
        const Objective& objective = study.objectives[i];
        text += fmt::format("    {} {}", aim_in_words(objective), value_in_words(objective, measured.values[i]));
        if (!measured.changes.empty())
            text += "; compared with the start " + change_in_words(objective, measured.changes[i]);
        text += "\n";
    }
    return text;
}

}  // namespace

std::string study_json(const Study& study, const StudyResult& result) {
    Json json{{"study", study.name},
              {"verdict", verdict_in_words(study, result.findings)},
              {"report", result.report.string()},
              {"stress", Json::object()},
              {"winners", Json::array()},
              {"not_run", Json::array()}};
    for (const auto& [key, value] : study.stress) {
        json["stress"][key] = value;
    }
    for (std::size_t i = 0; i < result.entries.size(); ++i) {
        const Finalist& finalist = result.entries[i].finalist;
        if (finalist.searched.empty()) {
            json[finalist.title] = entry_as_json(study, result, i);
        } else {
            json["winners"].push_back(entry_as_json(study, result, i));
        }
    }
    for (const auto& [count, fault] : result.findings.faults) {
        json["not_run"].push_back({{"sensors", count}, {"reason", fault}});
    }
    if (result.analysis) json["analysis"] = analysis_as_json(study, result, *result.analysis);
    return to_text(json);
}

std::string study_text(const Study& study, const StudyResult& result) {
    std::string text = verdict_in_words(study, result.findings) + "\n\n";
    for (std::size_t i = is_given_the_start(study) ? 1 : 0; i < result.entries.size(); ++i) {
        const Entry& entry = result.entries[i];
        text += entry.finalist.title + "\n";
        if (entry.finalist.stressed) text += measurement_text(study, *entry.finalist.stressed, true);
        text += measurement_text(study, entry.finalist.usual, false);
        text += fmt::format("  {}\n", command_for(study, entry, study.fresh_seeds.front(), false));
        if (!entry.scenario_file.empty())
            text += fmt::format("  saved as the scenario '{}'\n", entry.scenario_file.string());
    }
    for (const auto& [count, fault] : result.findings.faults) {
        text += fmt::format("With {} sensors nothing ran: {}\n", count, first_line(fault));
    }
    return printable(text + fmt::format("\nThe report is '{}'.\n", result.report.string()));
}

}  // namespace simrob::host::search
