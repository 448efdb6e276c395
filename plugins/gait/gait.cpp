// Walks by playing a table of states, after LegGen. Each state has a duration, and an angle for each joint to reach by
// its end. A leg may play the table late, so that one set of rows can serve every leg.
#include <simrob/controller.hpp>

#include <numeric>
#include <optional>

namespace {

using Table = std::vector<std::pair<std::string, std::vector<double>>>;

std::vector<std::string> words_of(const std::string& name) {
    std::vector<std::string> words(1);
    for (const char letter : name) {
        if (letter == '_') {
            words.emplace_back();
        } else {
            words.back() += letter;
        }
    }
    return words;
}

/// The row `left_thigh` is for `left_front_thigh`, and for every other joint that has both words in its name.
bool is_for(const std::string& row, const std::string& joint) {
    const std::vector<std::string> wanted = words_of(row);
    const std::vector<std::string> words = words_of(joint);
    return std::all_of(wanted.begin(), wanted.end(), [&](const std::string& word) {
        return std::find(words.begin(), words.end(), word) != words.end();
    });
}

std::vector<std::string> joints_of(const simrob::Robot& robot) {
    std::vector<std::string> joints;
    for (std::uint32_t i = 0; i < robot.description().actuator_count; ++i) {
        const SimrobActuator& actuator = *robot.description().actuators[i];
        if (std::string(actuator.kind) == "joint" && actuator.value_count == 1) joints.emplace_back(actuator.name);
    }
    if (joints.empty())
        throw std::invalid_argument(
            "it needs a robot with joints that have one axis and a position servo; try the scenario tetra_l3j");
    return joints;
}

Table checked_table(const simrob::Robot& robot, const std::string& name, std::size_t row_length) {
    const std::vector<std::string> joints = joints_of(robot);
    Table table = robot.table(name.c_str());
    for (const auto& entry : table) {
        std::string fault = "the row '" + entry.first + "' of `" + name;
        if (entry.second.size() != row_length) {
            throw std::invalid_argument(fault + "` has " + std::to_string(entry.second.size()) + " numbers; give it " +
                                        std::to_string(row_length));
        }
        if (std::any_of(entry.second.begin(), entry.second.end(),
                        [](double one) { return std::abs(one) > 2 * M_PI; })) {
            throw std::invalid_argument(fault + "` has an angle of more than a full turn; write degrees as in 30deg");
        }
        if (std::any_of(joints.begin(), joints.end(), [&](const auto& joint) { return is_for(entry.first, joint); })) {
            continue;
        }
        fault += "` matches no joint; use words from these joint names:";
        for (const std::string& joint : joints) {
            fault.append(" ").append(joint);
        }
        throw std::invalid_argument(fault);
    }
    return table;
}

/// One joint's share of the table.
struct Track {
    std::string joint;
    std::vector<double> angles;
    double lag = 0;  ///< a share of the cycle
    std::optional<double> first_angle = {};
};

/// Of the rows of angles, that with the most words counts. Lags add up.
Track track_for(const std::string& joint, const Table& angles, const Table& lags) {
    Track track{joint, {}};
    std::size_t most_words = 0;
    for (const auto& [row, numbers] : angles) {
        if (!is_for(row, joint) || words_of(row).size() < most_words) continue;
        most_words = words_of(row).size();
        track.angles = numbers;
    }
    for (const auto& [row, numbers] : lags) {
        if (is_for(row, joint)) track.lag += numbers.front();
    }
    return track;
}

class Gait {
public:
    explicit Gait(const simrob::Robot& robot)
        : durations_(robot.numbers("durations")),
          cycle_(std::accumulate(durations_.begin(), durations_.end(), 0.0)),
          ease_in_(robot.number("ease_in")) {
        const std::vector<std::string> joints = joints_of(robot);
        if (durations_.empty() || *std::min_element(durations_.begin(), durations_.end()) <= 0) {
            throw std::invalid_argument("give each state a time above 0 in `durations`, as in [200ms, 150ms]");
        }
        const Table angles = checked_table(robot, "angles", durations_.size());
        const Table lags = checked_table(robot, "lags", 1);
        if (angles.empty()) throw std::invalid_argument("give `angles`, as in {thigh: [20deg, -20deg]}");
        for (const std::string& joint : joints) {
            if (Track track = track_for(joint, angles, lags); !track.angles.empty()) tracks_.push_back(track);
        }
    }

    simrob::Status step(const simrob::Robot& robot) {
        const simrob::Sensors sensors = Get_Sensors(robot);
        const double time = sensors.time() + robot.period();  // by when the command has had its effect
        const double eased = time < ease_in_ ? time / ease_in_ : 1;
        for (Track& track : tracks_) {
            if (!track.first_angle) track.first_angle = sensors[track.joint][0];
            const auto [state, progress] = place_at(time - track.lag * cycle_);
            const double from = track.angles[(state + durations_.size() - 1) % durations_.size()];
            const double angle = blend(from, track.angles[state], progress);
            Send_Command(robot, simrob::aim(track.joint, blend(*track.first_angle, angle, eased)));
        }
        Send_Report(robot, {"state " + std::to_string(place_at(sensors.time()).first + 1)});
        return simrob::Status::running;
    }

private:
    static double blend(double from, double to, double share) { return from + (to - from) * share; }

    /// The state, and how much of it has passed.
    std::pair<std::size_t, double> place_at(double time) const {
        double left = time - cycle_ * std::floor(time / cycle_);
        std::size_t state = 0;
        for (; state + 1 < durations_.size() && left >= durations_[state]; ++state) {
            left -= durations_[state];
        }
        return {state, left / durations_[state]};
    }

    std::vector<double> durations_;
    double cycle_;
    double ease_in_;
    std::vector<Track> tracks_;
};

}  // namespace

SIMROB_CONTROLLER(Gait, "Walks by playing a table of joint angles and durations",
                  {{"durations", "numbers", nullptr, "The duration of each state, as in [200ms, 150ms]"},
                   {"angles", "table", nullptr,
                    "Joint angles at the end of each state, as in {thigh: [20deg, -20deg]}. A row applies to the "
                    "joints whose names contain its words"},
                   {"lags", "table", nullptr,
                    "Delay of the named joints, as a fraction of the cycle, as in {right: 0.5}"},
                   {"ease_in", "time", "1", "Time to move from the starting pose into the gait"}})
