<robot name="arm">
<link name="world"/>
<link name="base"><collision><geometry><box size="0.2 0.2 0.2"/></geometry></collision></link>
<link name="rod"><collision><origin xyz="0 0 0.2"/><geometry><cylinder radius="0.02" length="0.3"/></geometry></collision>
<inertial><origin xyz="0 0 0.2"/><mass value="1"/><inertia ixx="0.01" iyy="0.01" izz="0.001" ixy="0" ixz="0" iyz="0"/></inertial></link>
<link name="tip"><collision><geometry><sphere radius="0.03"/></geometry></collision>
<collision><geometry><mesh filename="wedge.obj" scale="1 1 2"/></geometry></collision></link>
<joint name="bolt" type="fixed"><parent link="world"/><child link="base"/><origin xyz="0 0 0.1"/></joint>
<joint name="hinge" type="revolute"><parent link="base"/><child link="rod"/><origin xyz="0 0 0.1"/><axis xyz="1 0 0"/>
<limit lower="-1" upper="1" effort="5" velocity="3"/><dynamics damping="0.1"/></joint>
<joint name="slide" type="prismatic"><parent link="rod"/><child link="tip"/><origin xyz="0 0 0.4"/><axis xyz="0 0 1"/>
<limit lower="0" upper="0.1" effort="5" velocity="1"/></joint>
</robot>
