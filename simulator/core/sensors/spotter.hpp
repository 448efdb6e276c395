// What sensors share that list the things in sight, nearest first, each with its range and bearing in their xy plane.
#pragma once

#include "core/sensors/sensor.hpp"

namespace simrob::host {

class Spotter : public Sensor {
public:
    void sample(View& view, Noise& noise, std::vector<double>& values) final;
    void confine(std::span<double> values) const final;

protected:
    struct Thing {
        EntityId owner;
        Vec3 centre;                     ///< in the world
        std::array<double, 2> labels{};  ///< as many as the kind has
    };

    /// A record is the labels, and then the range and the bearing.
    Spotter(Fields& fields, const std::vector<std::string>& labels, double usual_fov);

    /// All that it could see, were they in range and in the open.
    virtual std::vector<Thing> find_things(const View& view) = 0;

private:
    bool is_hidden(const View& view, const Thing& thing) const;

    double bearing_sigma_;
    double dropout_;
    bool sees_through_;
    std::pair<double, double> range_{0, 10};
};

}  // namespace simrob::host
