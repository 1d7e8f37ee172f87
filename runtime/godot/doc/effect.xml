<?xml version="1.0" encoding="UTF-8" ?>
<class name="MotesEffect" inherits="Resource">
	<brief_description>A particle effect that was made in Motes.</brief_description>
	<description>
		Loading an effect's JSON file gives this resource. Play it with a [MotesEffect3D] or a [MotesEffect2D], or once with [method play_3d] or [method play_2d].
		In the editor, and in a game that is started from it, saving the file or anything that it needs changes the playing effect. An export takes all those files along.
	</description>
	<methods>
		<method name="get_dependencies">
			<return type="PackedStringArray" />
			<description>Returns the paths of the linked effects, textures, meshes and other files that it needs. In an exported game, it has only those that loading read.</description>
		</method>
		<method name="get_emitter_names">
			<return type="PackedStringArray" />
			<description>Returns the names of its emitters. One in a linked file is [code]LINK/EMITTER[/code].</description>
		</method>
		<method name="get_parameter_names">
			<return type="PackedStringArray" />
			<description>Returns the names of its parameters.</description>
		</method>
		<method name="get_problems">
			<return type="PackedStringArray" />
			<description>Returns a message for each error and warning in its files, and for each part that Godot draws differently. The first call decodes all its textures and meshes.</description>
		</method>
		<method name="play_2d">
			<return type="MotesEffect2D" />
			<param index="0" name="parent" type="Node" />
			<param index="1" name="global_position" type="Vector2" />
			<description>As [method play_3d], in 2D.</description>
		</method>
		<method name="play_3d">
			<return type="MotesEffect3D" />
			<param index="0" name="parent" type="Node" />
			<param index="1" name="global_position" type="Vector3" />
			<description>
				Plays the effect once, in a new child of [param parent] that frees itself when it has finished. What you set on the node in the same frame applies from the first particle. An endless effect plays until you clear [member MotesEffect3D.emitting].
				If [param parent] is not ready yet, as in a child's [code]_ready[/code], the node is added at the end of the frame.
				[codeblock]
				preload("res://explosion.json").play_3d(self, global_position)
				[/codeblock]
			</description>
		</method>
		<method name="prepare">
			<return type="void" />
			<description>Decodes its textures and meshes now, which the first frame that shows it otherwise does.</description>
		</method>
	</methods>
	<members>
		<member name="source_path" type="String" setter="set_source_path" getter="get_source_path" default="&quot;&quot;">The effect's file. Setting it reads the file again. It may be any path that [FileAccess] can open, such as that of a mod in [code]user://[/code].</member>
	</members>
</class>
