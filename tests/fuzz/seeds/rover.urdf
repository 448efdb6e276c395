<robot name="rover">
<material name="red"><color rgba="1 0 0 1"/></material>
<link name="base">
<visual><geometry><mesh filename="package://robots/meshes/puck.3ds" scale="2 2 2"/></geometry><material name="red"/></visual>
<collision><geometry><box size="0.8 0.4 0.1"/></geometry></collision>
<inertial><mass value="12"/><inertia ixx="0.2" iyy="0.6" izz="0.8" ixy="0" ixz="0" iyz="0"/></inertial>
</link>
<link name="l"><collision><origin rpy="1.5708 0 0"/><geometry><cylinder radius="0.1" length="0.04"/></geometry></collision></link>
<link name="r"><collision><geometry><sphere radius="0.1"/></geometry></collision></link>
<link name="mast"/>
<joint name="l" type="continuous"><parent link="base"/><child link="l"/><origin xyz="0 0.25 0"/><axis xyz="0 1 0"/></joint>
<joint name="r" type="continuous"><parent link="base"/><child link="r"/><origin xyz="0 -0.25 0"/><axis xyz="0 1 0"/></joint>
<joint name="m" type="fixed"><parent link="base"/><child link="mast"/><origin xyz="0.2 0 0.3"/></joint>
<gazebo reference="mast">
<sensor type="ray"><pose>0.1 0 0.2 0 0 0</pose><update_rate>5</update_rate><ray>
<scan><horizontal><samples>9</samples><min_angle>-1</min_angle><max_angle>1</max_angle></horizontal></scan>
<range><min>0.2</min><max>7</max></range></ray></sensor>
<sensor type="imu"/>
</gazebo>
</robot>
