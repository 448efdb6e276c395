// What the author of a kind is told of a mistake in it.
#include "core/physics/drive.hpp"
#include "core/sensors/sensor.hpp"
#include "support/harness.hpp"

namespace simrob::host::test {
namespace {

class FlawedSensor final : public Sensor {
public:
    explicit FlawedSensor(Fields& fields) : flaw_(fields.text("flaw", "")) {
        set_record({{"a"}, {"b"}});
        if (flaw_ == "count") spec.value_count = 3;
    }

    void sample(View& view, Noise& /*noise*/, std::vector<double>& /*values*/) override {
        if (view.scene.time < 0.25) return;
        if (flaw_ == "exception") throw std::out_of_range("no such row");
        if (flaw_ == "number") throw 7;  // NOLINT(hicpp-exception-baseclass)
    }

private:
    std::string flaw_;
};

class FlawedDrive final : public Drive {
public:
    explicit FlawedDrive(Fields& fields) {
        const std::string flaw = fields.text("flaw", "");
        spec.forms = {Command::Form::turn};
        wheels = {{.radius = flaw == "size" ? 0 : 0.1,
                   .width = 0.1,
                   .caster = flaw == "caster",
                   .motor = flaw == "motor" ? 7U : 0U}};
    }

    Setpoint setpoint_for(const Command& /*command*/) const override { return {}; }
    WheelSetting setting_for(const Wheel& /*wheel*/, const Setpoint& /*setpoint*/) const override {
        return {0, invalid};
    }
    Arc arc_for(std::span<const double> /*rim_travel*/, double /*steer*/) const override { return {}; }
};

std::string error_with_flawed_kinds(const std::string& robot_keys) {
    Scenario scenario = load("robots: [{model: pioneer, " + robot_keys + "}]", 4);
    scenario.robots.front().description.kinds = collect_kinds([] {
        const Registered<FlawedSensor> sensor("flawed", "");
        const Registered<FlawedDrive> drive("flawed", "");
    });
    return error_of([&] {
        Episode episode(scenario);
        while (episode.time() < 1) {
            episode.advance();
        }
    });
}

TEST(Kinds, AnExceptionIsBlamedOnThemWithItsTimeAndSeed) {
    EXPECT_THAT(error_with_flawed_kinds("sensors: [{type: flawed, flaw: exception}]"),
                mentions("flawed", "0.29 s", "seed 4", "no such row"));
    EXPECT_THAT(error_with_flawed_kinds("sensors: [{type: flawed, flaw: number}]"), mentions("not a std::exception"));
}

TEST(Kinds, AFlawedDescriptionIsRefusedAtOnce) {
    EXPECT_THAT(error_with_flawed_kinds("sensors: [{type: flawed, flaw: count}]"), mentions("set_record"));
    for (const auto& [flaw, remedy] :
         {std::pair{"size", "`radius`"}, {"caster", "casters_for"}, {"motor", "`motor`"}, {"none", "not finite"}}) {
        EXPECT_THAT(error_with_flawed_kinds(std::string("drive: {type: flawed, flaw: ") + flaw + "}"),
                    mentions(remedy));
    }
}

}  // namespace
}  // namespace simrob::host::test
