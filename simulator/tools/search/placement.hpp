// A study's `place` section: which sensors may go where, and the robots that result.
#pragma once

#include "io/scenario/asset_cache.hpp"
#include "tools/search/body_surface.hpp"

namespace simrob::host::search {

/// For each sensor in turn. Each is from 0 to 1.
enum SensorGene : std::size_t { place_gene, height_gene, turn_gene, tilt_gene, genes_per_sensor };

class Placement {
public:
    /// `robot` is the name of its file, and `body` what that describes.
    Placement(const Value& section, const Value& robot, std::vector<BodyPart> body, AssetCache& assets);

    /// Spaced evenly along the regions, at half their height, level and facing outwards as far as that is allowed.
    std::vector<double> even_genes(std::size_t count) const;

    /// The items of `sensors` in a robot file that extends the study's: they remove the old ones and add the new.
    std::vector<std::string> sensor_items(std::span<const double> genes) const;

    std::string kind;
    std::size_t fewest = 0;
    std::size_t most = 0;
    std::size_t start_count = 0;  ///< of the layout that the results are compared with

private:
    using Interval = std::pair<double, double>;

    /// A rectangle on one side, as `find_surface` measures. Regions follow each other anticlockwise round the robot.
    struct Region {
        double side = 0;
        Interval across;
        Interval height;
        Location location;
    };

    Region read_region(const Value& value) const;
    SurfacePoint mount_in(const Region& region, double across_share, double height_share) const;
    SurfacePoint mount_at(double place_share, double height_share) const;

    std::vector<BodyPart> body_;
    Value sensor_;

    std::vector<std::string> replaced_;
    std::vector<Region> regions_;
    Interval turn_;
    Interval tilt_;
};

}  // namespace simrob::host::search
