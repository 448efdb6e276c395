// Runs a workload in Enki:  enki_driver LAYOUT TICKS BEAMS RANGE
//
// The layout has the room's side, and then a line for each thing: "box X Y YAW LENGTH WIDTH" or "robot X Y YAW".
#include <enki/PhysicalEngine.h>
#include <enki/interactions/CircularCam.h>
#include <enki/robots/DifferentialWheeled.h>

#include <fstream>
#include <memory>
#include <string>

#include "rule.hpp"
#include "tally.hpp"

namespace {

constexpr double period = 0.1;
constexpr double track = 0.36;

/// An OmniCam is two half cameras, each with a beam at both of its ends.
std::vector<double> bearings_for(int beams) {
    const int half = beams / 2;
    std::vector<double> bearings(beams);
    for (int beam = 0; beam < beams; ++beam) {
        bearings[beam] = M_PI * (beam % half) / (half - 1) - (beam < half ? M_PI : 0);
    }
    return bearings;
}

class Rover final : public Enki::DifferentialWheeled {
public:
    Rover(int beams, double range)
        : DifferentialWheeled(track, 2, 0),
          range_(range),
          eye_(this, 0.2, beams / 2),
          rule_(false, bearings_for(beams)),
          ranges_(beams) {
        setCylindric(0.22, 0.25, 10);
        eye_.setRange(range);
        addLocalInteraction(&eye_);
    }

    void tick(bench::Tally& tally) {
        for (std::size_t beam = 0; beam < ranges_.size(); ++beam) {
            ranges_[beam] = std::min(std::sqrt(eye_.zbuffer[beam]), range_);
        }
        const double moved = rule_.scans() > 0 ? (pos - last_place_).norm() : 0;
        last_place_ = pos;
        const bench::Move move = rule_.decide(ranges_.data(), {moved / period, angSpeed});
        leftSpeed = move.speed - track / 2 * move.turn;
        rightSpeed = move.speed + track / 2 * move.turn;
        ++tally.scans;
        tally.distance += moved;
    }

    const std::vector<double>& ranges() const { return ranges_; }

private:
    double range_;
    Enki::OmniCam eye_;
    bench::Rule rule_;
    std::vector<double> ranges_;
    Enki::Point last_place_;
};

}  // namespace

int main(int count, char** words) {
    std::ifstream layout(count == 5 ? words[1] : "");
    double side = 0;
    if (!(layout >> side)) {
        std::fputs("usage: enki_driver LAYOUT TICKS BEAMS RANGE\n", stderr);
        return 2;
    }
    Enki::World world(side, side);
    std::vector<Rover*> rovers;
    for (std::string kind; layout >> kind;) {
        std::unique_ptr<Enki::PhysicalObject> thing;
        if (kind == "robot") {
            thing.reset(rovers.emplace_back(new Rover(std::stoi(words[3]), std::stod(words[4]))));
        } else {
            thing = std::make_unique<Enki::PhysicalObject>();
        }
        layout >> thing->pos.x >> thing->pos.y >> thing->angle;
        thing->pos += Enki::Vector(side / 2, side / 2);
        if (double length = 0, width = 0; kind == "box" && layout >> length >> width) {
            thing->setRectangular(length, width, 1, -1);  // a negative mass fixes it
        }
        world.addObject(thing.release());  // which owns it
    }

    bench::Tally tally;
    for (int tick = std::stoi(words[2]); tick > 0; --tick) {
        world.step(period, 10);  // it senses once, after ten steps
        for (Rover* rover : rovers) {
            rover->tick(tally);
        }
    }
    tally.last_scan = rovers.front()->ranges();
    tally.print();
}
