#include "tools/grade/metric_text.hpp"

#include <fmt/format.h>

#include <algorithm>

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

std::string metric_text(const std::string& metric, double value, bool has_own_judge, int digits) {
    const bool is_known = !has_own_judge || metric == "time" || metric == "distance";
    const std::string_view unit = is_known && std::isfinite(value) ? unit_of_metric(metric) : "";
    return fmt::format("{:.{}g}{}{}", value, digits, unit.empty() ? "" : " ", unit);
}

std::string metric_text(const Exam& exam, const std::string& metric, double value, int digits) {
    return metric_text(metric, value, !exam.judges.empty(), digits);
}

std::vector<Shortfall> shortfalls(const Criterion& criterion, const Mark& mark) {
    const std::string& metric = criterion.measure.text;
    const double worse = criterion.full < criterion.zero ? 1 : -1;
    std::vector<Shortfall> misses;
    for (const Trial& trial : mark.trials) {
        if (!trial.passed() || !criterion.covers(trial.scenario) || !trial.metrics.contains(metric)) continue;
        const double measured = trial.metrics.at(metric);
        const double value = criterion.target ? std::abs(measured - *criterion.target) : measured;
        if (worse * value > worse * criterion.full) misses.push_back({&trial, value});
    }
    std::ranges::stable_sort(misses, {}, [&](const Shortfall& miss) { return -worse * miss.value; });
    return misses;
}

std::string shortfall_text(const Exam& exam, const Mark& mark, std::size_t row) {
    constexpr int most_digits = 9;
    const Criterion& criterion = exam.assignment.rubric[row];
    if (criterion.is_success_rate()) return {};
    const auto runs = [](std::size_t count) { return fmt::format("{} run{}", count, count == 1 ? "" : "s"); };
    const std::size_t failed = std::ranges::count_if(
        mark.trials, [&](const Trial& trial) { return !trial.passed() && criterion.covers(trial.scenario); });
    std::string why = failed > 0 ? fmt::format("{} failed, and so earned nothing here.", runs(failed)) : "";
    const std::vector<Shortfall> misses = shortfalls(criterion, mark);
    if (misses.empty()) return why;

    const std::string& metric = criterion.measure.text;
    int digits = 3;
    const auto text = [&](double value) { return metric_text(exam, metric, value, digits); };
    while (digits < most_digits && text(misses.front().value) == text(criterion.full)) {
        ++digits;
    }
    const bool is_path_error = metric == "error" && exam.judges.empty();
    const std::string name = is_path_error ? "error (the average distance from the ideal path)" : metric;
    const std::string subject =
        criterion.target ? fmt::format("the difference between {} and {}", name, text(*criterion.target)) : name;
    return fmt::format("{}{}For full marks, {} must be {} or {}. {} missed that; the worst had {}.", why,
                       why.empty() ? "" : " ", subject, text(criterion.full),
                       criterion.full < criterion.zero ? "less" : "more", runs(misses.size()),
                       text(misses.front().value));
}

}  // namespace simrob::host
