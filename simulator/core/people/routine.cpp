#include "core/people/routine.hpp"

#include <algorithm>
#include <utility>

namespace simrob::host {

Routine::Routine(const Profile& profile, std::span<const Place> places, PlaceId home, RandomStream chance)
    : profile_(&profile), places_(places), home_(home), chance_(chance) {
    for (const Engagement& engagement : profile.day) {
        own_places_.push_back(any_of(engagement.to.places));
    }
}

PlaceId Routine::any_of(std::span<const PlaceId> places) {
    return places.empty() ? no_place : places[chance_() % places.size()];
}

PlaceId Routine::any_untried(std::span<const PlaceId> places, const Today& today) {
    std::vector<PlaceId> left;
    std::ranges::copy_if(places, std::back_inserter(left),
                         [&](PlaceId place) { return std::ranges::count(today.tried, place) == 0; });
    return any_of(left);
}

void Routine::begin_day() {
    constexpr double spread = 300;  // s; so that not all leave at once
    today_.clear();
    for (std::size_t i = 0; i < own_places_.size(); ++i) {
        const Engagement& engagement = profile_->day[i];
        today_.push_back({.attends = chance_.uniform() < engagement.chance || !engagement.is_fixed,
                          .earliness = spread * chance_.uniform(),
                          .place = own_places_[i]});
    }
}

/// A generous guess, which allows for corners, crowds and red lights.
double Routine::travel_time(const Vec2& from, PlaceId to) const {
    return (2 * (places_[to].bounds().center() - from).norm() + 60) / speed_ + 60;
}

double Routine::curfew(PlaceId place) const {
    return midnight_ + profile_->bedtime - travel_time(places_[place].bounds().center(), home_);
}

Plan Routine::keep(std::size_t index) const {
    const Engagement& engagement = profile_->day[index];
    const Today& today = today_[index];
    const bool can_be_late = !today.has_come && today.tried.empty();
    return {today.place, std::min(midnight_ + engagement.span.until, curfew(today.place)),
            can_be_late ? midnight_ + engagement.span.from + engagement.late_after : infinity};
}

/// If there is no time for the day's `place`, or it is nowhere, they spend the time at home.
Plan Routine::visit(std::size_t index, double clock, const Vec2& here) {
    const Engagement& engagement = profile_->day[index];
    const double stay = std::max(std::lerp(engagement.stay.least, engagement.stay.most, chance_.uniform()), 1.0);
    const double end = std::min(midnight_ + engagement.span.until, next_departure_);
    if (const PlaceId place = today_[index].place; place != no_place) {
        const double arrival = clock + travel_time(here, place);
        const double until = std::min(end, curfew(place));
        if (arrival < until) return {place, std::min(arrival + stay, until)};
    }
    current_.reset();
    return {home_, std::min(clock + stay, end)};
}

Plan Routine::plan(double clock, const Vec2& here, double speed) {
    speed_ = speed;
    const double midnight = std::floor(clock / day_length) * day_length;
    if (std::exchange(midnight_, midnight) != midnight) begin_day();
    current_.reset();
    next_departure_ = midnight + day_length;
    for (std::size_t i = 0; i < today_.size(); ++i) {
        const Engagement& engagement = profile_->day[i];
        const Today& today = today_[i];
        if (!today.attends || clock >= (engagement.is_fixed ? keep(i).until : midnight + engagement.span.until))
            continue;
        const double lead = engagement.is_fixed ? travel_time(here, today.place) + today.earliness : -today.earliness;
        const double departure = midnight + engagement.span.from - lead;
        if (clock < departure && !today.has_come) {
            next_departure_ = std::min(next_departure_, departure);
        } else if (!current_ || (engagement.is_fixed && !profile_->day[*current_].is_fixed)) {
            current_ = i;
        }
    }
    if (!current_) return {home_, next_departure_};
    const Engagement& engagement = profile_->day[*current_];
    if (engagement.is_fixed) return keep(*current_);
    today_[*current_].tried.clear();
    today_[*current_].place = chance_.uniform() < engagement.chance ? any_of(engagement.to.places) : no_place;
    return visit(*current_, clock, here);
}

void Routine::arrive() {
    if (current_) today_[*current_].has_come = true;
}

std::optional<Plan> Routine::instead(double clock, const Vec2& here, double speed) {
    if (!current_) return std::nullopt;
    const Engagement& engagement = profile_->day[*current_];
    Today& today = today_[*current_];
    if (engagement.is_fixed && !today.has_come && clock < midnight_ + engagement.span.from) return std::nullopt;
    today.tried.push_back(today.place);
    today.place = engagement.is_fixed ? no_place : any_untried(engagement.to.places, today);
    if (today.place == no_place) today.place = any_untried(engagement.fallback.places, today);
    if (!engagement.is_fixed) return visit(*current_, clock, here);
    today.attends = today.place != no_place;
    return plan(clock, here, speed);
}

}  // namespace simrob::host
