@tool
extends RefCounted
## A mesh of cuttable GridMaps, while a hole is near one of its cells. Their instances are out of
## reach, so the RenderingServer gets the stand-ins for the mesh itself. Others may draw that mesh too,
## and a table tells the shader which instances to cut.
##
## The table has four texels for each GridMap: three rows that take the world to its space, and the
## span of its keys. The keys follow.

const Constants := preload("../generated/addon_constants.gd")
const Floats := preload("../floats.gd")
const Grid := preload("grid.gd")
const SharedMesh := preload("shared_mesh.gd")
const Wardrobe := preload("wardrobe.gd")

var _mesh: Mesh
var _table: ImageTexture = ImageTexture.new()
## Each GridMap's transform and list of keys, as the table has them.
var _transforms: Array[Transform3D] = []
var _lists: Array[Array] = []


static func prepare(mesh: Mesh, wardrobe: Wardrobe) -> void:
	for surface: int in mesh.get_surface_count():
		wardrobe.prepare(mesh.surface_get_material(surface), mesh, mesh.get_instance_id())


static func restore(mesh: Mesh) -> void:
	for surface: int in mesh.get_surface_count():
		RenderingServer.mesh_surface_set_material(mesh.get_rid(), surface, Wardrobe.rid_of(mesh.surface_get_material(surface)))


func _init(mesh: Mesh) -> void:
	_mesh = mesh


func _notification(what: int) -> void:
	if what == NOTIFICATION_PREDELETE:
		SharedMesh.restore(_mesh)


func dress(wardrobe: Wardrobe, grids: Array[Grid]) -> void:
	_follow(grids)
	var extra: Dictionary[StringName, Variant] = {&"dfx_cut_cells": _table.get_rid(), &"dfx_cut_grids": _lists.size()}
	for surface: int in _mesh.get_surface_count():
		var own: Material = _mesh.surface_get_material(surface)
		var material: RID = wardrobe.dress(own, _mesh, _mesh.get_instance_id(), extra)
		if RenderingServer.mesh_surface_get_material(_mesh.get_rid(), surface) != material:
			RenderingServer.mesh_surface_set_material(_mesh.get_rid(), surface, material)


func _follow(grids: Array[Grid]) -> void:
	var transforms: Array[Transform3D] = []
	var lists: Array[Array] = []
	var changed: bool = false
	for grid: Grid in grids:
		if grid.keys.has(_mesh):
			changed = changed or lists.size() >= _lists.size() or not is_same(_lists[lists.size()], grid.keys[_mesh])
			transforms.append(grid.transform)
			lists.append(grid.keys[_mesh])
	if changed or transforms != _transforms:
		_transforms = transforms
		_lists = lists
		_write()


func _write() -> void:
	var texels: PackedVector4Array = []
	var keys: PackedVector4Array = []
	for i: int in _lists.size():
		var inverse: Transform3D = _transforms[i].affine_inverse()
		var rows: Basis = inverse.basis.transposed()
		for axis: int in 3:
			texels.append(Vector4(rows[axis].x, rows[axis].y, rows[axis].z, inverse.origin[axis]))
		var first: int = 4 * _lists.size() + keys.size()
		texels.append(Vector4(first, first + _lists[i].size(), 0, 0))
		keys.append_array(PackedVector4Array(_lists[i]))
	texels.append_array(keys)
	var size: Vector2i = Vector2i(Constants.CELL_COLUMNS, maxi(ceili(texels.size() / float(Constants.CELL_COLUMNS)), 1))
	texels.resize(size.x * size.y)
	_table.set_image(Floats.image(size, texels.to_byte_array()))
