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
## Fills in the groove between one capture and the next. For balls, wheels and sledges: it would
## smear the feet of a walker.
@export var rigid: bool = false

var _presser: _Presser = _Presser.new(_describe)


func _notification(what: int) -> void:
	if what == NOTIFICATION_ENTER_TREE:
		_presser.enter(get_parent(), get_world_3d())
	elif what == NOTIFICATION_EXIT_TREE:
		_presser.leave()
	elif what == NOTIFICATION_RESET_PHYSICS_INTERPOLATION:
		teleport()


func _get_configuration_warnings() -> PackedStringArray:
	return PackedStringArray(_Shape.warnings_for(get_parent(), "press with"))


## The number that queries report: [member actor], or the one picked for it.
func get_actor() -> int:
	return actor if actor != 0 else _presser.picked


## Call it when a rigid presser jumps, so that no groove leads to its new place.
func teleport() -> void:
	_presser.teleports += 1


func _describe() -> void:
	_presser.actor = get_actor()
	_presser.rigid = rigid
	_presser.shown = is_visible_in_tree()
