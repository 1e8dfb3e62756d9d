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
## Asks the node to bring the three fields below up to date.
var describe: Callable
var actor: int
var rigid: bool
var shown: bool

var _world: World3D


## Those that press in this world now, in order of actor.
static func all_in(world: World3D) -> Array[Presser]:
	var found: Array[Presser] = []
	for id: int in _in_tree:
		var presser: Presser = instance_from_id(id)
		presser.describe.call()
		if presser.shown and presser._world == world:
			found.append(presser)
	found.sort_custom(func(first: Presser, second: Presser) -> bool: return first.actor < second.actor)
	return found


func _init(describe_call: Callable) -> void:
	describe = describe_call
	picked = FIRST_PICKED + _made
	_made += 1


func enter(parent: Node, world: World3D) -> void:
	root = parent
	_world = world
	_in_tree[get_instance_id()] = true


func leave() -> void:
	_world = null
	_in_tree.erase(get_instance_id())
