// Decides what each echo came from, and corrects the robot's pose by it.
//
// It knows the kerb, and the faces of the two cars at the gap that it parks in. Besides, each sonar follows whatever
// flat thing it hears that is square with the row: the side or end of a car, or a wall. So every sonar helps to keep
// the heading, wherever it is mounted. An echo that two things could have made is not used.
#pragma once

#include <array>
#include <optional>
#include <vector>

#include "gap.hpp"
#include "sonars.hpp"
#include "street_filter.hpp"

namespace park {

class Localiser {
public:
    /// `tilt` is that of the row's frame (gap.hpp).
    Localiser(const SimrobRobot& robot, const Sonars& sonars, double tilt);

    Pose pose() const { return filter_.pose(); }
    std::optional<double> kerb_y() const;
    /// The marked gap, as it is now thought to be.
    std::optional<Gap> gap() const;

    /// Takes the odometry's motion since the last call, in the robot's frame. `noise` is a factor on its stated noise.
    void move(const Pose& step, double noise);
    /// `mount` is where the sonar was when it sampled, in the robot's present frame.
    void hear(const Sonar& sonar, const Pose& mount, double range, double sigma);

    void mark_kerb(double y, double sigma);
    /// A kerb that has not been heard is marked too, where the gap has it.
    void mark_gap(const Gap& gap, double sigma);
    void forget_gap();

    /// The least range that the kerb or a marked car could give.
    double nearest_known(const Sonar& sonar) const;

private:
    enum Line { kerb, end_behind, end_ahead, side_behind, side_ahead, first_track };

    /// A stretch of a line. Seen from in front, `from` is on the left.
    struct Face {
        int line = 0;
        double normal = 0;
        double from = -HUGE_VAL;
        double to = HUGE_VAL;
        double may_start_sooner = 0;  ///< by this much, if the car is a large one
        double may_end_later = 0;
    };

    /// What a sonar should hear of a face.
    struct Prediction {
        StreetFilter::Contact contact;
        double range = 0;
        double across = 0;  ///< the shortest way to the face's line
        double slant = 0;
        bool is_exact = false;  ///< not at a corner, which may be rounded, nor where the cone only grazes the kerb
    };

    struct HeldEcho {
        Pose mount;  ///< in the robot's present frame
        double range = 0;
        double followed = 0;  ///< of its track, when it was heard
    };

    /// Something flat that one sonar has been hearing. For a while the cone's edge hears a corner or a pole too, at a
    /// range that looks like veering. So echoes are held back until it is clear that they lie well between the ends.
    struct Track {
        Face face;
        bool is_live = false;
        double followed = 0;  ///< the robot's way since it began
        std::vector<HeldEcho> held;
    };

    std::vector<Face> known_faces() const;
    std::optional<Prediction> predict(const Sonar& sonar, const Pose& from, const Face& face) const;
    /// How much farther the face is than predicted. None if it cannot have made this echo.
    std::optional<double> surprise(const Sonar& sonar, const Pose& from, const Prediction& prediction, double range,
                                   double sigma) const;
    void follow(const Sonar& sonar, const Pose& mount, double range, double sigma);
    void use_held_echoes(const Sonar& sonar, Track& track, double sigma);

    Size size_;
    const Sonars& sonars_;
    std::array<double, 2> track_normals_;
    std::vector<Track> tracks_;  ///< for each sonar, one for each normal
    StreetFilter filter_;
    bool has_kerb_ = false;
    bool is_kerb_guessed_ = false;
    double guess_variance_ = 0;
    std::optional<Gap> gap_;
};

}  // namespace park
