// The ROS 2 messages that SimRob uses. `fields` lists each one's members in the order of its definition.
// `hash` is the type's fingerprint, which ROS 2 has had since Iron.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

namespace simrob::host::ros {

struct Time {
    static constexpr const char* type = "builtin_interfaces/msg/Time";
    std::int32_t sec = 0;
    std::uint32_t nanosec = 0;

    auto operator<=>(const Time&) const = default;
    void fields(auto& visit) { visit("sec", sec)("nanosec", nanosec); }
};

struct Header {
    static constexpr const char* type = "std_msgs/msg/Header";
    Time stamp;
    std::string frame_id;

    void fields(auto& visit) { visit("stamp", stamp)("frame_id", frame_id); }
};

struct Vector3 {
    static constexpr const char* type = "geometry_msgs/msg/Vector3";
    double x = 0;
    double y = 0;
    double z = 0;

    void fields(auto& visit) { visit("x", x)("y", y)("z", z); }
};

struct Point : Vector3 {
    static constexpr const char* type = "geometry_msgs/msg/Point";
};

struct Quaternion {
    static constexpr const char* type = "geometry_msgs/msg/Quaternion";
    double x = 0;
    double y = 0;
    double z = 0;
    double w = 1;

    void fields(auto& visit) { visit("x", x)("y", y)("z", z)("w", w); }
};

struct Twist {
    static constexpr const char* type = "geometry_msgs/msg/Twist";
    static constexpr const char* hash = "9c45bf16fe0983d80e3cfe750d6835843d265a9a6c46bd2e609fcddde6fb8d2a";
    Vector3 linear;
    Vector3 angular;

    void fields(auto& visit) { visit("linear", linear)("angular", angular); }
};

struct TwistStamped {
    static constexpr const char* type = "geometry_msgs/msg/TwistStamped";
    static constexpr const char* hash = "5f0fcd4f81d5d06ad9b4c4c63e3ea51b82d6ae4d0558f1d475229b1121db6f64";
    Header header;
    Twist twist;

    void fields(auto& visit) { visit("header", header)("twist", twist); }
};

struct Odometry {
    static constexpr const char* type = "nav_msgs/msg/Odometry";
    static constexpr const char* hash = "3cc97dc7fb7502f8714462c526d369e35b603cfc34d946e3f2eda2766dfec6e0";

    struct Pose {
        static constexpr const char* type = "geometry_msgs/msg/Pose";
        Point position;
        Quaternion orientation;

        void fields(auto& visit) { visit("position", position)("orientation", orientation); }
    };
    struct PoseWithCovariance {
        static constexpr const char* type = "geometry_msgs/msg/PoseWithCovariance";
        Pose pose;
        std::array<double, 36> covariance{};

        void fields(auto& visit) { visit("pose", pose)("covariance", covariance); }
    };
    struct TwistWithCovariance {
        static constexpr const char* type = "geometry_msgs/msg/TwistWithCovariance";
        Twist twist;
        std::array<double, 36> covariance{};

        void fields(auto& visit) { visit("twist", twist)("covariance", covariance); }
    };

    Header header;
    std::string child_frame_id;
    PoseWithCovariance pose;
    TwistWithCovariance twist;

    void fields(auto& visit) {
        visit("header", header)("child_frame_id", child_frame_id)("pose", pose)("twist", twist);
    }
};

struct Transform {
    static constexpr const char* type = "geometry_msgs/msg/Transform";
    Vector3 translation;
    Quaternion rotation;

    void fields(auto& visit) { visit("translation", translation)("rotation", rotation); }
};

struct TransformStamped {
    static constexpr const char* type = "geometry_msgs/msg/TransformStamped";
    Header header;
    std::string child_frame_id;
    Transform transform;

    void fields(auto& visit) { visit("header", header)("child_frame_id", child_frame_id)("transform", transform); }
};

struct TFMessage {
    static constexpr const char* type = "tf2_msgs/msg/TFMessage";
    static constexpr const char* hash = "e369d0f05a23ae52508854b66f6aa0437f3449d652e8cbf22d5abe85d020f087";
    std::vector<TransformStamped> transforms;

    void fields(auto& visit) { visit("transforms", transforms); }
};

struct Clock {
    static constexpr const char* type = "rosgraph_msgs/msg/Clock";
    static constexpr const char* hash = "692f7a66e93a3c83e71765d033b60349ba68023a8c689a79e48078bcb5c58564";
    Time clock;

    void fields(auto& visit) { visit("clock", clock); }
};

struct LaserScan {
    static constexpr const char* type = "sensor_msgs/msg/LaserScan";
    static constexpr const char* hash = "64c191398013af96509d518dac71d5164f9382553fce5c1f8cca5be7924bd828";
    Header header;
    float angle_min = 0;
    float angle_max = 0;
    float angle_increment = 0;
    float time_increment = 0;
    float scan_time = 0;
    float range_min = 0;
    float range_max = 0;
    std::vector<float> ranges;
    std::vector<float> intensities;

    void fields(auto& visit) {
        visit("header", header)("angle_min", angle_min)("angle_max", angle_max)("angle_increment", angle_increment);
        visit("time_increment", time_increment)("scan_time", scan_time)("range_min", range_min);
        visit("range_max", range_max)("ranges", ranges)("intensities", intensities);
    }
};

struct Range {
    static constexpr const char* type = "sensor_msgs/msg/Range";
    static constexpr const char* hash = "b42b62562e93cbfe9d42b82fe5994dfa3d63d7d5c90a317981703f7388adff3a";
    static constexpr std::uint8_t ultrasound = 0;
    static constexpr std::uint8_t infrared = 1;
    Header header;
    std::uint8_t radiation_type = ultrasound;
    float field_of_view = 0;
    float min_range = 0;
    float max_range = 0;
    float range = 0;
    float variance = 0;

    void fields(auto& visit) {
        visit("header", header)("radiation_type", radiation_type)("field_of_view", field_of_view);
        visit("min_range", min_range)("max_range", max_range)("range", range);
        if (visit.has_more()) visit("variance", variance);  // Humble lacks it
    }
};

struct Imu {
    static constexpr const char* type = "sensor_msgs/msg/Imu";
    static constexpr const char* hash = "7d9a00ff131080897a5ec7e26e315954b8eae3353c3f995c55faf71574000b5b";
    Header header;
    Quaternion orientation;
    std::array<double, 9> orientation_covariance{-1};  ///< which says that there is no orientation
    Vector3 angular_velocity;
    std::array<double, 9> angular_velocity_covariance{};
    Vector3 linear_acceleration;
    std::array<double, 9> linear_acceleration_covariance{};

    void fields(auto& visit) {
        visit("header", header)("orientation", orientation)("orientation_covariance", orientation_covariance);
        visit("angular_velocity", angular_velocity)("angular_velocity_covariance", angular_velocity_covariance);
        visit("linear_acceleration", linear_acceleration);
        visit("linear_acceleration_covariance", linear_acceleration_covariance);
    }
};

struct JointState {
    static constexpr const char* type = "sensor_msgs/msg/JointState";
    static constexpr const char* hash = "a13ee3a330e346c9d87b5aa18d24e11690752bd33a0350f11c5882bc9179260e";
    Header header;
    std::vector<std::string> name;
    std::vector<double> position;
    std::vector<double> velocity;
    std::vector<double> effort;

    void fields(auto& visit) {
        visit("header", header)("name", name)("position", position)("velocity", velocity)("effort", effort);
    }
};

struct Image {
    static constexpr const char* type = "sensor_msgs/msg/Image";
    static constexpr const char* hash = "d31d41a9a4c4bc8eae9be757b0beed306564f7526c88ea6a4588fb9582527d47";
    Header header;
    std::uint32_t height = 0;
    std::uint32_t width = 0;
    std::string encoding;
    std::uint8_t is_bigendian = 0;
    std::uint32_t step = 0;  ///< bytes in a row
    std::vector<std::uint8_t> data;

    void fields(auto& visit) {
        visit("header", header)("height", height)("width", width)("encoding", encoding);
        visit("is_bigendian", is_bigendian)("step", step)("data", data);
    }
};

struct CameraInfo {
    static constexpr const char* type = "sensor_msgs/msg/CameraInfo";
    static constexpr const char* hash = "b3dfd68ff46c9d56c80fd3bd4ed22c7a4ddce8c8348f2f59c299e73118e7e275";

    struct RegionOfInterest {
        static constexpr const char* type = "sensor_msgs/msg/RegionOfInterest";
        std::uint32_t x_offset = 0;
        std::uint32_t y_offset = 0;
        std::uint32_t height = 0;
        std::uint32_t width = 0;
        bool do_rectify = false;

        void fields(auto& visit) {
            visit("x_offset", x_offset)("y_offset", y_offset)("height", height)("width", width);
            visit("do_rectify", do_rectify);
        }
    };

    Header header;
    std::uint32_t height = 0;
    std::uint32_t width = 0;
    std::string distortion_model;
    std::vector<double> d;
    std::array<double, 9> k{};
    std::array<double, 9> r{};
    std::array<double, 12> p{};
    std::uint32_t binning_x = 0;
    std::uint32_t binning_y = 0;
    RegionOfInterest roi;

    void fields(auto& visit) {
        visit("header", header)("height", height)("width", width)("distortion_model", distortion_model);
        visit("d", d)("k", k)("r", r)("p", p)("binning_x", binning_x)("binning_y", binning_y)("roi", roi);
    }
};

struct Float64MultiArray {
    static constexpr const char* type = "std_msgs/msg/Float64MultiArray";
    static constexpr const char* hash = "1025ddc6b9552d191f89ef1a8d2f60f3d373e28b283d8891ddcc974e8c55397f";

    struct Dimension {
        static constexpr const char* type = "std_msgs/msg/MultiArrayDimension";
        std::string label;
        std::uint32_t size = 0;
        std::uint32_t stride = 0;

        void fields(auto& visit) { visit("label", label)("size", size)("stride", stride); }
    };
    struct Layout {
        static constexpr const char* type = "std_msgs/msg/MultiArrayLayout";
        std::vector<Dimension> dim;
        std::uint32_t data_offset = 0;

        void fields(auto& visit) { visit("dim", dim)("data_offset", data_offset); }
    };

    Layout layout;
    std::vector<double> data;

    void fields(auto& visit) { visit("layout", layout)("data", data); }
};

}  // namespace simrob::host::ros
