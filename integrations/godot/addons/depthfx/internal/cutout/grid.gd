@tool
extends RefCounted
## A cuttable GridMap. It keeps its instances to itself, so this has twins of its cells on the probes'
## stage, in chunks, and lists the cells of each mesh for shared_mesh.gd.

const Constants := preload("../generated/addon_constants.gd")
const Owned := preload("../owned.gd")
const StandIn := preload("stand_in.gd")

## Along a chunk.
const CELLS: int = 8
## A GridMap has no signal for its cells, so they are compared this often.
const INSPECTION_MSEC: int = 250

var transform: Transform3D
## The keys of its cells, in order: an Array[Vector4] for each mesh. It is replaced when they change.
var keys: Dictionary[Mesh, Array] = {}

var _chunks: Array[Chunk] = []
var _state: int = 0
var _inspected_msec: int = -INSPECTION_MSEC
var _stage: RID


## The cells of one mesh that lie near each other. A search of the stage finds this object.
class Chunk:
	var mesh: Mesh
	var own_bounds: AABB
	var bounds: AABB
	var instance: Owned = Owned.new(RenderingServer.instance_create())
	var _cells: MultiMesh = MultiMesh.new()

	func _init(its_mesh: Mesh, places: Array) -> void:
		mesh = its_mesh
		_cells.transform_format = MultiMesh.TRANSFORM_3D
		_cells.mesh = mesh
		_cells.instance_count = places.size()
		for i: int in places.size():
			var place: Transform3D = places[i]
			_cells.set_instance_transform(i, place)
			own_bounds = own_bounds.merge(place * mesh.get_aabb()) if i > 0 else place * mesh.get_aabb()
		RenderingServer.instance_set_base(instance.rid, _cells.get_rid())
		RenderingServer.instance_attach_object_instance_id(instance.rid, get_instance_id())


static func _can_cut(mesh: Mesh) -> bool:
	for surface: int in mesh.get_surface_count():
		if StandIn.can_cut(mesh.surface_get_material(surface)):
			return true
	return false


func follow(map: GridMap, stage: RID) -> void:
	var rebuilt: bool = false
	if Time.get_ticks_msec() - _inspected_msec >= INSPECTION_MSEC:
		_inspected_msec = Time.get_ticks_msec()
		var state: int = _state_of(map)
		rebuilt = state != _state
		_state = state
	if rebuilt:
		_build(map)
	if rebuilt or map.global_transform != transform or stage != _stage:
		transform = map.global_transform
		_stage = stage
		for chunk: Chunk in _chunks:
			chunk.bounds = transform * chunk.own_bounds
			RenderingServer.instance_set_transform(chunk.instance.rid, transform)
			RenderingServer.instance_set_scenario(chunk.instance.rid, stage)


static func _state_of(map: GridMap) -> int:
	var state: Array = [map.get(&"data"), map.get(&"baked_meshes"), map.cell_size, map.cell_scale]
	state += [map.cell_center_x, map.cell_center_y, map.cell_center_z]
	for item: int in map.mesh_library.get_item_list() if map.mesh_library else PackedInt32Array():
		state += [map.mesh_library.get_item_mesh(item), map.mesh_library.get_item_mesh_transform(item)]
	return state.hash()


## Transforms and meshes by turns. Once it is baked for a lightmap, it draws those meshes alone.
static func _list(map: GridMap) -> Array:
	var baked: Array = map.get(&"baked_meshes")
	var listed: Array = [] if baked else map.get_meshes()
	for mesh: Mesh in baked:
		listed += [Transform3D.IDENTITY, mesh]
	return listed


func _build(map: GridMap) -> void:
	var listed: Array = _list(map)
	var groups: Dictionary[Array, Array] = {}
	keys = {}
	for i: int in range(0, listed.size(), 2):
		var place: Transform3D = listed[i]
		var key: Vector3 = (place.origin * Constants.CELL_KEY_SCALE + Vector3.ONE * Constants.CELL_KEY_SHIFT).floor()
		var of_mesh: Array = keys.get_or_add(listed[i + 1], [])
		var group: Array = groups.get_or_add([listed[i + 1], (place.origin / (map.cell_size * CELLS)).floor()], [])
		of_mesh.append(Vector4(key.x, key.y, key.z, 0.0))
		group.append(place)
	for mesh: Mesh in keys:
		keys[mesh].sort()
	_chunks.clear()
	for group: Array in groups:
		var mesh: Mesh = group[0]
		if _can_cut(mesh):
			_chunks.append(Chunk.new(mesh, groups[group]))
