@tool
extends RefCounted
## Nodes that a shape can copy in place of a GridMap, which keeps its instances to itself. They are lent to it as
## internal children, one for each mesh, and are in no scenario.

## A GridMap has no signal for its cells, so they are compared this often.
const INSPECTION_MSEC: int = 250

var twins: Array[Twin] = []

var _map: Node3D
var _state: int
var _inspected_msec: int


## Its instances never change.
class Twin:
	extends MultiMeshInstance3D

	func _init(mesh: Mesh, places: Array) -> void:
		multimesh = MultiMesh.new()
		multimesh.transform_format = MultiMesh.TRANSFORM_3D
		multimesh.mesh = mesh
		multimesh.instance_count = places.size()
		for i: int in places.size():
			var place: Transform3D = places[i]
			multimesh.set_instance_transform(i, place)

	func _notification(what: int) -> void:
		if what == NOTIFICATION_ENTER_WORLD:
			RenderingServer.instance_set_scenario(get_instance(), RID())


## The class is not named in code, since a build of Godot may lack it.
static func is_grid(node: Node) -> bool:
	return node.is_class("GridMap")


func _init(map: Node3D) -> void:
	_map = map
	_state = _read_state()
	var listed: Array = map.call(&"get_meshes")
	var places: Dictionary[Mesh, Array] = {}
	for i: int in range(0, listed.size(), 2):
		var of_mesh: Array = places.get_or_add(listed[i + 1], [])
		of_mesh.append(listed[i])
	for mesh: Mesh in places:
		twins.append(Twin.new(mesh, places[mesh]))
		map.add_child(twins[-1], false, Node.INTERNAL_MODE_BACK)


func _notification(what: int) -> void:
	for i: int in twins.size() if what == NOTIFICATION_PREDELETE else 0:
		if is_instance_valid(twins[i]):
			twins[i].queue_free()


func is_outdated() -> bool:
	return Time.get_ticks_msec() - _inspected_msec >= INSPECTION_MSEC and _read_state() != _state


func _read_state() -> int:
	_inspected_msec = Time.get_ticks_msec()
	var state: Array = []
	for key: StringName in [&"data", &"cell_size", &"cell_scale", &"cell_center_x", &"cell_center_y", &"cell_center_z"]:
		state.append(_map.get(key))
	var library: MeshLibrary = _map.get(&"mesh_library")
	for item: int in library.get_item_list() if library else PackedInt32Array():
		state += [library.get_item_mesh(item), library.get_item_mesh_transform(item)]
	return state.hash()
