#include "runtime/control/controller_loader.hpp"

#include "runtime/control/params.hpp"

namespace simrob::host {

std::unique_ptr<Controller> ControllerLoader::start(const ControllerChoice& choice, const RobotModel& robot,
                                                    double period) {
    std::unique_ptr<Program>& program = programs_[std::filesystem::absolute(choice.file).lexically_normal()];
    if (!program) program = load_program(files_, choice.file, choice.named_at, hosting_, choice.seed);
    hosting_.supervisor = nullptr;
    std::vector<ParamValue> params =
        resolve_params(*program, choice.params, choice.inherited_params, files_, warnings_);
    return program->start({brief_on(robot), std::move(params), choice.seed, period});
}

const Declaration& ControllerLoader::declaration_of(const ControllerChoice& choice) const {
    return programs_.at(std::filesystem::absolute(choice.file).lexically_normal())->declaration;
}

}  // namespace simrob::host
