#include "tools/search/analysis.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/model/snapshot.hpp"
#include "tools/batch/batch.hpp"
#include "tools/report/plain_text.hpp"

namespace simrob::host::search {
namespace {

struct Flaw {
    std::string key;
    std::string words;
    std::string text;  ///< for PlacedSensor::flaw; "" takes the sensor off
};

/// Each seed draws which way a mount is wrong.
std::vector<Flaw> flaws_to_try(double robot_length) {
    std::vector<Flaw> flaws{{"removed", "taken off", ""}, {"dead", "dead", "faults: [{type: dead, from: 0}]"}};
    for (const int degrees : {2, 8}) {
        flaws.push_back({fmt::format("turned_{}deg", degrees), fmt::format("aimed {}° wrong", degrees),
                         fmt::format("mount_error: {{yaw: {{choice: [-{0}deg, {0}deg]}}, "
                                     "pitch: {{choice: [-{0}deg, {0}deg]}}}}",
                                     degrees)});
    }
    const double shift = std::stod(fmt::format("{:.1g}", 0.025 * robot_length));
    flaws.push_back(
        {"shifted", fmt::format("fixed {:g} cm wrong", 100 * shift),
         fmt::format("mount_error: {{at: [{0}, {0}, {0}]}}", fmt::format("{{choice: [-{0}, {0}]}}", shift))});
    return flaws;
}

SensorFindings try_flaws(const Study& study, Scorer& scorer, const Candidate& winner, std::size_t sensor,
                         const Seeds& seeds) {
    const Candidate whole = winner.under_stress(study);
    SensorFindings findings{winner.layout[sensor]};
    for (const auto& [key, words, text] : flaws_to_try(study.placement->robot_length)) {
        Layout layout = winner.layout;
        layout[sensor].flaw = text;
        if (text.empty()) layout.erase(layout.begin() + static_cast<std::ptrdiff_t>(sensor));
        const Candidate flawed = Candidate(study, winner.genes, layout).under_stress(study);
        findings.changes.push_back({key, words, scorer.measure(flawed, seeds, &whole)});
    }
    return findings;
}

/// A store does not keep the controller's state, so the episode is run again.
std::string last_state(const RunSpec& spec, Workspace& workspace) {
    Simulation simulation = start_quietly(spec, workspace);
    while (!simulation.done()) {
        simulation.tick();
    }
    return printable(simulation.snapshot().robots.front().report.state);
}

void find_failure_sites(const BatchSummary& summary, Analysis& analysis) {
    constexpr std::size_t most_of_a_cause = 20;
    constexpr std::size_t most_causes = 5;
    Workspace workspace;
    const VariantSummary& variant = summary.variants.front();
    analysis.failures = variant.episodes - variant.successes;
    for (const FailureGroup& group :
         std::span(variant.failures).first(std::min(variant.failures.size(), most_causes))) {
        for (const std::uint64_t seed : std::span(group.seeds).first(std::min(group.seeds.size(), most_of_a_cause))) {
            const std::string state = group.can_be_drawn ? last_state(summary.spec_for(variant, seed), workspace) : "";
            auto site = std::ranges::find_if(
                analysis.sites, [&](const FailureSite& one) { return one.state == state && one.cause == group.cause; });
            if (site == analysis.sites.end()) site = analysis.sites.insert(site, {state, group.cause});
            site->seeds.push_back(seed);
        }
    }
    std::ranges::stable_sort(analysis.sites, std::greater(), [](const FailureSite& site) { return site.seeds.size(); });
}

}  // namespace

std::optional<Analysis> analyse(const Study& study, const Findings& findings, Scorer& scorer,
                                const ResultStore& store) {
    if (!study.placement || !study.needs_episodes() || study.analysis_seeds == 0) return std::nullopt;
    const auto winner = std::ranges::min_element(
        findings.finalists.begin() + 2, findings.finalists.end(), {}, [&](const Finalist& one) {
            return std::abs(std::ssize(one.candidate.layout) - std::ssize(study.placement->start()));
        });
    Seeds seeds = study.fresh_seeds;
    seeds.resize(study.analysis_seeds);

    Analysis analysis{static_cast<std::size_t>(winner - findings.finalists.begin()),
                      scorer.measure(winner->candidate.under_stress(study), seeds, nullptr)};
    for (std::size_t sensor = 0; sensor < winner->candidate.layout.size(); ++sensor) {
        analysis.sensors.push_back(try_flaws(study, scorer, winner->candidate, sensor, seeds));
    }
    find_failure_sites(BatchSummary(store, winner->decisive().episodes), analysis);
    return analysis;
}

}  // namespace simrob::host::search
