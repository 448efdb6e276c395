// A sensor's or a joint's pose in the robot's frame, at the start.
#pragma once

#include <simrob/controller.h>

#include <Eigen/Geometry>

inline Eigen::Vector3d position_of(const SimrobSensor& sensor) {
    return {sensor.x, sensor.y, sensor.z};
}

inline Eigen::Matrix3d rotation_of(const SimrobSensor& sensor) {
    return (Eigen::AngleAxisd(sensor.yaw, Eigen::Vector3d::UnitZ()) *
            Eigen::AngleAxisd(sensor.pitch, Eigen::Vector3d::UnitY()) *
            Eigen::AngleAxisd(sensor.roll, Eigen::Vector3d::UnitX()))
        .toRotationMatrix();
}
