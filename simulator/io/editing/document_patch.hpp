// Carries the changes of a drawn tree back into the document that it was drawn from. What did not change keeps its
// random values, expressions and repeats, or stays in the file that the document `extends`.
#pragma once

#include <map>

#include "core/model/value.hpp"

namespace simrob::host {

/// The `model` to write for a robot, by the robot's name.
using RobotModels = std::map<std::string, Value>;

/// `drawn` is what `document` gives, and `wanted` what it should give. One call may not be enough: a key that is
/// taken out can uncover an inherited one. Some changes cannot be written at all, such as that of an inherited item
/// without a name. So draw the document again, and compare.
void patch_document(Value& document, const Value& drawn, const Value& wanted, const RobotModels& models);

/// With each $ doubled that would begin an expression.
Value escaped(Value value);

}  // namespace simrob::host
