#include "tools/gltf/gltf_export.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "core/model/schedule.hpp"
#include "io/recording/recording_reader.hpp"
#include "runtime/platform/whole_file.hpp"
#include "tools/gltf/camera_nodes.hpp"
#include "tools/gltf/environment.hpp"
#include "tools/gltf/hazard_nodes.hpp"
#include "tools/gltf/object_nodes.hpp"
#include "tools/gltf/people_nodes.hpp"
#include "tools/gltf/robot_nodes.hpp"

namespace simrob::host {
namespace {

std::size_t find_followed(const RunDescription& run, const std::string& name) {
    if (name.empty()) return 0;
    std::vector<std::string> names(run.robots.size());
    std::ranges::transform(run.robots, names.begin(), &RobotModel::name);
    const auto found = std::ranges::find(names, name);
    if (found == names.end()) throw InputError(Location::in_option("--follow"), unknown_name("robot", name, names));
    return found - names.begin();
}

void go_to_start(RecordingReader& reader, const GltfRequest& request) {
    if (request.end <= request.start) throw InputError(Location::in_option("--end"), "give a time after --start");
    if (request.start > 0 && request.start >= reader.duration()) {
        throw InputError(Location::in_option("--start"),
                         fmt::format("the recording ends at {:g} s; give an earlier time", reader.duration()));
    }
    if (!reader.next()) {
        throw InputError(Location::in_file(request.recording),
                         "this run was stopped before its first tick; record it again");
    }
    if (request.start > 0) reader.seek(request.start);
}

/// Takes the states of a recording one by one, from that at which the reader is.
class GltfExporter {
public:
    GltfExporter(const RecordingReader& reader, const GltfRequest& request)
        : request_(request),
          reader_(reader),
          robots_(reader.robots()),
          situation_{reader.world(), robots_, reader.snapshot()},
          start_(situation_.now.time),
          time_(start_),
          revisions_made_(reader.revisions_made()),
          cameras_(document_, scene_, situation_, find_followed(reader.run(), request.followed)),
          people_(scene_, models_, reader.world().population.people, situation_.now.population) {
        for (std::size_t i = 0; i < robots_.size(); ++i) {
            robot_nodes_.emplace_back(scene_, models_, *robots_[i], situation_.now.robots[i]);
            cameras_.add_sensors(*robots_[i], robot_nodes_.back().links());
        }
        objects_.follow(reader.world(), situation_.now);
        gltf::add_lines(models_, reader.world().lines);
        gltf::add_lights(document_, scene_, reader.run().world);
        update_nodes(gltf::Transition::smooth);
    }

    void add_state() {
        const double elapsed = situation_.now.time - time_;
        if (!(elapsed > time_tolerance)) return;  // a run may end at its last tick
        time_ = situation_.now.time;
        scene_.advance_to(time_ - start_);
        const bool was_edited = std::exchange(revisions_made_, reader_.revisions_made()) != reader_.revisions_made();
        if (was_edited) {
            objects_.follow(situation_.world, situation_.now);
            cameras_.follow(situation_.world);
        }
        const gltf::Transition transition = was_edited ? gltf::Transition::edited : gltf::Transition::smooth;
        cameras_.update(situation_, elapsed, transition);
        update_nodes(transition);
    }

    GltfSummary write() {
        if (situation_.world.ground) gltf::add_ground(models_, *situation_.world.ground, cameras_.bounds());
        const std::size_t keyframes = scene_.write(document_, cameras_.add_overview());
        const std::string header = document_.glb_header();
        const std::uint64_t bytes = header.size() + document_.buffer().size();
        check_size(bytes);
        DraftFile draft(request_.out);
        draft.write(header);
        draft.write(document_.buffer());
        sync_and_publish(draft);
        return {start_, time_ - start_, document_.count("nodes"), keyframes, bytes, cameras_.names()};
    }

private:
    void update_nodes(gltf::Transition transition) {
        const Snapshot& now = situation_.now;
        for (std::size_t i = 0; i < robot_nodes_.size(); ++i) {
            robot_nodes_[i].update(now.robots[i], transition);
        }
        objects_.update(situation_.world, now, transition);
        people_.update(now.population);
        hazard_.update(now.population);
        check_size(document_.buffer().size() + scene_.byte_count());
    }

    void check_size(std::uint64_t bytes) const {
        if (bytes <= request_.most_bytes) return;
        const std::string remedy =
            time_ == start_ ? "before anything moves; raise --max-size, or use smaller meshes and textures"
                            : fmt::format(
                                  "by {:g} s of the recording; export a shorter part with --start and --end, "
                                  "or raise --max-size",
                                  time_);
        throw InputError(Location::in_file(request_.out),
                         fmt::format("this would exceed the limit of {:g} MB {}",
                                     static_cast<double>(request_.most_bytes) / 1e6, remedy));
    }

    const GltfRequest& request_;
    const RecordingReader& reader_;
    std::vector<const RobotModel*> robots_;
    Situation situation_;
    double start_;
    double time_;
    std::size_t revisions_made_;

    gltf::Document document_;
    gltf::SceneGraph scene_;
    gltf::Models models_{document_, scene_};
    gltf::CameraNodes cameras_;
    std::vector<gltf::RobotNodes> robot_nodes_;
    gltf::ObjectNodes objects_{scene_, models_};
    gltf::PeopleNodes people_;
    gltf::HazardNodes hazard_{scene_, models_};
};

}  // namespace

GltfSummary export_gltf(const GltfRequest& request) {
    if (request.most_bytes > UINT32_MAX)
        throw InputError(Location::in_option("--max-size"), "a .glb file cannot be so large; give at most 4GB");
    RecordingReader reader(request.recording);
    go_to_start(reader, request);
    GltfExporter exporter(reader, request);
    while (reader.next() && reader.snapshot().time <= request.end + time_tolerance) {
        exporter.add_state();
    }
    return exporter.write();
}

bool is_exported_gltf(const std::filesystem::path& path) {
    return gltf::is_our_glb(path);
}

}  // namespace simrob::host
