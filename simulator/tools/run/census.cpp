#include "tools/run/census.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/model/schedule.hpp"
#include "io/results/trace.hpp"
#include "tools/report/plain_text.hpp"

namespace simrob::host {
namespace {

constexpr std::size_t on_the_way = 0;
constexpr std::size_t elsewhere = 1;

std::size_t index_among(std::vector<std::string>& names, const std::string& name) {
    const auto index = static_cast<std::size_t>(std::ranges::find(names, name) - names.begin());
    if (index == names.size()) names.push_back(name);
    return index;
}

double counting_interval(double duration) {
    constexpr double most_counts = 1500;
    for (const double interval : {1.0, 10.0, 60.0, 600.0}) {
        if (duration / interval <= most_counts) return interval;
    }
    return 3600 * std::ceil(duration / most_counts / 3600);
}

}  // namespace

Census::Census(const Population& population, double duration)
    : places_(population.places),
      clock_(population.clock),
      interval_(counting_interval(duration)),
      whereabouts_{"on the way", "elsewhere"} {
    for (const Person& person : population.people) {
        profile_of_.push_back(index_among(profiles_, person.profile.empty() ? "people" : person.profile));
    }
    for (const Place& place : places_) {
        kind_of_.push_back(index_among(whereabouts_, place.kind));
    }
}

std::size_t Census::whereabouts_of(const PersonState& person) const {
    if (is_within(places_, person.place, person.bound_for)) return kind_of_[person.bound_for];
    if (person.activity == Activity::walking || person.bound_for != no_place) return on_the_way;
    return person.place != no_place ? kind_of_[person.place] : elsewhere;
}

bool Census::is_due(double time) const {
    return time + time_tolerance >= interval_ * static_cast<double>(counts_.size());
}

void Census::observe(const Snapshot& now) {
    if (!is_due(now.time)) return;
    Count& count = counts_.emplace_back(Count{now.time, {profiles_.size(), std::vector<int>(whereabouts_.size())}});
    for (std::size_t i = 0; i < profile_of_.size(); ++i) {
        ++count.heads[profile_of_[i]][whereabouts_of(now.population.people[i])];
    }
}

std::vector<std::size_t> Census::used_whereabouts() const {
    std::vector<std::int64_t> totals(whereabouts_.size());
    for (const Count& count : counts_) {
        for (const std::vector<int>& heads : count.heads) {
            std::ranges::transform(totals, heads, totals.begin(), std::plus());
        }
    }
    std::vector<std::size_t> used;
    for (std::size_t i = elsewhere; i < totals.size(); ++i) {
        if (totals[i] > 0) used.push_back(i);
    }
    std::ranges::stable_sort(used, std::greater(), [&](std::size_t i) { return totals[i]; });
    used.push_back(on_the_way);
    return used;
}

std::string Census::as_csv() const {
    const std::vector<std::size_t> columns = used_whereabouts();
    std::string text = "time,clock,profile";
    for (const std::size_t column : columns) {
        text += "," + csv_field(printable(whereabouts_[column]));
    }
    for (const Count& count : counts_) {
        for (std::size_t profile = 0; profile < profiles_.size(); ++profile) {
            text += fmt::format("\n{},{},{}", count.time, clock_text(clock_ + count.time),
                                csv_field(printable(profiles_[profile])));
            for (const std::size_t column : columns) {
                text += fmt::format(",{}", count.heads[profile][column]);
            }
        }
    }
    return text + "\n";
}

}  // namespace simrob::host
