// A study's `place` section: which sensors move, and the robots that result.
#pragma once

#include "io/scenario/asset_cache.hpp"
#include "tools/search/mount_regions.hpp"

namespace simrob::host::search {

struct PlacedSensor {
    std::string name;
    std::optional<SensorGenes> genes;  ///< none while it is where the robot has it
    std::string flaw;                  ///< one more key, as in "faults: {type: dead}"; or ""

    bool operator==(const PlacedSensor&) const = default;
};

using Layout = std::vector<PlacedSensor>;

class Placement {
public:
    /// `robot` is the name of its file, and `description` what that describes.
    Placement(const Value& section, const Value& robot, const RobotDescription& description, AssetCache& assets);

    /// The robot's own, unless it has none or the study asks for an even one.
    const Layout& start() const { return start_; }
    /// With the first names of the robot's own sensors, and those that must be kept. The others are spaced evenly.
    Layout even(std::size_t count) const;

    bool is_kept(const PlacedSensor& sensor) const;
    /// Its own genes, or else those of the nearest allowed mount.
    SensorGenes genes_of(const PlacedSensor& sensor) const;
    Mount mount_of(const PlacedSensor& sensor) const;
    /// For one more sensor: a name of the robot's own that is free, or a new one.
    std::string free_name(const Layout& layout) const;
    /// Whether each sensor that has moved keeps the `spacing` from all others.
    bool can_be_built(const Layout& layout) const;

    /// The items of `sensors` in a robot file that extends the study's.
    std::vector<std::string> sensor_items(const Layout& layout) const;

    std::string kind;
    std::size_t fewest = 0;
    std::size_t most = 0;
    double robot_length = 0;

private:
    struct OwnSensor {
        std::string name;
        Mount mount;
        Value keys;                ///< all but its name and pose
        bool is_repeated = false;  ///< it is no item of the robot file, but one of the copies of an item
        bool is_kept = false;
    };

    void read_own(const Value& robot, const RobotDescription& description, AssetCache& assets);
    void read_sensor(Fields& fields, AssetCache& assets);
    const OwnSensor* find_own(const std::string& name) const;
    /// As text. One that is no item of the robot file needs all its keys.
    std::vector<std::string> changed_keys(const PlacedSensor& sensor) const;

    std::vector<OwnSensor> own_;
    std::vector<std::string> repeating_items_;
    std::vector<std::string> taken_names_;
    Value sensor_;  ///< null to keep the robot's own keys
    std::optional<MountRegions> regions_;
    double spacing_ = 0;
    Layout start_;
};

}  // namespace simrob::host::search
