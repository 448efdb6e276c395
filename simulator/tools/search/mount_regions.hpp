// The `regions` of a study: where on a robot its sensors can be fixed, and which way they may point.
#pragma once

#include <array>

#include "core/model/fields.hpp"
#include "tools/search/body_surface.hpp"

namespace simrob::host::search {

enum SensorGene : std::size_t { place_gene, height_gene, turn_gene, tilt_gene, genes_per_sensor };
using SensorGenes = std::array<double, genes_per_sensor>;  ///< each from 0 to 1

/// In the robot's frame.
struct Mount {
    Vec3 at;
    double yaw = 0;
    double pitch = 0;
};

class MountRegions {
public:
    /// Reads `regions`, `turn` and `tilt`. `names` are those that a region may be `for`.
    MountRegions(Fields& place, std::vector<BodyPart> body, const std::vector<std::string>& names);

    /// The place gene runs anticlockwise through all the regions that this sensor may go in.
    Mount mount_for(const std::string& sensor, const SensorGenes& genes) const;
    /// Of the allowed mount that is most like this one.
    SensorGenes genes_near(const std::string& sensor, const Mount& mount) const;
    /// At half the height, level and facing outwards as far as that is allowed.
    SensorGenes plain_genes(const std::string& sensor, double place) const;

private:
    using Interval = std::pair<double, double>;

    /// A rectangle on one side of the body, as `find_surface` measures; or a bracket, which needs no body.
    struct Region {
        double side = 0;  ///< the yaw that it faces
        Interval across;
        Interval height;
        std::optional<std::pair<Vec3, Vec3>> bracket;  ///< its ends, at z = 0
        Interval turn;
        Interval tilt;
        std::vector<std::string> sensors;  ///< it is for these alone; if none, for those that have no region
        Location location;
    };

    void read_side(Fields& fields, Region& region) const;
    static void read_bracket(Fields& fields, Region& region);
    SurfacePoint point_in(const Region& region, double across_share, double height_share) const;
    /// And the share of the way across it.
    std::pair<const Region*, double> region_at(const std::string& sensor, double place) const;

    std::vector<BodyPart> body_;
    std::vector<Region> regions_;
    Location location_;
};

}  // namespace simrob::host::search
