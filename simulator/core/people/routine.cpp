#include "core/people/routine.hpp"

#include <algorithm>
#include <utility>

namespace simrob::host {
namespace {

/// Of a need that cannot be met now.
constexpr Duration postponement{600, 1800};

}  // namespace

Routine::Routine(const Profile& profile, std::span<const Place> places, PlaceId home, RandomStream chance)
    : profile_(&profile), places_(places), home_(home), chance_(chance) {
    for (const Engagement& engagement : profile.day) {
        own_places_.push_back(choose(engagement, places[home].bounds().center()));
    }
}

PlaceId Routine::any_of(std::span<const PlaceId> places) {
    return places.empty() ? no_place : places[chance_() % places.size()];
}

PlaceId Routine::nearest_of(std::span<const PlaceId> places, const Vec2& here, std::optional<double> clock) const {
    PlaceId nearest = no_place;
    double least = infinity;
    for (const PlaceId place : places) {
        const double distance = (places_[place].bounds().center() - here).squaredNorm();
        if (distance < least && (!clock || places_[place].keeps_open_at(*clock)))
            std::tie(nearest, least) = std::pair(place, distance);
    }
    return nearest;
}

PlaceId Routine::choose(const Engagement& engagement, const Vec2& here) {
    return engagement.takes_nearest ? nearest_of(engagement.to.places, here) : any_of(engagement.to.places);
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
    const double stay = std::max(draw(engagement.stay), 1.0);
    const double end = std::min(midnight_ + engagement.span.until, next_departure_);
    if (const PlaceId place = today_[index].place; place != no_place) {
        const double arrival = clock + travel_time(here, place);
        const double until = std::min(end, curfew(place));
        if (arrival < until) return {place, std::min(arrival + stay, until)};
    }
    current_.reset();
    return {home_, std::min(clock + stay, end)};
}

/// The one that has waited longest, of those that there is time for.
std::optional<Plan> Routine::meet_need(double clock, const Vec2& here) {
    std::optional<Plan> plan;
    for (std::size_t i = 0; i < needs_due_.size(); ++i) {
        const Need& need = profile_->needs[i];
        if (needs_due_[i] > clock || !need.span.contains(clock) ||
            (current_need_ && needs_due_[*current_need_] <= needs_due_[i]))
            continue;
        const PlaceId place = nearest_of(need.to.places, here, clock);
        if (place == no_place) continue;
        const double until = clock + travel_time(here, place) + draw(need.stay);
        if (until > std::min(next_fixed_departure_, curfew(place))) continue;
        current_need_ = i;
        plan = {place, until};
    }
    return plan;
}

/// A need comes before a visit and before staying at home, but waits for the end of what has a fixed hour.
Plan Routine::plan(double clock, const Vec2& here, double speed) {
    speed_ = speed;
    while (needs_due_.size() < profile_->needs.size()) {
        const Need& need = profile_->needs[needs_due_.size()];
        const double first = std::max(clock, std::floor(clock / day_length) * day_length + need.span.from);
        needs_due_.push_back(first + draw(need.every) * chance_.uniform());
    }
    current_need_.reset();
    Plan plan = plan_day(clock, here);
    if (current_ && profile_->day[*current_].is_fixed) return plan;
    if (const std::optional<Plan> urgent = meet_need(clock, here)) {
        current_.reset();
        return *urgent;
    }
    for (const double due : needs_due_) {
        if (plan.place == home_) plan.until = std::min(plan.until, due > clock ? due : clock + draw(postponement));
    }
    return plan;
}

Plan Routine::plan_day(double clock, const Vec2& here) {
    const double midnight = std::floor(clock / day_length) * day_length;
    if (std::exchange(midnight_, midnight) != midnight) begin_day();
    current_.reset();
    next_departure_ = next_fixed_departure_ = midnight + day_length;
    for (std::size_t i = 0; i < today_.size(); ++i) {
        const Engagement& engagement = profile_->day[i];
        const Today& today = today_[i];
        if (!today.attends || clock >= (engagement.is_fixed ? keep(i).until : midnight + engagement.span.until))
            continue;
        const double lead = engagement.is_fixed ? travel_time(here, today.place) + today.earliness : -today.earliness;
        const double departure = midnight + engagement.span.from - lead;
        if (clock < departure && !today.has_come) {
            next_departure_ = std::min(next_departure_, departure);
            if (engagement.is_fixed) next_fixed_departure_ = std::min(next_fixed_departure_, departure);
        } else if (!current_ || (engagement.is_fixed && !profile_->day[*current_].is_fixed)) {
            current_ = i;
        }
    }
    if (!current_) return {home_, next_departure_};
    const Engagement& engagement = profile_->day[*current_];
    if (engagement.is_fixed) return keep(*current_);
    today_[*current_].tried.clear();
    today_[*current_].place = chance_.uniform() < engagement.chance ? choose(engagement, here) : no_place;
    return visit(*current_, clock, here);
}

void Routine::arrive(double clock, PlaceId place) {
    if (current_) today_[*current_].has_come = true;
    for (std::size_t i = 0; i < needs_due_.size(); ++i) {
        const Need& need = profile_->needs[i];
        if (std::ranges::count(need.to.places, place) > 0) needs_due_[i] = clock + draw(need.every);
    }
}

std::optional<Plan> Routine::instead(double clock, const Vec2& here, double speed) {
    if (current_need_) {
        needs_due_[*current_need_] = std::max(needs_due_[*current_need_], clock + draw(postponement));
        return plan(clock, here, speed);
    }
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
