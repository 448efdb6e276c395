// ROS maps and bare bitmaps. tests/cli/test_import.py compares image encodings.
#include <fmt/ranges.h>

#include "io/maps/grey_image.hpp"
#include "io/maps/map_file.hpp"
#include "io/maps/map_walls.hpp"
#include "support/property.hpp"
#include "support/sensing.hpp"

namespace simrob::host::test {
namespace {

using MapCell = OccupancyMap::Cell;

/// A map of 1 m cells. `rows` are the grey values of a text PGM, top row first. `keys` replace the usual ones.
std::string write_map(const Scratch& scratch, const std::vector<std::vector<int>>& rows, const std::string& keys = "") {
    std::string image = fmt::format("P2\n# a comment\n{} {}\n255\n", rows.front().size(), rows.size());
    for (const std::vector<int>& row : rows) {
        image += fmt::format("{}\n", fmt::join(row, " "));
    }
    scratch.write("map.pgm", image);
    return scratch.write("map.yaml",
                         "<<: {image: map.pgm, resolution: 1, origin: [0, 0, 0], negate: 0,\n"
                         "     occupied_thresh: 0.65, free_thresh: 0.196}\n" +
                             keys);
}

OccupancyMap read_map(const std::string& path) {
    std::vector<std::string> warnings;
    return load_map(assets().files(), Value::scalar(path, {}), warnings);
}

std::vector<MapCell> cells_of(const std::vector<int>& greys, const std::string& keys) {
    const Scratch scratch;
    return read_map(write_map(scratch, {greys}, keys)).cells;
}

TEST(MapFile, ThresholdsModesAndNegateDecideTheCells) {
    using enum OccupancyMap::Cell;
    using testing::ElementsAre;
    EXPECT_THAT(cells_of({89, 90, 205, 206}, ""), ElementsAre(occupied, unknown, unknown, free));
    EXPECT_THAT(cells_of({205}, "free_thresh: 0.25"), ElementsAre(free));
    EXPECT_THAT(cells_of({0, 128, 255}, "negate: 1"), ElementsAre(free, unknown, occupied));
    EXPECT_THAT(cells_of({0, 1, 255}, "mode: scale\noccupied_thresh: 1\nfree_thresh: 0"),
                ElementsAre(occupied, occupied, free))
        << "99.6% is rounded to 100";
    EXPECT_THAT(cells_of({89, 128, 205}, "mode: scale"), ElementsAre(occupied, free, free));
    EXPECT_THAT(cells_of({0, 50, 100, 255}, "mode: Raw"), ElementsAre(free, free, occupied, unknown));
}

TEST(MapFile, UnknownCellsBlockTheRobotUnlessToldOtherwise) {
    const Scratch scratch;
    const std::string map = write_map(scratch, {{255, 205, 0}});
    const auto range = [&](const std::string& keys) {
        return sense("type: laser, beams: 1, at: [0, 0, 0.2]",
                     fmt::format("{{map: {}, at: [-0.5, -0.5]{}}}", map, keys));
    };
    EXPECT_NEAR(range(""), 0.5, 1e-6);
    EXPECT_NEAR(range(", unknown: free"), 1.5, 1e-6);
    EXPECT_EQ(range(", height: 0.1"), infinity);

    Track track(fmt::format("robots: [{{at: [0.4, 0.5]}}]\nworld: {{objects: [{{map: {}}}]}}", map));
    EXPECT_NEAR(track.turn(0.3, 0).run(4).pose().position.x(), 1 - 0.18, 0.005);
}

TEST(MapFile, TheOriginTurnsAndShiftsTheMap) {
    // The bottom right cell spans the map's points (1, 0) to (2, 1).
    const Scratch scratch;
    const std::string map = write_map(scratch, {{255, 255}, {255, 0}}, "origin: [1, 2, 1.5707963267948966]");
    const Object object = load(fmt::format("robots: []\nworld: {{objects: [{{map: {}}}]}}", map)).world.objects[0];
    EXPECT_TRUE(object.contains({0.99, 3.01, 1}));
    EXPECT_TRUE(object.contains({0.01, 3.99, 1}));
    EXPECT_FALSE(object.contains({1.01, 3.01, 1}));
    EXPECT_FALSE(object.contains({0.99, 2.99, 1}));
}

TEST(MapFile, MistakesAreRefusedWithTheirLine) {
    const auto error = [](const std::string& keys) { return error_of([&] { cells_of({0}, keys); }); };
    EXPECT_THAT(error("origin: [0, .nan, 0]"), mentions("map.yaml:3", "origin", "finite"));
    EXPECT_THAT(error("origin: [nan, 0, 0]"), mentions("finite"));
    EXPECT_THAT(error("resolution: 0,05"), mentions("comma"));
    EXPECT_THAT(error("origin: [0,5, 1,5, 0]"), mentions("with decimal points"));
    EXPECT_THAT(error("ocupied_thresh: 0.5"), mentions("did you mean occupied_thresh"));
    EXPECT_THAT(error("free_thresh: 0.9"), mentions("swap"));
    EXPECT_THAT(error("image: mop.pgm"), mentions("did you mean map.pgm"));
    EXPECT_EQ(error("image: /home/maker/maps/MAP.PGM\nsaved_by: someone"), "no error");
}

TEST(MapFile, ARobotThatStartsInAWallIsRefused) {
    const Scratch scratch;
    const std::string map = write_map(scratch, {{0, 0, 0}, {0, 205, 0}, {0, 0, 0}});
    EXPECT_THAT(
        error_of([&] { Track{fmt::format("robots: [{{at: [1.5, 1.5]}}]\nworld: {{objects: [{{map: {}}}]}}", map)}; }),
        mentions("test.yaml:1", "starts inside 'map 0'", "at: free"));
}

TEST(MapFile, ABareBitmapIsSizedByItsObject) {
    const Scratch scratch;
    const std::string image = scratch.write("plan.pgm", "P2 4 1 255 255 128 127 0");
    const auto range = [&](const char* keys) {
        return sense("type: laser, beams: 1, at: [0, 0, 0.2]",
                     fmt::format("{{map: {}, at: [0, -0.1], {}}}", image, keys));
    };
    EXPECT_NEAR(range("resolution: 50cm"), 1, 1e-6);
    EXPECT_NEAR(range("size: [12, 1]"), 6, 1e-6);
}

TEST(MapWalls, RaysStopWhereTheCellsSay) {
    check_property(60, [] {
        OccupancyMap map{any_int(1, 12), any_int(1, 12)};
        for (int i = 0; i < map.width * map.height; ++i) {
            map.cells.push_back(static_cast<MapCell>(std::max(any_int(-2, 3), 0)));
        }
        const StaticGeometry geometry(
            World{.objects = {{.geom = {.mesh = std::make_shared<Mesh>(build_walls(map, {}))}}}});
        const int column = any_int(-1, map.width + 1);
        const int row = any_int(-1, map.height + 1);
        const auto is_wall = [&](int x, int y) { return map.at(x, y) != MapCell::free; };
        const Vec3 centre(column + 0.4, row + 0.7, 0.5);
        RC_ASSERT((geometry.cast(centre, Vec3::UnitZ(), 9) < 1) == is_wall(column, row));

        for (const auto& [dx, dy] : {std::pair{1, 0}, {-1, 0}, {0, 1}, {0, -1}}) {
            int steps = 1;
            while (steps < 20 && is_wall(column + steps * dx, row + steps * dy) == is_wall(column, row)) {
                ++steps;
            }
            const Hit hit = geometry.trace(centre, Vec3(dx, dy, 0), 15);
            RC_ASSERT(std::ceil(hit.distance) == (steps < 20 ? steps : infinity));
            if (steps < 20) RC_ASSERT(hit.normal.dot(Vec3(dx, dy, 0)) == (is_wall(column, row) ? 1 : -1));
        }
    });
}

TEST(MapWalls, ABlockOfAnySizeIsFiveRectangles) {
    const OccupancyMap map{.width = 300, .height = 200, .cells = std::vector(60'000, MapCell::occupied)};
    EXPECT_EQ(build_walls(map, {}).triangle_count(), 10U);
}

TEST(GreyImage, ADamagedNetpbmFileLoadsOrGivesAnInputError) {
    const std::vector<std::string> samples{"P1 3 2 101 010",   "P2 3 2 9 1 2 3 4 5 6", "P3 1 2 255 1 2 3 4 5 6",
                                           "P4 3 2 ab",        "P5 3 2 255 abcdef",    "P5 1 2 65535 abcd",
                                           "P6 2 1 255 abcdef"};
    for (const std::string& sample : samples) {
        EXPECT_EQ(decode_grey_image(sample, {}).brightness.size(), (sample[3] - '0') * (sample[5] - '0') * 1U);
        EXPECT_THAT(error_of([&] { decode_grey_image(sample.substr(0, sample.size() - 1), {}); }),
                    mentions("cut short"));
    }
    EXPECT_THAT(error_of([] { decode_grey_image("P5 99999 99999 255 ", {}); }), mentions("limit"));
    check_property(1000, [&] {
        std::string damaged = *rc::gen::elementOf(samples);
        damaged[any_int(0, static_cast<int>(damaged.size()))] = static_cast<char>(any_int(0, 256));
        std::optional<GreyImage> image;
        error_of([&] { image = decode_grey_image(damaged, {}); });
        if (!image) return;
        RC_ASSERT(std::ssize(image->brightness) == image->width * image->height);
        RC_ASSERT(std::ranges::max(image->brightness) <= GreyImage::white);
    });
}

}  // namespace
}  // namespace simrob::host::test
