// The learning curve of a training, as one HTML page.
#pragma once

#include "study/training/course.hpp"

namespace simrob {

std::string training_page(const jordan::Weights& weights, const std::vector<training::RoundResult>& rounds);

}  // namespace simrob
