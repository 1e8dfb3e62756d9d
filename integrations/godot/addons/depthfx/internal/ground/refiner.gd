@tool
extends RefCounted
## Makes the meshes that draw a layer on coarse ground. The layer stands up only at vertices, and a slab
## has none but at its brink, where there is no layer.

const Field := preload("field.gd")

## A mesh with more triangles than this is drawn as it is.
const MOST_FACES: int = 2048
## About how many more one mesh may get, and all those of a ground.
const ADDED_FACES: int = 2048
const ALL_ADDED_FACES: int = 200000
## The floats in each attribute that a look of the user's own may need.
const WIDTHS: Dictionary[int, int] = {
	Mesh.ARRAY_VERTEX: 3,
	Mesh.ARRAY_NORMAL: 3,
	Mesh.ARRAY_TANGENT: 4,
	Mesh.ARRAY_COLOR: 4,
	Mesh.ARRAY_TEX_UV: 2,
	Mesh.ARRAY_TEX_UV2: 2,
}

## How many meshes the ground draws, counting each cell of a GridMap.
var pieces: int = 1

var _field: Field
## The instance ids of what was made, by what it was made from. Covers keep them alive.
var _made: Dictionary[Array, int] = {}


func _init(field: Field) -> void:
	_field = field


## `surfaces` has the arrays of each. `turns` are how the mesh lies in the field, wherever it does.
func refine(mesh: Mesh, surfaces: Array[Array], turns: Array[Basis]) -> Mesh:
	var upright: bool = turns.all(func(turn: Basis) -> bool: return _up_of(turn).is_equal_approx(_up_of(turns[0])))
	var size: Vector3 = (Transform3D(turns[0]) * mesh.get_aabb()).size
	var area: float = size.x * size.z if upright else 2.0 * (size.x * size.z + size.y * (size.x + size.z))
	var added: float = minf(ADDED_FACES, ALL_ADDED_FACES / float(pieces))
	# Halving leaves triangles of about a fifth of the longest edge's square.
	var longest: float = snappedf(maxf(0.4 * _field.edge_width, sqrt(5.0 * area / added)), 0.05)
	var lie: Array = [_up_of(turns[0]).snappedf(1e-3), turns[0].get_scale().snappedf(1e-3), upright]
	var key: Array = [mesh.get_instance_id(), surfaces.hash(), lie, longest]
	var known: int = _made.get(key, 0)
	if is_instance_id_valid(known):
		return instance_from_id(known)
	var refined: ArrayMesh = ArrayMesh.new()
	for arrays: Array in surfaces:
		_add_surface(refined, arrays, longest, turns[0], upright)
	_made[key] = refined.get_instance_id()
	return refined


static func join(surfaces: Array[Array]) -> Mesh:
	var mesh: ArrayMesh = ArrayMesh.new()
	for arrays: Array in surfaces:
		var kept: Array = []
		kept.resize(Mesh.ARRAY_MAX)
		for attribute: int in WIDTHS.keys() + [Mesh.ARRAY_INDEX]:
			kept[attribute] = arrays[attribute]
		mesh.add_surface_from_arrays(Mesh.PRIMITIVE_TRIANGLES, kept)
	return mesh


## In the mesh's own space.
static func _up_of(turn: Basis) -> Vector3:
	return (Vector3.UP * turn).normalized()


static func _bytes_of(packed: Variant) -> PackedByteArray:
	@warning_ignore("unsafe_method_access")
	return PackedByteArray() if packed == null else packed.to_byte_array()


func _add_surface(refined: ArrayMesh, arrays: Array, longest: float, turn: Basis, upright: bool) -> void:
	var shape: Array = [_bytes_of(arrays[Mesh.ARRAY_VERTEX]), _bytes_of(arrays[Mesh.ARRAY_INDEX])]
	var made: Array = []
	made.resize(Mesh.ARRAY_MAX)
	var pins: PackedByteArray = _field.refine(shape + [PackedByteArray()], 0, longest, turn, upright)
	if pins.is_empty():
		return
	made[Mesh.ARRAY_CUSTOM0] = pins.to_float32_array()
	for attribute: int in WIDTHS:
		if arrays[attribute] == null:
			continue
		var surface: Array = shape + [_bytes_of(arrays[attribute])]
		var bytes: PackedByteArray = _field.refine(surface, WIDTHS[attribute], longest, turn, upright)
		match attribute:
			Mesh.ARRAY_TANGENT:
				made[attribute] = bytes.to_float32_array()
			Mesh.ARRAY_COLOR:
				made[attribute] = bytes.to_color_array()
			Mesh.ARRAY_VERTEX, Mesh.ARRAY_NORMAL:
				made[attribute] = bytes.to_vector3_array()
			_:
				made[attribute] = bytes.to_vector2_array()
	var format: int = Mesh.ARRAY_CUSTOM_R_FLOAT << Mesh.ARRAY_FORMAT_CUSTOM0_SHIFT
	refined.add_surface_from_arrays(Mesh.PRIMITIVE_TRIANGLES, made, [], {}, format)
