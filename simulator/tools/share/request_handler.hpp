// Carries out guests' requests on the simulation, between its steps.
#pragma once

#include <map>
#include <set>
#include <simrob/simulation.hpp>

#include "tools/share/protocol.hpp"
#include "tools/share/request.hpp"

namespace simrob::host::share {

class RequestHandler {
public:
    /// `simulation` has not yet begun, and must outlive it.
    explicit RequestHandler(Simulation& simulation);

    /// Returns why it could not be done, or "".
    std::string handle(const Request& request);
    /// Call often: it stops the robots whose drivers have gone silent.
    void stop_unattended_robots();

private:
    void carry_out(const Drive& drive);
    void carry_out(const Walk& walk);
    void carry_out(const Leave& leave);
    void carry_out(const Intervention& intervention);
    void hold(std::size_t robot, const Command& command, const char* state);
    Command standstill(std::size_t robot) const;

    Simulation& simulation_;
    std::vector<PersonState> at_start_;
    std::map<std::size_t, Clock::time_point> commanded_at_;  ///< by robot, of those that guests drive
    std::set<std::size_t> walked_;                           ///< the people whom guests walk
};

}  // namespace simrob::host::share
