#include <gtest/gtest.h>

#include "core/model/random.hpp"
#include "io/yaml/flow_text.hpp"
#include "io/yaml/yaml.hpp"
#include "tools/search/body_surface.hpp"
#include "tools/search/evolution.hpp"

namespace simrob::host::search {
namespace {

TEST(BodySurface, FindsTheOutermostPartAndItsNormal) {
    const std::vector<BodyPart> body{{{Shape::box({2, 1, 1}), {{0, 0, 0.5}}}}, {{Shape::sphere(0.5), {{1, 0, 0.5}}}}};
    const SurfacePoint on_nose = find_surface(body, 0, 0.3, 0.5).value_or(SurfacePoint{Vec3::Zero()});
    EXPECT_NEAR((on_nose.at - Vec3(1.4, 0.3, 0.5)).norm(), 0, 1e-6);
    EXPECT_NEAR(on_nose.facing, std::atan2(0.3, 0.4), 1e-4);
    const SurfacePoint on_edge = find_surface(body, -pi / 2, -1, 0).value_or(on_nose);
    EXPECT_NEAR((on_edge.at - Vec3(-1, -0.5, 0)).norm(), 0, 1e-6);
    EXPECT_NEAR(on_edge.facing, -pi / 2, 1e-4);
    EXPECT_FALSE(find_surface(body, 0, 0.51, 0.5));
}

TEST(BodySurface, AgreesWithSmallStepsTowardsAnyTurnedShape) {
    RandomStream chance(1, "shapes");
    int hits = 0;
    for (int trial = 0; trial < 300; ++trial) {
        const Vec3 size(0.2 + chance.uniform(), 0.2 + chance.uniform(), 0.2 + chance.uniform());
        const std::array shapes{Shape::box(size), Shape::cylinder(size.x(), size.z()), Shape::sphere(size.x())};
        const PlacedShape solid{shapes.at(trial % 3), {size / 5, rotation_from(chance.normal(), chance.normal())}};
        const double across = chance.uniform() - 0.5;
        const double height = chance.uniform() - 0.5;
        int millimetres = 2000;
        while (millimetres > -2000 &&
               !solid.shape.contains(solid.pose.to_local({millimetres / 1000.0, across, height}), 0)) {
            --millimetres;
        }
        const std::optional<SurfacePoint> found = find_surface(std::array{BodyPart{solid}}, 0, across, height);
        ASSERT_EQ(found.has_value(), millimetres > -2000) << trial;
        if (!found) continue;
        EXPECT_NEAR(found->at.x(), millimetres / 1000.0, 0.0011) << trial;
        ++hits;
    }
    EXPECT_GT(hits, 100);
}

TEST(Evolution, DescendsABowlAndNeverLosesItsBest) {
    const Judge bowl = [](const std::vector<Genes>& batch) {
        std::vector<Costs> costs(batch.size());
        std::ranges::transform(batch, costs.begin(),
                               [](const Genes& genes) { return Costs{std::hypot(genes[0] - 0.2, genes[1] - 0.7)}; });
        return costs;
    };
    std::vector<Individual> population(16, {{1, 0}, bowl({{1, 0}}).front()});
    for (std::uint32_t generation = 0; generation < 40; ++generation) {
        const Costs before = best_of(population, 1).front().costs;
        population = evolve_once(population, bowl, generation);
        ASSERT_LE(best_of(population, 1).front().costs, before);
    }
    EXPECT_LT(best_of(population, 1).front().costs.front(), 0.02);
}

TEST(Evolution, KeepsOneOfEachUnbeatenTradeOff) {
    const std::vector<Individual> unbeaten = unbeaten_of({{{0}, {1, 3}}, {{1}, {2, 3}}, {{2}, {3, 1}}, {{3}, {1, 3}}});
    ASSERT_EQ(unbeaten.size(), 2U);
    EXPECT_EQ(unbeaten[0].genes, Genes{0});
    EXPECT_EQ(unbeaten[1].genes, Genes{2});
}

TEST(FlowText, AnyTextReadsBackAsItself) {
    RandomStream chance(1, "texts");
    const std::vector<std::string> pieces{"a", "1",  " ",  "-",  ".",    ":", ",", "#",
                                          "}", "\"", "\\", "\n", "null", "~", "é", "*"};
    for (int trial = 0; trial < 500; ++trial) {
        std::string text;
        for (std::uint64_t left = chance() % 5; left > 0; --left) {
            text += pieces[chance() % pieces.size()];
        }
        Value tree = Value::empty(Value::Kind::map, {});
        tree.put(Value::empty(Value::Kind::list, {}, "k" + text)).children = {Value::scalar(text, {})};
        const Value read = parse_yaml(as_flow_text(tree), {}).children.at(0);
        ASSERT_EQ(read.key, "k" + text);
        ASSERT_EQ(read.children.at(0).as_text(), text);
    }
}

}  // namespace
}  // namespace simrob::host::search
