<?xml version="1.0" encoding="UTF-8" ?>
<class>
		<method name="capture_global_aabb">
			<return type="AABB" />
			<description>Returns a box, in global space, round all that it draws now. Culling doesn't need it, so there are no bounds to set.</description>
		</method>
</class>
