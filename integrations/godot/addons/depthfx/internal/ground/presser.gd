@tool
@static_unload
extends RefCounted
## What a presser node asks for, and the list of all that are in a tree.

const Presser := preload("presser.gd")

const FIRST_PICKED: int = 1 << 24

static var _in_tree: Dictionary[int, bool] = {}
static var _made: int = 0

var root: Node
var picked: int
var teleports: int = 0
var actor: int
var rigid: bool
var shown: bool
var by_collision: bool
var mask: int = 0xFFFFF
var all_meshes: bool

var _world: World3D
var _colliders: Array[Node] = []
var _has_listed: bool = false


## Those that press in this world now, by their meshes or by their collision shapes, in order of actor.
static func all_in(world: World3D, colliding: bool) -> Array[Presser]:
	var listed: Array[Presser] = []
	var order: PackedInt64Array = []
	for id: int in _in_tree:
		var presser: Presser = instance_from_id(id)
		if presser.by_collision == colliding and presser.shown and presser._world == world:
			order.append(presser.actor << 32 | listed.size())
			listed.append(presser)
	order.sort()
	var found: Array[Presser] = []
	for entry: int in order:
		found.append(listed[entry & 0xFFFFFFFF])
	return found


func _init() -> void:
	picked = FIRST_PICKED + _made
	actor = picked
	_made += 1


func enter(parent: Node, world: World3D) -> void:
	root = parent
	_world = world
	_has_listed = false
	root.child_order_changed.connect(_on_children_changed)
	_in_tree[get_instance_id()] = true


func leave() -> void:
	_world = null
	root.child_order_changed.disconnect(_on_children_changed)
	_in_tree.erase(get_instance_id())


func get_colliders() -> Array[Node]:
	if not _has_listed:
		_has_listed = true
		_colliders = root.find_children("*", "CollisionShape3D", false, false)
	return _colliders


func _on_children_changed() -> void:
	_has_listed = false
