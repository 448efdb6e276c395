// Where one person of a profile wants to be, hour by hour. Times are in seconds after the first day's midnight.
#pragma once

#include "core/model/random.hpp"
#include "core/people/script.hpp"

namespace simrob::host {

struct Plan {
    PlaceId place = no_place;
    double until = 0;       ///< when to think again
    double due = infinity;  ///< one who is not there by then is late
};

class Routine {
public:
    /// `profile` and `places` must outlive it.
    Routine(const Profile& profile, std::span<const Place> places, PlaceId home, RandomStream chance);

    PlaceId home() const { return home_; }
    /// They walk at `speed`, and are at `here`.
    Plan plan(double clock, const Vec2& here, double speed);
    /// They have got to the last plan's place.
    void arrive(double clock, PlaceId place);
    /// What they do if that is full or closed, or they are late. Nothing if they had best wait at its door.
    std::optional<Plan> instead(double clock, const Vec2& here, double speed);

private:
    struct Today {
        bool attends = true;
        bool has_come = false;
        double earliness = 0;
        PlaceId place = no_place;
        std::vector<PlaceId> tried;
    };

    void begin_day();
    double draw(const Duration& duration) { return std::lerp(duration.least, duration.most, chance_.uniform()); }
    /// Of those that are open at `clock`, if that is given.
    PlaceId nearest_of(std::span<const PlaceId> places, const Vec2& here, std::optional<double> clock = {}) const;
    PlaceId choose(const Engagement& engagement, const Vec2& here);
    Plan plan_day(double clock, const Vec2& here);
    std::optional<Plan> meet_need(double clock, const Vec2& here);
    PlaceId any_of(std::span<const PlaceId> places);
    PlaceId any_untried(std::span<const PlaceId> places, const Today& today);
    double travel_time(const Vec2& from, PlaceId to) const;
    /// The last moment at which to leave for home.
    double curfew(PlaceId place) const;
    Plan keep(std::size_t index) const;
    Plan visit(std::size_t index, double clock, const Vec2& here);

    const Profile* profile_;
    std::span<const Place> places_;
    PlaceId home_;
    RandomStream chance_;
    std::vector<PlaceId> own_places_;  ///< as Profile::day
    std::vector<Today> today_;
    double midnight_ = -1;
    double speed_ = 1;
    double next_departure_ = 0;
    std::optional<std::size_t> current_;
    double next_fixed_departure_ = 0;
    std::vector<double> needs_due_;  ///< as Profile::needs
    std::optional<std::size_t> current_need_;
};

}  // namespace simrob::host
