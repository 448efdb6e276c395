#include "tools/search/verdict.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "tools/batch/phrases.hpp"

namespace simrob::host::search {

std::string aim_in_words(const Objective& objective) {
    return objective.around ? fmt::format("{}, from {:g}", objective.name.text, *objective.around)
                            : objective.name.text;
}

std::string value_in_words(const Objective& objective, const Estimate& value) {
    if (std::isnan(value.value)) return "none";
    if (objective.is_success()) return share_in_words(value);
    return value.low < value.high ? fmt::format("{:.4g} ({:.4g} to {:.4g})", value.value, value.low, value.high)
                                  : fmt::format("{:.4g}", value.value);
}

std::string change_in_words(const Objective& objective, const Estimate& change) {
    if (std::isnan(change.value)) return "none";
    if (objective.is_success()) return points_in_words(change);
    return change.low < change.high ? fmt::format("{:+.3g} ({:+.3g} to {:+.3g})", change.value, change.low, change.high)
                                    : fmt::format("{:+.3g}", change.value);
}

int sure_sign(const Objective& objective, const Estimate& change) {
    const int sign = static_cast<int>(change.low > 0) - static_cast<int>(change.high < 0);
    return objective.is_maximised ? sign : -sign;
}

bool beats_start(const Study& study, const Finalist& finalist) {
    const std::vector<Estimate>& changes = finalist.decisive().changes;
    for (std::size_t i = 0; i < changes.size(); ++i) {
        if (sure_sign(study.objectives[i], changes[i]) > 0) return true;
    }
    return false;
}

std::string conditions_in_words(const Study& study, std::size_t seeds, bool is_stressed) {
    if (!study.needs_episodes()) return "by coverage alone";
    std::string count = fmt::format("on {} fresh seed{}", seeds, seeds == 1 ? "" : "s");
    if (study.stress.empty()) return count;
    return is_stressed ? fmt::format("{}, with {}", count, settings_in_words(study.stress))
                       : count + ", without the stress";
}

std::string verdict_in_words(const Study& study, const Findings& findings) {
    const std::string conditions = conditions_in_words(study, study.fresh_seeds.size(), true);
    Words better;
    for (const Finalist& winner : std::span(findings.finalists).subspan(2)) {
        if (beats_start(study, winner)) better.push_back(winner.title);
    }
    if (better.empty()) {
        return fmt::format(
            "Nothing beat the start. Measured {}, no winner is better by more than chance could explain.", conditions);
    }
    return fmt::format("{} beat the start by more than chance could explain, measured {}.", fmt::join(better, ", "),
                       conditions);
}

std::string advice_in_words(const Study& study, const SensorFindings& findings) {
    const auto hurts = [&](const SensorChange& change) {
        return sure_sign(study.objectives.front(), change.measured.changes.front()) < 0;
    };
    Words harmful;
    for (const SensorChange& change : findings.changes) {
        if (hurts(change)) harmful.push_back(change.words);
    }
    if (harmful.empty()) return "None of these changes makes the robot clearly worse, with this number of seeds.";
    return fmt::format("The robot does worse if it is {}.", fmt::join(harmful, ", or "));
}

}  // namespace simrob::host::search
