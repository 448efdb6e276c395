// The learning curve of a training, as one HTML page.
#pragma once

#include "tools/train/training.hpp"

namespace simrob::host {

std::string training_page(const jordan::Weights& weights, const std::vector<training::RoundResult>& rounds);

}  // namespace simrob::host
