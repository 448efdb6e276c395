#include "tools/share/guest_report.hpp"

#include <fmt/format.h>

#include "runtime/simulation/population_report.hpp"

namespace simrob::host::share {
namespace {

Json body_as_json(const std::string& name, const Pose& pose) {
    return {{"name", name}, {"pose", pose_as_json(pose.position, pose.yaw(), pose.pitch(), pose.roll())}};
}

std::string outcome_of(const Client& client) {
    const std::optional<RunSummary> summary = client.summary();
    return summary ? summary->outcome : "running";
}

}  // namespace

std::string report_as_json(const Client& client, const std::vector<std::string>& refusals) {
    const RunDescription& run = client.run();
    const std::shared_ptr<const Snapshot> last = client.latest();
    Json report{{"scenario", run.scenario}, {"seat", client.seat().name}, {"outcome", outcome_of(client)},
                {"sim_time", last->time},   {"refused", refusals},        {"guests", Json::array()},
                {"robots", Json::array()},  {"objects", Json::array()},   {"people", Json::array()}};
    for (const Attendee& attendee : client.attendees()) {
        report["guests"].push_back({{"name", attendee.name}, {"seat", attendee.seat}});
    }
    for (std::size_t i = 0; i < run.robots.size(); ++i) {
        const RobotSnapshot& now = last->robots[i];
        Json robot = body_as_json(run.robots[i].name, now.links.front());
        robot.update({{"speed", json_number(now.speed)}, {"contacts", now.contacts}, {"state", now.report.state}});
        for (std::size_t sensor = 0; sensor < now.readings.size(); ++sensor) {
            robot["readings"][run.robots[i].sensors[sensor].name] = json_numbers(now.readings[sensor].values);
        }
        report["robots"].push_back(std::move(robot));
    }
    for (std::size_t i = 0; i < run.world.objects.size(); ++i) {
        const Object& object = run.world.objects[i];
        if (object.moves()) report["objects"].push_back(body_as_json(object.name, last->objects[i]));
    }
    if (!run.world.population.is_empty()) add_population(run.world.population, last->population, report);
    return to_text(report);
}

std::string report_as_text(const Client& client) {
    return printable(fmt::format("left the seat {} of {} at {:.1f} s; outcome: {}", client.seat().name,
                                 client.run().scenario, client.latest()->time, outcome_of(client))) +
           '\n';
}

}  // namespace simrob::host::share
