#include "core/model/reading_observer.hpp"

#include <utility>

namespace simrob::host {
namespace {

thread_local ReadingObserver* current_observer = nullptr;

}  // namespace

ReadingObserver& reading_observer() {
    static ReadingObserver nobody;
    return current_observer != nullptr ? *current_observer : nobody;
}

ObservedReading::ObservedReading(ReadingObserver& observer) : earlier_(std::exchange(current_observer, &observer)) {}

ObservedReading::~ObservedReading() {
    current_observer = earlier_;
}

}  // namespace simrob::host
