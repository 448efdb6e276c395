// A generated world: its text as a scenario, and its solids for brute force.
#pragma once

#include <fmt/format.h>

#include <memory>

#include "generated/brute_force.hpp"
#include "generated/cases.hpp"
#include "support/harness.hpp"

namespace simrob::host::test {

struct Placement {
    Vec3 at = Vec3::Zero();
    double yaw = 0;
    double pitch = 0;
    double roll = 0;

    plain::Frame frame() const;
    std::string text() const;
};

struct Item {
    /// The kinds from `mesh_box` on are meshes. The first five of those are one box, modelled in different ways.
    enum class Kind {
        box,
        cylinder,
        sphere,
        mesh_box,
        inside_out_box,
        badly_wound_box,
        cracked_box,  ///< one face is finer than its neighbours, so that no edge joins them
        fine_box,
        table,
        sheet,
        fine_sheet
    };

    Kind kind = Kind::box;
    Vec3 size = Vec3::Ones();
    Placement place;
    double mass = 0;
    std::optional<Vec3> trip;  ///< it goes so far and back, at `speed`
    double speed = 0;
    bool is_glass = false;
    double friction = 0.5;

    std::vector<plain::Solid> solids(const plain::Frame& frame) const;
    std::vector<plain::Solid> solids() const { return solids(place.frame()); }
};

struct Mount {
    std::string keys;
    Placement place;
};

struct ReadySubmission {
    std::string model;
    Placement place;  ///< with a height of 0, it stands on the floor
    std::vector<Mount> sensors;
};

struct Layout {
    bool has_ground = true;
    std::string engine = "ode";
    std::vector<Item> items;
    std::vector<ReadySubmission> robots;

    std::string text() const;
    Scenario scenario() const;

    /// With the ground, where the snapshot has them.
    std::vector<plain::Solid> solids_at(const Snapshot& snapshot) const;

    /// Throws a Violation that shows the layout, unless the condition holds.
    template <typename... Values>
    void require(bool condition, fmt::format_string<Values...> what, Values&&... values) const {
        if (!condition) throw Violation(fmt::format(what, std::forward<Values>(values)...) + "\n" + text());
    }
};

/// Null if a robot starts inside something.
std::unique_ptr<Episode> start(Scenario scenario);

plain::Frame frame_of(const Pose& pose);
/// Those of a robot's first `links` links.
std::vector<plain::Solid> solids_of(const RobotModel& model, const RobotSnapshot& robot, std::size_t links);

/// Drives the robot at these shares of its top speed and of its sharpest turn.
void drive(Episode& episode, std::size_t robot, double speed, double turn);

}  // namespace simrob::host::test
