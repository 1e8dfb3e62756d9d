@tool
@icon("icons/presser.svg")
class_name DepthFXPresser
extends Node3D
## Makes its parent, and every mesh below it, dent each [DepthFXGround] by its drawn shape.
##
## Hide this node to stop it pressing. Meshes that only cast shadows press too, so a first-person
## player can have a body that is never seen.

const _Shape := preload("internal/capture/shape.gd")
const _Presser := preload("internal/ground/presser.gd")

## Who [method DepthFXGround.query] reports for this node's tracks. 0 picks a number that no other
## presser has. Give each its own, if you choose them.
@export_range(0, 1000000) var actor: int = 0:
	set(value):
		actor = clampi(value, 0, _Presser.FIRST_PICKED - 1)
		_presser.actor = get_actor()
## Fills in the groove between one capture and the next. For balls, wheels and sledges: it would
## smear the feet of a walker.
@export var rigid: bool = false:
	set(value):
		rigid = value
		_presser.rigid = value
## Presses with the parent's [CollisionShape3D] children instead of its meshes. That needs no drawing,
## so it serves crowds and servers, and always fills in the groove.
@export var use_collision_shapes: bool = false:
	set(value):
		use_collision_shapes = value
		_presser.by_collision = value
## Only meshes on one of these render layers press.
@export_flags_3d_render var mask: int = 0xFFFFF:
	set(value):
		mask = value
		_presser.mask = value
## Also presses with what is left out beside a solid mesh: billboards such as health bars, flat
## transparent things such as blob shadows, and what is drawn with no depth test.
@export var all_meshes: bool = false:
	set(value):
		all_meshes = value
		_presser.all_meshes = value

var _presser: _Presser = _Presser.new()


func _notification(what: int) -> void:
	if what == NOTIFICATION_ENTER_TREE:
		_presser.enter(get_parent(), get_world_3d())
		_presser.shown = is_visible_in_tree()
	elif what == NOTIFICATION_VISIBILITY_CHANGED:
		_presser.shown = is_visible_in_tree()
	elif what == NOTIFICATION_EXIT_TREE:
		_presser.leave()
	elif what == NOTIFICATION_RESET_PHYSICS_INTERPOLATION:
		teleport()


func _get_configuration_warnings() -> PackedStringArray:
	if use_collision_shapes:
		var found: bool = not get_parent().find_children("*", "CollisionShape3D", false, false).is_empty()
		return PackedStringArray([] if found else ["Make this a child of a body that has a CollisionShape3D."])
	return PackedStringArray(_Shape.warnings_for(get_parent(), "press with"))


## The number that queries report: [member actor], or the one picked for it.
func get_actor() -> int:
	return actor if actor != 0 else _presser.picked


## Leaves no groove to the next place. A jump that no motion explains, as at a respawn, needs no call.
func teleport() -> void:
	_presser.teleports += 1
