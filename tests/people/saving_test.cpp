// What is done on the window's People tab, saved and run again.
#include "io/editing/draft.hpp"
#include "io/editing/intervention_edit.hpp"
#include "people/fixture.hpp"
#include "runtime/import/import_process.hpp"

namespace simrob::host::test {
namespace {

constexpr const char* square = R"(
robots: []
places:
  - {name: shop, at: [5, 5], size: [2, 2]}
  - {name: shop_2, at: [5, -5], size: [2, 2]}
  - {name: shop_3, at: [-5, -5], size: [2, 2], hours: ["1:00", "2:00"]}
  - {kind: shop, capacity: 3}
moods: [{name: hurried, pace: 1.5}]
people: [{name: ann, at: [0, 0]}, {name: bob, at: [0, 1]}]
smart_objects: [{name: lamp, at: [0, 0, 3], states: [{name: dark}, {name: lit}]}]
events: [{name: alarm, then: {set: people, mood: hurried}}]
)";

TEST(PeopleTab, EveryChangeIsInTheSavedScenario) {
    const Scratch scratch;
    DiskFiles disk;
    AssetCache assets(disk, Bundle::under(SIMROB_BUILD_DIR), make_mesh_importer(SIMROB_BUILD_DIR));
    ScenarioDraft draft(Value::scalar(scratch.write("square.yaml", square), {}), {}, assets);
    const Population population = draft.scenario().world.population;
    using namespace intervention;
    for (const auto& [time, due] : std::initializer_list<std::pair<double, Intervention>>{{1, SetOpen{0, false}},
                                                                                          {1, SetOpen{2, false}},
                                                                                          {2, SetOpen{2, true}},
                                                                                          {2, SetCapacity{0, 9}},
                                                                                          {2, SetCapacity{0, 7}},
                                                                                          {2, SetCapacity{1}},
                                                                                          {3, Guide{0, Vec3(-3, 0, 0)}},
                                                                                          {3, Guide{1, Vec3(0, 30, 0)}},
                                                                                          {4, Guide{1}},
                                                                                          {6, SetState{0, 1}},
                                                                                          {6, Fire{0}}}) {
        draft.history.add(as_edit(due, population, time), false);
    }
    Play play(draft.scenario_text(scratch.folder / "saved.yaml", {}));
    play.run(2.5);
    EXPECT_FALSE(play.now.places[0].is_open);
    EXPECT_TRUE(play.now.places[1].is_open) << "only its kind has the name of the closed one";
    EXPECT_TRUE(play.now.places[2].is_open);
    EXPECT_EQ(play.now.places[0].capacity, 7);
    EXPECT_EQ(play.now.places[1].capacity, std::nullopt);
    EXPECT_EQ(play.at(0), Vec2(0, 0));
    EXPECT_EQ(play.mood_of(0), "calm");
    EXPECT_EQ(play.now.smart_objects[0], 0U);
    play.run(7);
    EXPECT_LT((play.at(0) - Vec2(-3, 0)).norm(), 0.3);
    EXPECT_NEAR(play.at(1).y(), 1 + 1.34, 0.3) << "he was let go after a second";
    EXPECT_EQ(play.mood_of(0), "hurried");
    EXPECT_EQ(play.now.smart_objects[0], 1U);
}

}  // namespace
}  // namespace simrob::host::test
