// Walks to a heading over ground that it cannot see. The legs form two groups, which swing in turn: a trot on four
// legs, and two tripods on six. Three kinds of feedback shape each step:
//
//   balance   The IMU's roll and pitch set how long each leg is, and keep the legs upright on a slope.
//   contacts  A foot goes down until its bumper is pressed, and the next step waits for that.
//   steering  The IMU's yaw makes the strides on one side longer than those on the other.
#include <simrob/controller.hpp>

#include "attitude.hpp"
#include "leg.hpp"

namespace {

// Lengths are in leg lengths (thigh and shin), and times in swings, so that they suit a robot of any size.
constexpr double standing_depth = 0.82;
constexpr double least_depth = 0.55;
constexpr double greatest_depth = 0.98;
constexpr double step_height = 0.23;
constexpr double usual_stride = 0.28;  // how far the body moves in one swing
constexpr double longest_stride = 0.4;
constexpr double set_back = 0.05;      // a foot bears on the ground a little to its knee's side
constexpr double lifted_at = 0.3;      // in a swing, the foot is up by this time,
constexpr double lowering_from = 0.6;  // and starts down at this

// Balance.
constexpr double height_gain = 1.2;     // the speed of the correction, for a unit of error
constexpr double attitude_gain = 1.4;   // likewise
constexpr double slope_gain = 0.4;      // how far each step's measurement moves the estimate
constexpr double lean_share = 0.5;      // of a pitch error, how much the hips take up
constexpr double placement_gain = 0.4;  // how far ahead a foot lands, for a radian of pitch error

// Contacts.
constexpr double preload = 0.01;      // a foot that has landed presses on by this much
constexpr double search_speed = 0.3;  // of a standing foot that has lost the ground

// At full steering.
constexpr double turning_speed = 0.2;   // of the feet: backward on one side, and forward on the other
constexpr double turning_tuck = 0.16;   // the end feet stand this much nearer to the middle
constexpr double turning_press = 0.08;  // the middle legs stretch by this much
constexpr double turning_pause = 0.9;

/// 0 until `from`, and then straight up to 1 at `to`.
double ramp(double value, double from, double to) {
    return std::clamp((value - from) / (to - from), 0.0, 1.0);
}

/// The same, with a gentle start and end.
double smooth_ramp(double value, double from, double to) {
    const double share = ramp(value, from, to);
    return share * share * (3 - 2 * share);
}

struct Foot {
    Leg leg;
    std::size_t group = 0;
    FootPosition target = {};
    FootPosition lifted_from = {};
    bool swings = false;
};

class ReflexGait {
public:
    explicit ReflexGait(const simrob::Robot& robot)
        : feet_(feet_of(robot)),
          attitude_(robot),
          length_(feet_.front().leg.length()),
          swing_time_(1.6 * std::sqrt(length_ / gravity)),
          tick_(robot.period() / swing_time_),
          heading_(robot.number("heading")),
          full_stride_(robot.has("speed") ? robot.number("speed") * swing_time_ : usual_stride * length_),
          balances_(robot.flag("balance")),
          uses_contacts_(robot.flag("contacts")),
          steers_(robot.flag("steering")) {
        if (tick_ > 0.125) {
            const int rate = 50 * static_cast<int>(std::ceil(8 / swing_time_ / 50));
            throw std::invalid_argument("it needs eight ticks for each swing of a leg; set `control_rate: " +
                                        std::to_string(rate) + "` in the scenario");
        }
        if (full_stride_ < 0 || full_stride_ > longest_stride * length_) {
            const int most = static_cast<int>(100 * longest_stride * length_ / swing_time_);
            throw std::invalid_argument("with these legs, give it a `speed` from 0 to " + std::to_string(most) +
                                        "cm/s");
        }
    }

    simrob::Status step(const simrob::Robot& robot) {
        const simrob::Sensors sensors = Get_Sensors(robot);
        attitude_.update(sensors);
        roll_ = balances_ ? attitude_.roll() : 0;
        pitch_ = balances_ ? attitude_.pitch() : 0;

        const bool crouches = crouched_ < 1;
        if (crouches) {
            crouch(sensors);
        } else {
            walk(sensors);
        }
        for (Foot& foot : feet_) {
            foot.target.depth = std::clamp(foot.target.depth, least_depth * length_, greatest_depth * length_);
            foot.leg.move(robot, {foot.target.ahead, foot.target.depth + press(foot)}, lean(), slope_);
        }
        const char* const moving = std::abs(steer_) == 1 ? "turning" : "walking";
        simrob::Report report{
            crouches ? "crouching" : moving,
            {{"yaw", attitude_.yaw()}, {"roll", attitude_.roll()}, {"pitch", attitude_.pitch()}, {"slope", slope_}}};
        report.units = {{"yaw", "rad"}, {"roll", "rad"}, {"pitch", "rad"}, {"slope", "rad"}};
        Send_Report(robot, report);
        return simrob::Status::running;
    }

private:
    /// Neighbours, along a side or across the body, are in different groups.
    static std::vector<Foot> feet_of(const simrob::Robot& robot) {
        std::vector<Foot> feet;
        for (const Leg& leg : find_legs(robot.description())) {
            feet.push_back({leg, (feet.size() / 2 + feet.size()) % 2});
        }
        return feet;
    }

    /// Bends the knees, so that a leg can reach down as well as lift.
    void crouch(const simrob::Sensors& sensors) {
        for (Foot& foot : feet_) {
            if (crouched_ == 0) foot.lifted_from = foot.leg.measure(sensors, lean());
            const double share = smooth_ramp(crouched_, 0, 0.8);
            foot.target = {std::lerp(foot.lifted_from.ahead, home(foot), share),
                           std::lerp(foot.lifted_from.depth, standing_depth * length_, share)};
        }
        crouched_ += tick_ / 2;
    }

    void walk(const simrob::Sensors& sensors) {
        if (std::ranges::none_of(feet_, &Foot::swings)) {
            if (paused_ + tick_ / 2 < pause()) {
                paused_ += tick_;
            } else {
                begin_step(sensors);
            }
        }
        phase_ += tick_;

        double depth_sum = 0;
        double standing = 0;
        for (const Foot& foot : feet_) {
            depth_sum += foot.swings ? 0 : foot.target.depth;
            standing += foot.swings ? 0 : 1;
        }
        for (Foot& foot : feet_) {
            const bool touches = uses_contacts_ && sensors[foot.leg.bumper][0] > 0;
            if (foot.swings) {
                swing_foot(foot, touches, sensors);
            } else {
                carry_body(foot, touches, depth_sum / standing);
            }
        }
    }

    void begin_step(const simrob::Sensors& sensors) {
        if (balances_) slope_ += slope_gain * (ground_pitch(sensors) - slope_);
        steer();
        group_ = 1 - group_;
        phase_ = paused_ = 0;
        for (Foot& foot : feet_) {
            foot.swings = foot.group == group_;
            foot.lifted_from = foot.target;
        }
    }

    /// The pitch of the straight line that best fits the feet, which are all on the ground.
    double ground_pitch(const simrob::Sensors& sensors) const {
        double moment = 0;
        double spread = 0;
        for (const Foot& foot : feet_) {
            const FootPosition at = foot.leg.measure(sensors, pitch_);
            moment += foot.leg.x * (at.depth + foot.leg.x * std::sin(pitch_));
            spread += foot.leg.x * (at.ahead + foot.leg.x * std::cos(pitch_));
        }
        return std::atan2(moment, spread);
    }

    /// Sets the next step's stride and steering. It counts its strides to tell how far it has strayed, and aims back.
    void steer() {
        constexpr double return_gain = 0.3;      // rad for a leg length
        constexpr double steepest_return = 0.2;  // rad, as are the next three
        constexpr double full_steering_at = 0.2;
        constexpr double slows_from = 0.15;
        constexpr double stops_at = 0.45;
        constexpr double greatest_change = 0.12;  // of the stride, from one step to the next
        strayed_ += stride_ * std::sin(attitude_.yaw() - heading_);
        const double aim = heading_ - std::clamp(return_gain * strayed_ / length_, -steepest_return, steepest_return);
        const double error = steers_ ? std::remainder(aim - attitude_.yaw(), 2 * M_PI) : 0;
        steer_ = std::clamp(error / full_steering_at, -1.0, 1.0);
        const double wanted = full_stride_ * (1 - ramp(std::abs(error), slows_from, stops_at));
        stride_ += std::clamp(wanted - stride_, -greatest_change * length_, greatest_change * length_);
    }

    /// Up, forward, and down until it lands.
    void swing_foot(Foot& foot, bool touches, const simrob::Sensors& sensors) const {
        const FootPosition& from = foot.lifted_from;
        const double stride = speed_of(foot);
        const double ground = standing_depth * length_ + hip_rise(foot);  // the depth at which it expects the ground
        // If the body tips forward, the feet land further forward to catch it.
        const double catching = placement_gain * length_ * (pitch_ - slope_);
        // Until it lifts again, it stands through one swing and two pauses.
        const double landing = home(foot) + stride / 2 + turn_of(foot) * pause() + catching;
        // At both ends of the swing it keeps pace with the ground.
        foot.target.ahead =
            std::lerp(from.ahead, landing + stride, smooth_ramp(phase_, 0.15, 0.8)) - stride * std::min(phase_, 1.0);
        if (phase_ < lowering_from) {
            const double top = std::min(from.depth, ground) - step_height * length_;
            foot.target.depth = std::lerp(from.depth, top, ramp(phase_, 0, lifted_at));
            return;
        }
        foot.target.depth += step_height * length_ * tick_ / (1 - lowering_from);
        if (touches && phase_ > lowering_from + 0.1) {
            // The servos lag behind their targets, so it stops where it really is.
            const double depth = foot.leg.measure(sensors, lean()).depth;
            foot.target.depth = std::min(foot.target.depth, depth + preload * length_);
            foot.swings = false;
        }
        if (foot.target.depth >= greatest_depth * length_ || (!uses_contacts_ && foot.target.depth >= ground))
            foot.swings = false;
    }

    /// Pushes the body on, and brings it back to its height and attitude.
    void carry_body(Foot& foot, bool touches, double mean_depth) const {
        const double pace = paused_ > 0 ? 1 : 1 - ramp(phase_, 1.1, 1.4);  // it waits for a foot that is late
        foot.target.ahead -= pace * speed_of(foot) * tick_;
        foot.target.depth += height_gain * (standing_depth * length_ - mean_depth) * tick_;
        foot.target.depth -= attitude_gain * hip_rise(foot) * tick_;
        const bool has_lost_ground = uses_contacts_ && !touches && paused_ == 0;
        if (has_lost_ground) foot.target.depth += search_speed * length_ * tick_;
    }

    /// How much higher its hip is than with the body level from side to side, and parallel to the slope.
    double hip_rise(const Foot& foot) const { return foot.leg.y * roll_ - foot.leg.x * (pitch_ - slope_); }
    /// The pitch by which the hips turn the legs back, towards upright.
    double lean() const { return std::lerp(slope_, pitch_, lean_share); }

    // No joint moves a foot sideways, so the robot turns as a tank does, and its end feet must skid. That is easier if
    // they are near the middle. Middle legs, if it has any, take the weight off them, in a pause with all feet down.

    bool turns_in_pauses() const { return feet_.size() > 4; }
    /// How fast a standing foot moves back, in metres a swing.
    double speed_of(const Foot& foot) const {
        if (paused_ > 0) return turn_of(foot);
        return stride_ + (turns_in_pauses() ? 0 : turn_of(foot) * std::abs(steer_));
    }
    /// What full steering adds to that.
    double turn_of(const Foot& foot) const { return -std::copysign(turning_speed * length_, foot.leg.y * steer_); }
    /// The middle of its stride.
    double home(const Foot& foot) const {
        return -length_ * (set_back * foot.leg.bend + turning_tuck * std::abs(steer_) * outwardness(foot));
    }
    double pause() const { return turns_in_pauses() ? turning_pause * std::abs(steer_) : 0; }
    double press(const Foot& foot) const {
        return paused_ > 0 ? turning_press * length_ * (1 - std::abs(outwardness(foot))) : 0;
    }
    /// 1 at the front, and about -1 at the rear.
    double outwardness(const Foot& foot) const { return foot.leg.x / feet_.front().leg.x; }

    std::vector<Foot> feet_;
    AttitudeFilter attitude_;
    double length_;      ///< of a leg, m
    double swing_time_;  ///< s; it grows with a leg's length as a pendulum's period does
    double tick_;        ///< in swings
    double heading_;
    double full_stride_;  ///< m
    bool balances_;
    bool uses_contacts_;
    bool steers_;

    double roll_ = 0;  ///< as far as it balances by them
    double pitch_ = 0;
    double slope_ = 0;       ///< the ground's pitch, positive downhill
    double strayed_ = 0;     ///< m to the left of the line from its start along the heading
    double stride_ = 0;      ///< m
    double steer_ = 0;       ///< from -1 to 1, positive to the left
    double crouched_ = 0;    ///< from 0 to 1
    std::size_t group_ = 0;  ///< that swings
    double phase_ = 0;       ///< swings since the step began; beyond 1 if a foot is late
    double paused_ = 0;      ///< swings since all feet landed
};

}  // namespace

SIMROB_CONTROLLER(ReflexGait, "Walks in a given direction over rough ground, using its IMU and foot contacts",
                  {{"heading", "angle", "0",
                    "The direction to walk in, relative to the heading at the start; positive is left"},
                   {"speed", "speed", nullptr, "Walking speed (default: 0.3 m/s for legs of 30 cm)"},
                   {"balance", "flag", "true", "Use the IMU's roll and pitch to keep balance"},
                   {"contacts", "flag", "true", "Use the bumpers on the feet to feel the ground"},
                   {"steering", "flag", "true", "Use the IMU's yaw to hold the heading"}})
