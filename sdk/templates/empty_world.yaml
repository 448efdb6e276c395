# My world. Build it in the window's World tab, or edit this file.
version: 1
robots:
  - {name: robot, model: @ROBOT@, controller: controller.py}
duration: 120
