// Runs a model in MuJoCo with steady controls:  mujoco_poses MODEL.xml SECONDS [CONTROL...]
//
// Prints, as JSON, the x, y, z and yaw of each free body at the end.
#include <mujoco/mujoco.h>

#include <array>
#include <cmath>
#include <cstdio>
#include <memory>
#include <string>

int main(int count, char** arguments) {
    std::array<char, 500> error{"usage: mujoco_poses MODEL.xml SECONDS [CONTROL...]"};
    const std::unique_ptr<mjModel, void (*)(mjModel*)> model(
        count > 2 ? mj_loadXML(arguments[1], nullptr, error.data(), error.size()) : nullptr, mj_deleteModel);
    if (!model) {
        std::fprintf(stderr, "%s\n", error.data());
        return 2;
    }
    const std::unique_ptr<mjData, void (*)(mjData*)> data(mj_makeData(model.get()), mj_deleteData);
    for (int control = 0; control < model->nu && control + 3 < count; ++control) {
        data->ctrl[control] = std::stod(arguments[control + 3]);
    }
    for (const double end = std::stod(arguments[2]); data->time + model->opt.timestep / 2 < end;) {
        mj_step(model.get(), data.get());
    }
    const char* separator = "[";
    for (int joint = 0; joint < model->njnt; ++joint) {
        if (model->jnt_type[joint] != mjJNT_FREE) continue;
        const mjtNum* pose = data->qpos + model->jnt_qposadr[joint];
        std::array<mjtNum, 9> turn{};
        mju_quat2Mat(turn.data(), pose + 3);
        std::printf(R"(%s{"x": %.9g, "y": %.9g, "z": %.9g, "yaw": %.9g})", separator, pose[0], pose[1], pose[2],
                    std::atan2(turn[3], turn[0]));
        separator = ", ";
    }
    std::puts("]");
}
