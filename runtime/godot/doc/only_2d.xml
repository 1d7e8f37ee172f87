<?xml version="1.0" encoding="UTF-8" ?>
<class>
		<method name="capture_global_rect">
			<return type="Rect2" />
			<description>Returns a rectangle, in global space, round all that it draws now. Culling doesn't need it, so there are no bounds to set.</description>
		</method>
		<member name="pixels_per_meter" type="float" setter="set_pixels_per_meter" getter="get_pixels_per_meter" default="100.0">How many pixels a meter of the effect spans. Changing it restarts the effect, so animate [member Node2D.scale] instead.</member>
</class>
