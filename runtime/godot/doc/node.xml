<?xml version="1.0" encoding="UTF-8" ?>
<class name="MotesEffect@D@D" inherits="@PARENT@">
	<brief_description>Plays a Motes particle effect in @D@D.</brief_description>
	<description>
		Plays a [MotesEffect] where the node is. It follows pausing, [member Engine.time_scale], visibility and layers, and shows in every viewport that sees it. A hidden node plays on unseen.
		The effect adds properties, which an [AnimationPlayer] or a [Tween] can animate:
		- [code]parameters/NAME[/code] for each parameter. A point is a global position.
		- [code]follow/NAME[/code] for each point: a node whose position it takes in every frame.
		- [code]meshes/NAME[/code], in 3D, for each [code]supplied[/code] shape: a [MeshInstance3D] to emit from, with its skin and blend shapes.
		Use it only on the main thread.
	</description>
	<methods>
		@OWN_METHODS@
		<method name="emit_particles">
			<return type="void" />
			<param index="0" name="emitter" type="String" />
			<param index="1" name="count" type="int" />
			<description>Gives birth to [param count] particles of an emitter now, whether or not it is [member emitting].</description>
		</method>
		<method name="get_parameter">
			<return type="Variant" />
			<param index="0" name="name" type="String" />
			<description>Returns what was set, or else the file's default. That of a gradient or a texture is [code]null[/code].</description>
		</method>
		<method name="get_particle_count">
			<return type="int" />
			<description>Returns how many particles are alive.</description>
		</method>
		<method name="get_problems">
			<return type="PackedStringArray" />
			<description>Returns its configuration warnings.</description>
		</method>
		<method name="get_state_hash">
			<return type="String" />
			<description>Returns a digest of its particles and clock, as [code]motes simulate[/code] prints it. It is empty while nothing plays.</description>
		</method>
		<method name="get_time">
			<return type="float" />
			<description>Returns the seconds that have been played since the effect last started.</description>
		</method>
		<method name="restart">
			<return type="void" />
			<param index="0" name="keep_seed" type="bool" default="false" />
			<description>Removes all particles and starts again, with a new seed unless [param keep_seed] or [member use_fixed_seed] is [code]true[/code].</description>
		</method>
		<method name="seek">
			<return type="void" />
			<param index="0" name="seconds" type="float" />
			<description>Goes forward or back to a time, as if it had played to there where it now is. No signals are emitted on the way.</description>
		</method>
		<method name="set_parameter">
			<return type="void" />
			<param index="0" name="name" type="String" />
			<param index="1" name="value" type="Variant" />
			<description>Sets a parameter to a [float], [Vector3], [Color], [Gradient] or [Texture2D], or a point to a [Vector@D@]. [code]null[/code] brings the file's default back.</description>
		</method>
		<method name="teleport">
			<return type="void" />
			<description>Makes this frame's move a jump. Otherwise the effect travels to the node's new position, and emits along the way.</description>
		</method>
	</methods>
	<members>
		<member name="collision_mask" type="int" setter="set_collision_mask" getter="get_collision_mask" default="1">The physics layers whose bodies the effect's [code]world[/code] colliders hit. With none, each collider has the shape that it has in the Motes editor. Changing between some and none restarts the effect.</member>
		<member name="effect" type="MotesEffect" setter="set_effect" getter="get_effect">The effect to play.</member>
		<member name="emitting" type="bool" setter="set_emitting" getter="is_emitting" default="true">If [code]false[/code], no particles are born, and the living ones finish. Setting it again resumes, or starts again once it has finished.</member>
		<member name="free_when_finished" type="bool" setter="set_free_when_finished" getter="is_free_when_finished" default="false">If [code]true[/code], the node frees itself when it emits [signal finished].</member>
		<member name="one_shot" type="bool" setter="set_one_shot" getter="is_one_shot" default="false">If [code]true[/code], an effect that has an end plays once, and then [member emitting] becomes [code]false[/code]. Otherwise it repeats. In the editor it always repeats.</member>
		@OWN_MEMBERS@
		<member name="preprocess" type="float" setter="set_preprocess" getter="get_preprocess" default="0.0">Seconds that have already been played at the start. With [code]0[/code], the file's prewarm applies.</member>
		<member name="seed" type="int" setter="set_seed" getter="get_seed" default="0">The seed of each start, if [member use_fixed_seed] is [code]true[/code].</member>
		<member name="speed_scale" type="float" setter="set_speed_scale" getter="get_speed_scale" default="1.0">Multiplies its time. [code]0[/code] freezes it.</member>
		<member name="use_fixed_seed" type="bool" setter="set_use_fixed_seed" getter="is_use_fixed_seed" default="false">If [code]true[/code], every start plays alike, on any machine and at any frame rate.</member>
	</members>
	<signals>
		<signal name="finished">
			<description>Emitted when the last particle of a [member one_shot] has died, or the last after [member emitting] was cleared.</description>
		</signal>
		<signal name="signaled">
			<param index="0" name="name" type="StringName" />
			<param index="1" name="position" type="Vector@D@" />
			<param index="2" name="velocity" type="Vector@D@" />
			<param index="3" name="normal" type="Vector@D@" />
			<description>Emitted for each event of the effect that has a [code]signal[/code], at the start of the frame after the one that shows it. The vectors are in global space.</description>
		</signal>
	</signals>
</class>
