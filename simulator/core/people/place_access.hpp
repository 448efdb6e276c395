// Who is in which place, and which places let people in.
#pragma once

#include "core/model/population.hpp"

namespace simrob::host {

class PlaceAccess {
public:
    /// `places` must outlive it.
    PlaceAccess(std::span<const Place> places, double clock);

    const std::vector<PlaceState>& states() const { return states_; }
    bool is_within(PlaceId inner, PlaceId outer) const { return simrob::host::is_within(places_, inner, outer); }

    /// Opens and closes places by their hours. Returns whether any has closed since the last call, for whatever cause.
    bool keep_hours(double clock);
    /// Its hours no longer count.
    void set_open(PlaceId place, bool is_open);
    void set_capacity(PlaceId place, std::optional<int> capacity) { states_[place].capacity = capacity; }
    /// Each hold has to be let go.
    void hold(PlaceId place, bool holds);

    bool is_open(PlaceId place) const;
    bool is_full(PlaceId place) const {
        return states_[place].occupants >= states_[place].capacity.value_or(INT32_MAX);
    }
    /// The outermost place that someone in `from` would have to enter to be in `to`, and may not; or nowhere.
    /// Smart objects count only if `heeds_holds`, since they let go again.
    PlaceId barrier(PlaceId from, PlaceId to, bool heeds_holds = true) const;
    void move(PlaceId from, PlaceId to);

private:
    std::span<const Place> places_;
    std::vector<PlaceState> states_;
    std::vector<int> holds_;
    std::vector<PlaceId> by_hours_;
    bool has_closed_ = false;
};

}  // namespace simrob::host
