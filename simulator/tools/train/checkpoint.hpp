// A training after its last whole round, so that it can go on after an interruption as if there had been none.
#pragma once

#include "tools/train/training.hpp"

namespace simrob::host::training {

/// `key` stands for all that the training depends on. Throws SystemError.
void write_checkpoint(const std::filesystem::path& file, const std::string& key, const TrainingState& state);

/// Nothing unless the file is whole, and was written with this key.
std::optional<TrainingState> read_checkpoint(const std::filesystem::path& file, const std::string& key);

}  // namespace simrob::host::training
