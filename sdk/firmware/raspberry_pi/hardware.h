/* What server.c needs from your robot. No function here may take more than a few milliseconds. */
#ifndef HARDWARE_H
#define HARDWARE_H

#include "simrob_device.h"

/* Sets up the pins with the motors off, and fills in the robot's name, drive, limits and parts. */
void hardware_begin(SimrobDeviceSetup* setup);

/* Called every few milliseconds while the robot is running, with speeds in rad/s. */
void hardware_drive(double left, double right);

/* Called instead at all other times, and before the program ends. */
void hardware_stop(void);

/* Called every few milliseconds, to send the samples that are due. */
void hardware_sense(SimrobDevice* device, uint32_t now);

#endif
