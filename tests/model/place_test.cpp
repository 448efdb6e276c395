// Places and times of day.
#include <fmt/format.h>

#include "support/harness.hpp"
#include "support/property.hpp"

namespace simrob::host::test {
namespace {

TEST(TimeOfDay, ItReadsBackAsItIsWritten) {
    check_property(200, [] {
        const int hour = any_int(0, 24);
        const int minute = any_int(0, 60);
        const std::string text = fmt::format("{:02}:{:02}", hour, minute);
        const double seconds = read_time_of_day(Value::scalar(text, {}));
        RC_ASSERT(seconds == 3600 * hour + 60 * minute);
        RC_ASSERT(clock_text(seconds + 59 + day_length * any_int(0, 9)) == text);
    });
    for (const char* text : {"8", "8:5", "24:01", "12:60", "-1:00", "08:00pm", "08:00:", ":30", "", "1:00:00:00"}) {
        EXPECT_THAT(error_of([&] { read_time_of_day(Value::scalar(text, {})); }), mentions("a time of day")) << text;
    }
}

TEST(TimeOfDay, ASpanMayRunPastMidnight) {
    const DailySpan night{22 * 3600, 6 * 3600};
    EXPECT_TRUE(night.contains(23 * 3600));
    EXPECT_TRUE(night.contains(day_length + 5 * 3600));
    EXPECT_FALSE(night.contains(6 * 3600));
}

TEST(PlaceOutline, AnLShapeHoldsWhatItsTwoRectanglesDo) {
    const Place place{.outline = {{0, 0}, {4, 0}, {4, 1}, {1, 1}, {1, 3}, {0, 3}}};
    EXPECT_EQ(place.area(), 6);
    check_property(300, [&] {
        const double x = any_real(-1, 5);
        const double y = any_real(-1, 4);
        RC_ASSERT(place.contains({x, y}) == (x >= 0 && y >= 0 && ((x <= 4 && y <= 1) || (x <= 1 && y <= 3))));
    });
}

TEST(PlaceOutline, AMeshMarksPlacesAndTheyNestWithTheScenarios) {
    const Scratch scratch;
    const std::string mesh =
        scratch.write("town.obj", "o @shop_2\nv 0 0 0\nv 2 0 0\nv 0 1 0\nf 1 2 3\no lawn\nv 9 9 0\nf 2 4 3\n");
    const std::vector<Place> places =
        load("robots: []\nworld: {objects: [{mesh: " + mesh + R"(, up: z, at: [10, 0], scale: 2}]}
places: [{name: town, at: [0, 0], size: [90, 90]}, {name: block, at: [12, 0], size: [8, 8]}, {kind: shop, capacity: 4}])")
            .world.population.places;
    ASSERT_EQ(places.size(), 3U);
    EXPECT_EQ(places[0].name, "shop_2");
    EXPECT_EQ(places[0].capacity, 4);
    EXPECT_NEAR(places[0].area(), 4, 1e-6);
    EXPECT_TRUE(places[0].contains({10.5, 0.5}));
    EXPECT_EQ(std::tuple(places[0].parent, places[1].parent, places[2].parent), std::tuple(2, no_place, 1));
}

}  // namespace
}  // namespace simrob::host::test
