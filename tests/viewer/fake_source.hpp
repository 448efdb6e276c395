// A run without physics: its robots slide along x at a steady speed.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "apps/viewer/viewer.hpp"

namespace simrob::host::viewer {

struct FakeSource final : PlaybackSource {
    static constexpr double period = 0.1;

    /// A metre cube that is not drawn, with its origin under its middle.
    FakeSource() {
        model.name = "cube";
        model.links.emplace_back();
        model.extent = Bounds(Vec3(-0.5, -0.5, 0), Vec3(0.5, 0.5, 1));
    }

    std::string title() const override { return name; }
    const World& world() const override { return scene; }
    std::vector<const RobotModel*> robots() const override { return {starts.size(), &model}; }

    Snapshot snapshot() const override {
        Snapshot now{ticks * period};
        now.population = population;
        for (const Object& object : scene.objects) {
            now.objects.push_back(object.geom.pose);
        }
        for (const Vec3& start : starts) {
            now.robots.push_back(
                {.links = {{start + Vec3(speed * now.time, 0, 0)}}, .readings = readings, .report = report});
            now.robots.back().distance = speed * now.time;
        }
        return now;
    }

    void advance() override { ++ticks; }
    std::optional<Ending> ending() const override {
        return ticks < last_tick ? std::nullopt : std::optional(Ending{true, "done", ""});
    }
    bool interrupted() const override { return ticks >= interrupted_at; }
    std::optional<TaskDescription> task(std::size_t /*robot*/) const override { return task_description; }
    EditTarget* edit_target() override { return target; }

    Geom& add(const Geom& geom) { return scene.objects.emplace_back(Object{.geom = geom}).geom; }

    std::string name = "test";
    EditTarget* target = nullptr;
    World scene;
    RobotModel model;
    std::vector<Vec3> starts{Vec3::Zero()};
    std::vector<Reading> readings;
    Report report;
    std::optional<TaskDescription> task_description;
    PopulationState population;
    double speed = 0;
    int ticks = 0;
    int last_tick = 1000;
    int interrupted_at = 1000000;
};

struct FakeFiles final : FileSource {
    bool exists(const std::filesystem::path& path) const override { return contents.contains(path); }
    std::vector<std::string> list(const std::filesystem::path& /*folder*/) const override { return {}; }
    std::string read(const std::filesystem::path& path, const Location& asked_at) override {
        if (!exists(path)) throw InputError(asked_at, "no such file");
        return contents.at(path);
    }

    std::map<std::filesystem::path, std::string> contents;
};

}  // namespace simrob::host::viewer
