@tool
extends RefCounted
## Finds the viewports in which players see a node.

const EDITOR_VIEWS: int = 4


## `home` is the node's own viewport. That is all, unless it is one pane of a split screen, or has
## no camera and only holds the world for the panes.
static func showing(home: Viewport) -> Array[Viewport]:
	var has_camera: bool = home.get_camera_3d() != null
	var found: Array[Viewport] = []
	if has_camera:
		found.append(home)
	if not home.is_inside_tree() or (has_camera and not _is_pane(home)):
		return found
	var world: World3D = home.find_world_3d()
	# Godot keeps every viewport in this group.
	for other: Viewport in home.get_tree().get_nodes_in_group(&"_viewports"):
		if other != home and other.get_camera_3d() and other.find_world_3d() == world:
			if not has_camera or _is_pane(other):
				found.append(other)
	return found


## The editor's 3D views that are open, and show the same world as `home`.
static func in_editor(home: Viewport) -> Array[Viewport]:
	var found: Array[Viewport] = []
	for index: int in EDITOR_VIEWS:
		# An exported game has no such class, so it cannot be named.
		var view: Viewport = Engine.get_singleton(&"EditorInterface").call(&"get_editor_viewport_3d", index)
		if (view.get_parent() as Control).is_visible_in_tree() and view.find_world_3d() == home.find_world_3d():
			found.append(view)
	return found


static func _is_pane(viewport: Viewport) -> bool:
	return viewport.get_parent() is SubViewportContainer
