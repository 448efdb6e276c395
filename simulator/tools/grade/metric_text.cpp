#include "tools/grade/metric_text.hpp"

#include <fmt/format.h>

namespace simrob::host {
namespace {

/// As in docs/tasks.md. Counts and fractions have none.
std::string_view unit_of_metric(const std::string& metric) {
    static const std::map<std::string, std::string_view> units{
        {"time", "s"},          {"distance", "m"},         {"goal_distance", "m"},    {"error", "m"},
        {"lift", "m"},          {"progress", "m"},         {"position_error", "m"},   {"deviation", "m"},
        {"kerb_distance", "m"}, {"gap_length", "m"},       {"lane_error", "m"},       {"offset", "m"},
        {"slip", "m"},          {"closest_approach", "m"}, {"fitness_distance", "m"}, {"heading_error", "rad"},
        {"yaw_error", "rad"},   {"peak_roll", "rad"},      {"instability", "rad/s"},  {"peak_torque", "N m"}};
    const auto found = units.find(metric);
    return found != units.end() ? found->second : "";
}

}  // namespace

std::string metric_text(const Exam& exam, const std::string& metric, double value) {
    const bool is_known = exam.judges.empty() || metric == "time" || metric == "distance";
    const std::string_view unit = is_known && std::isfinite(value) ? unit_of_metric(metric) : "";
    return fmt::format("{:.3g}{}{}", value, unit.empty() ? "" : " ", unit);
}

std::string criterion_text(const Exam& exam, const Mark& mark, std::size_t row) {
    const Criterion& criterion = exam.assignment.rubric[row];
    const std::string& metric = criterion.measure.text;
    double sum = 0;
    double count = 0;
    for (const Trial& trial : mark.trials) {
        if (!trial.passed() || !criterion.covers(trial.scenario) || !trial.metrics.contains(metric)) continue;
        sum += criterion.target ? std::abs(trial.metrics.at(metric) - *criterion.target) : trial.metrics.at(metric);
        ++count;
    }
    if (count == 0 || mark.points[row] >= criterion.points) return criterion.name;
    const char* off = criterion.target ? " off" : "";
    return fmt::format("{} (your mean {}: {}{}; full points: {}{})", criterion.name, metric,
                       metric_text(exam, metric, sum / count), off, metric_text(exam, metric, criterion.full), off);
}

}  // namespace simrob::host
