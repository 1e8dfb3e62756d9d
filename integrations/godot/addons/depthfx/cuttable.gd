@tool
@icon("icons/cuttable.svg")
class_name DepthFXCuttable
extends Node3D
## Lets holes open in its parent and every mesh below that, where they hide a subject whose style has a
## [member DepthFXStyle.cutout_radius].
##
## It covers meshes, [MultiMesh]es, CSG and [GridMap]s, and changes none of their properties or
## resources. Characters, and the subjects of cut-outs, stay whole. A shader of your own needs
## [code]cutout.gdshaderinc[/code]. The nearest of these nodes decides: hide one to keep its part whole.

const _Holes := preload("internal/cutout/holes.gd")
const _Marks := preload("internal/cutout/marks.gd")
const _Shape := preload("internal/capture/shape.gd")

## Only meshes on one of these render layers are cut. A [GridMap] is on the first.
@export_flags_3d_render var mask: int = 0xFFFFF:
	set(value):
		mask = value
		_mark()


## Whether a cuttable surface at this point is cut away as [param camera] last saw it, up to the
## middle of the hole's edge. It asks nothing of the GPU. Let a pick ray go on from such a point.
static func is_cut(camera: Camera3D, point: Vector3) -> bool:
	return camera and camera.current and _Holes.contain(camera.get_viewport(), point)


## Whether one of these nodes covers [param node], which may be a mesh or a collider.
static func covers(node: Node) -> bool:
	return _Marks.covers(node)


func _notification(what: int) -> void:
	if what == NOTIFICATION_ENTER_TREE or what == NOTIFICATION_VISIBILITY_CHANGED:
		_mark()
	elif what == NOTIFICATION_EXIT_TREE:
		_Marks.leave(self)


func _get_configuration_warnings() -> PackedStringArray:
	var parent: Node = get_parent()
	if parent and (parent is GridMap or parent.find_children("", "GridMap", true, false)):
		return []
	return PackedStringArray(_Shape.warnings_for(parent, "cut"))


func _mark() -> void:
	if is_inside_tree():
		_Marks.enter(self, mask if visible else 0)
