// Expressions and superclasses can be shared, so a small file can stand for a huge tree.
#pragma once

#include "core/model/errors.hpp"

namespace simrob::host::ontology {

class WorkLimit {
public:
    explicit WorkLimit(std::size_t steps) : left_(steps) {}

    void spend(std::size_t steps, const Location& location) {
        if (steps > left_) {
            throw InputError(
                location,
                "the ontology is too large after inheritance is applied; use fewer classes or shorter chains");
        }
        left_ -= steps;
    }

private:
    std::size_t left_;
};

}  // namespace simrob::host::ontology
