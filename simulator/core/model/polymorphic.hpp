// An object of any class derived from Base, held as a value: copying it copies the object.
#pragma once

#include <memory>
#include <type_traits>

namespace simrob::host {

/// As std::polymorphic, which needs C++26. Only where an object is put in need Base be a complete type.
template <typename Base>
class Polymorphic {
public:
    Polymorphic() = default;
    template <typename Derived>
    requires std::is_convertible_v<Derived*, Base*> Polymorphic(
        Derived object)  // NOLINT(google-explicit-constructor): a factory returns the object itself
        : object_(hold(std::move(object))),
          copy_([](const Base& original) { return hold(static_cast<const Derived&>(original)); }) {}
    Polymorphic(const Polymorphic& other)
        : object_(other ? other.copy_(*other) : Pointer(nullptr, nullptr)), copy_(other.copy_) {}
    Polymorphic(Polymorphic&&) noexcept = default;
    Polymorphic& operator=(Polymorphic other) noexcept {
        std::swap(object_, other.object_);
        std::swap(copy_, other.copy_);
        return *this;
    }
    ~Polymorphic() = default;

    explicit operator bool() const { return object_ != nullptr; }
    Base& operator*() { return *object_; }
    const Base& operator*() const { return *object_; }
    Base* operator->() { return object_.get(); }
    const Base* operator->() const { return object_.get(); }
    std::shared_ptr<Base> share() && { return std::move(object_); }

private:
    using Pointer = std::unique_ptr<Base, void (*)(Base*)>;

    template <typename Derived>
    static Pointer hold(Derived object) {
        return {new Derived(std::move(object)), [](Base* held) { delete static_cast<Derived*>(held); }};
    }

    Pointer object_{nullptr, nullptr};
    Pointer (*copy_)(const Base&) = nullptr;
};

}  // namespace simrob::host
