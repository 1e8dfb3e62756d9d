@tool
extends RefCounted
## Presses a field with the collision shapes of the pressers that ask for that.

const Constants := preload("../generated/addon_constants.gd")
const Field := preload("field.gd")
const Presser := preload("presser.gd")

## Each presser's count at its last press.
var _teleports: Dictionary[Presser, int] = {}


func press(field: Field, world: World3D) -> void:
	var known: Dictionary[Presser, int] = _teleports
	_teleports = {}
	for presser: Presser in Presser.all_in(world, true):
		var flags: int = 0 if known.get(presser, -1) == presser.teleports else Constants.PRESS_TELEPORT
		_teleports[presser] = presser.teleports
		for collider: CollisionShape3D in presser.get_colliders():
			if collider.shape and not collider.disabled:
				var place: Transform3D = collider.get_global_transform_interpolated()
				field.queue_shape(collider.shape, place, presser.actor, collider.get_index(), flags)
