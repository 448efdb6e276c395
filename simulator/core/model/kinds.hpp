// Kinds of sensor, drive and task. Each registers itself from its own file, in SimRob or in a user's library.
#pragma once

#include <functional>
#include <string>
#include <variant>
#include <vector>

#include "core/model/polymorphic.hpp"

namespace simrob::host {

class Drive;
class Fields;
class Sensor;
class Task;
struct RobotDescription;
struct SensorSite;
struct Subject;
struct Value;

/// Builds one from its keys and from where it is used.
template <typename Base, typename Site>
using Factory = Polymorphic<Base> (*)(Fields&, const Site&);
using SensorFactory = Factory<Sensor, SensorSite>;
using DriveFactory = Factory<Drive, RobotDescription>;
using TaskFactory = Factory<Task, Subject>;

struct RegisteredKind {
    /// As the alternatives of `factory`.
    enum class Family { sensor, drive, task };

    std::string name;
    std::string summary;  ///< empty for another spelling of a kind
    std::variant<SensorFactory, DriveFactory, TaskFactory> factory;

    bool operator==(const RegisteredKind&) const = default;
    Family family() const { return static_cast<Family>(factory.index()); }
};

using Kinds = std::vector<RegisteredKind>;

/// Those that it does not have yet.
void add_kinds(Kinds& kinds, const Kinds& more);

/// Those of SimRob, and of the program that it is linked into, by name.
const Kinds& built_in_kinds();
/// Those that register while `load_library` runs. They do not join the built-in ones.
Kinds collect_kinds(const std::function<void()>& load_library);
/// Among the built-in kinds and `extra`. Fails on an unknown name.
const RegisteredKind& find_registered(RegisteredKind::Family family, const Value& name, const Kinds& extra);

void register_kind(RegisteredKind kind);

/// A constant of this type makes a class derived from Sensor, Drive or Task known by a name:
///     const Registered<Compass> compass_kind("compass", "The heading");
/// The class is built from Fields, with or without the Site of its base class. To choose between classes by the keys,
/// give it a static function `make` with both arguments.
template <typename Class>
class Registered {
public:
    Registered(const char* name, const char* summary) noexcept { register_kind({name, summary, &make}); }

private:
    // NOLINTNEXTLINE(readability-redundant-typename): Clang 14 and 15 need it
    static Polymorphic<typename Class::Base> make(Fields& fields, const typename Class::Site& site) {
        if constexpr (requires { Class::make(fields, site); }) {
            return Class::make(fields, site);
        } else if constexpr (requires { Class(fields, site); }) {
            return Class(fields, site);
        } else {
            return Class(fields);
        }
    }
};

}  // namespace simrob::host
