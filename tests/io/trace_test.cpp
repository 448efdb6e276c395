#include "io/results/trace.hpp"

#include "support/harness.hpp"

namespace simrob::host::test {
namespace {

TEST(Trace, UsersTextStaysText) {
    EXPECT_EQ(csv_field("plain"), "plain");
    EXPECT_EQ(csv_field("a,\"b\"\nc"), "\"a,\"\"b\"\"\nc\"");
    EXPECT_EQ(csv_field("=1+1"), "'=1+1");
}

TEST(Trace, EarlyRowsGainTheColumnsOfValuesReportedLater) {
    const Scratch scratch;
    const RobotModel model{.name = "r", .sensors = {{.name = "speed"}, {.name = "scan", .value_count = 2}}};
    Snapshot snapshot{
        .time = 0.5, .robots = {{.links = {{Vec3(1, 2, 3)}}, .readings = {{{infinity}, 0.25}, {{4, -infinity}, 0.5}}}}};
    TraceWriter trace(scratch.folder / "trace.csv", {&model});
    trace.add(snapshot, {});
    snapshot.robots[0].report = {"two\nlines", {{"gap", 7}}};
    trace.add(snapshot, {});
    EXPECT_FALSE(exists(scratch.folder / "trace.csv"));
    trace.finish();

    EXPECT_EQ(DiskFiles().read(scratch.folder / "trace.csv", {}),
              "t,robot,x,y,z,yaw,state,speed,turn_rate,pitch,roll,contacts,command.speed,command.steer,"
              "command.turn_rate,sensor.speed,sensor.speed.t,scan[0],scan[1],scan.t,report.gap\n"
              "0.5,r,1,2,3,0,,0,0,0,0,0,0,,0,inf,0.25,4,-inf,0.5,\n"
              "0.5,r,1,2,3,0,\"two\nlines\",0,0,0,0,0,0,,0,inf,0.25,4,-inf,0.5,7\n");
}

}  // namespace
}  // namespace simrob::host::test
