// Where the people of each profile are, as a run goes on.
#pragma once

#include "core/model/snapshot.hpp"

namespace simrob::host {

class Census {
public:
    /// It counts at some 1,500 moments of `duration`, at most.
    Census(const Population& population, double duration);

    bool is_due(double time) const;
    /// Give it every tick, or those that are due.
    void observe(const Snapshot& now);

    /// A row for each moment and profile, and a column for each kind of place.
    std::string as_csv() const;
    /// A stacked plot for each profile.
    std::string as_svg() const;

private:
    struct Count {
        double time = 0;
        std::vector<std::vector<int>> heads;  ///< by profile and whereabouts
    };

    std::size_t whereabouts_of(const PersonState& person) const;
    /// Those that anyone was ever counted under, the most used first; and last, "on the way".
    std::vector<std::size_t> used_whereabouts() const;

    std::vector<Place> places_;
    double clock_;
    double interval_;
    std::vector<std::string> profiles_;
    std::vector<std::size_t> profile_of_;   ///< each person
    std::vector<std::string> whereabouts_;  ///< "on the way", "elsewhere", and then the kinds of place
    std::vector<std::size_t> kind_of_;      ///< each place, among those
    std::vector<Count> counts_;
};

}  // namespace simrob::host
