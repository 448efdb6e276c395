// A leg that moves in the robot's xz plane, and its kinematics.
#pragma once

#include <optional>
#include <simrob/controller.hpp>

/// Where a foot is from its hip: `ahead` is horizontal, and `depth` straight down. Of a leg with a paw, it is the
/// ankle.
struct FootPosition {
    double ahead = 0;
    double depth = 0;
};

/// A hinge about y. Its angle is 0 with its link in line with the one before, and positive with the foot swung back.
struct Hinge {
    std::string name;
    double direction = 1;  ///< -1 if the joint's own position counts the other way
    double zero = 0;       ///< the joint's position at the angle 0
    double least = 0;      ///< the limits of the joint's position
    double most = 0;

    double position_for(double angle) const { return std::clamp(zero + direction * angle, least, most); }
    double angle_at(double position) const { return direction * (position - zero); }
};

struct Leg {
    double x = 0;  ///< of the hip, from the middle of all hips
    double y = 0;
    double thigh = 0;  ///< lengths
    double shin = 0;
    double bend = 1;  ///< the sign of the knee's angle
    Hinge hip;
    Hinge knee;
    std::optional<Hinge> ankle;
    std::string bumper;

    double length() const { return thigh + shin; }

    /// Forward kinematics, with the body at this `pitch`.
    FootPosition measure(const simrob::Sensors& sensors, double pitch) const {
        const double upper = pitch + hip.angle_at(sensors[hip.name][0]);
        const double lower = upper + knee.angle_at(sensors[knee.name][0]);
        return {-thigh * std::sin(upper) - shin * std::sin(lower), thigh * std::cos(upper) + shin * std::cos(lower)};
    }

    /// Inverse kinematics, by the law of cosines. It also turns the paw, if there is one, to `sole_pitch`.
    void move(const simrob::Robot& robot, const FootPosition& foot, double pitch, double sole_pitch) const {
        const double squared = foot.ahead * foot.ahead + foot.depth * foot.depth;
        const double cosine = (squared - thigh * thigh - shin * shin) / (2 * thigh * shin);
        const double bent = bend * std::acos(std::clamp(cosine, -1.0, 1.0));
        const double upper =
            std::atan2(-foot.ahead, foot.depth) - std::atan2(shin * std::sin(bent), thigh + shin * std::cos(bent));
        Send_Command(robot, simrob::aim(hip.name, hip.position_for(upper - pitch)));
        Send_Command(robot, simrob::aim(knee.name, knee.position_for(bent)));
        if (ankle) Send_Command(robot, simrob::aim(ankle->name, ankle->position_for(sole_pitch - upper - bent)));
    }
};

/// The robot's legs from front to rear, each left one before its right one. It throws if they cannot walk, and says
/// why.
std::vector<Leg> find_legs(const SimrobRobot& robot);
