@tool
@static_unload
extends RefCounted
## The fields that are drawn now. What stands in one is not hidden by it.

const Field := preload("field.gd")

static var _worlds: Dictionary[Field, World3D] = {}


## A null `world` takes the field off the list.
static func show_in(field: Field, world: World3D) -> void:
	if world:
		_worlds[field] = world
	else:
		_worlds.erase(field)


static func exist() -> bool:
	return not _worlds.is_empty()


static func are_busy() -> bool:
	for field: Field in _worlds:
		if field.is_busy():
			return true
	return false


## As Field.level_round, for the first that the box stands in. To an eye under the hard ground, that
## ground hides as any wall does.
static func level_round(world: World3D, box: AABB, eye: Vector3) -> Plane:
	for field: Field in _worlds:
		var level: Plane = field.level_round(box) if _worlds[field] == world else Plane()
		if level.normal != Vector3.ZERO:
			return level if level.distance_to(eye) > -2.0 * field.depth else Plane()
	return Plane()
