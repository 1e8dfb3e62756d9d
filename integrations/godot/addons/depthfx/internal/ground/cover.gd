@tool
extends RefCounted
## One node that a layer lies on: its meshes, drawn again with the layer's material, and their faces
## as parts of the field's base.

const Field := preload("field.gd")
const MaterialKinds := preload("../capture/material_kinds.gd")
const Owned := preload("../owned.gd")
const Proxy := preload("../capture/proxy.gd")
const Refiner := preload("refiner.gd")

## Triangles in one part of the base, and how many reading a surface and refining a mesh count as.
const PART_FACES: int = 8192
const SURFACE_COST: int = 64
const REFINING_COST: int = 1024

var source: Node3D
## In the field's own coordinates.
var bounds: AABB
## How many of its faces look up.
var face_count: int = 0
## It has moved on its own.
var moves: bool = false
## A height map is the base, and these meshes only draw the layer.
var displaced: bool = false
## It is the ground's own parent, so it is covered whatever its materials are.
var chosen: bool = false
var layer_material: Material

var _field: Field
var _refiner: Refiner
var _first_part: int
var _parts: int = 0
var _base: RID
var _placed: Transform3D
var _stale: bool = true
## Where the source has each of its meshes.
var _pieces: Dictionary[Mesh, Array] = {}
var _instances: Array[Owned] = []
var _multimeshes: Array[MultiMesh] = []
## Once it is laid: each mesh without the surfaces that stay bare, what draws it, and its up at that time.
var _solid: Array[Mesh] = []
var _refined: Array[Mesh] = []
var _refined_for: Vector3
## It has tilted on its own, so any of its faces may come to look up.
var _tumbles: bool = false
## What is still to be laid, last first, as [mesh, surface, transform]; and how far that has come.
var _waiting: Array[Array] = []
var _read: Dictionary[Array, Array] = {}
var _next_face: int = 0
var _next_part: int = 0
var _unsent: int = 0


static func can_cover(node: Node) -> bool:
	return node.is_class("GridMap") or (node is MeshInstance3D or node is CSGShape3D) and Proxy.can_copy(node)


func _init(node: Node3D, field: Field, refiner: Refiner, number: int) -> void:
	_refiner = refiner
	source = node
	_field = field
	_first_part = number << 20


func count_pieces() -> int:
	var count: int = 0
	for places: Array in _pieces.values():
		count += places.size()
	return count


func is_laid() -> bool:
	return _waiting.is_empty()


## `placed` is the source in the field's own coordinates. True if it must be shown and laid anew.
func follow(placed: Transform3D) -> bool:
	var visual: VisualInstance3D = source as VisualInstance3D
	var reshaped: bool = _stale or (visual and visual.get_base() != _base)
	if not reshaped and placed == _placed:
		return false
	moves = moves or not reshaped
	_placed = placed
	if not reshaped and not _tumbles and _refined and not (Vector3.UP * placed.basis).is_equal_approx(_refined_for):
		_tumbles = true
		for piece: int in _solid.size():
			_draw_with(piece, _solid[piece])
	if reshaped:
		_base = visual.get_base() if visual else RID()
		_find_pieces()
	_begin_laying()
	return true


## Round its meshes, in the space to which `from_field` leads.
func box_in(from_field: Transform3D) -> AABB:
	var whole: AABB = AABB()
	for mesh: Mesh in _pieces:
		for transform: Transform3D in _pieces[mesh]:
			var box: AABB = from_field * _placed * transform * mesh.get_aabb()
			whole = box if whole == AABB() else whole.merge(box)
	return whole


func refresh() -> void:
	_stale = true


## `reach` is how far the layer may lie from the meshes.
func show_in(scenario: RID, material: Material, reach: float, shown: bool) -> void:
	layer_material = material
	var visual: VisualInstance3D = source as VisualInstance3D
	for instance: Owned in _instances:
		RenderingServer.instance_set_scenario(instance.rid, scenario)
		RenderingServer.instance_set_layer_mask(instance.rid, visual.layers if visual else 1)
		RenderingServer.instance_set_extra_visibility_margin(instance.rid, reach)
		RenderingServer.instance_set_visible(instance.rid, shown)
	dress(RID())
	place()


## Draws the layer with a stand-in for its material, or with none as ever.
func dress(stand_in: RID) -> void:
	var chosen_material: RID = layer_material.get_rid() if layer_material and not stand_in.is_valid() else stand_in
	for instance: Owned in _instances:
		RenderingServer.instance_geometry_set_material_override(instance.rid, chosen_material)


func place() -> void:
	for instance: Owned in _instances:
		RenderingServer.instance_set_transform(instance.rid, source.get_global_transform_interpolated())


## Hands the field about `faces` more triangles, and returns how many of those it had no use for.
func lay(faces: int) -> int:
	while faces > 0 and not _waiting.is_empty():
		var surface: Array = _surface_of(_waiting[-1].slice(0, 2))
		var left: int = surface[3] - _next_face
		var count: int = mini(left, PART_FACES)
		var transform: Transform3D = _waiting[-1][2]
		_field.add_faces(surface.slice(0, 3), _next_face, count, transform)
		faces -= count + SURFACE_COST
		_unsent += count
		_next_face += count
		if count == left:
			_waiting.pop_back()
			_next_face = 0
		if _unsent >= PART_FACES or faces <= 0 or _waiting.is_empty():
			_send_part()
	if _waiting.is_empty():
		if _refined.is_empty() and not displaced:
			faces -= _refine()
		_read.clear()
		_drop_parts_from(_next_part)
	return faces


func remove() -> void:
	_drop_parts_from(0)


## Returns what that cost, in triangles laid.
func _refine() -> int:
	var cost: int = 0
	_refined_for = Vector3.UP * _placed.basis
	for mesh: Mesh in _pieces:
		var surfaces: Array[Array] = []
		var faces: int = 0
		for surface: int in mesh.get_surface_count():
			if _read.has([mesh, surface]) and _read[[mesh, surface]][4]:
				surfaces.append(_read[[mesh, surface]][4])
				faces += _read[[mesh, surface]][3]
		var turns: Array[Basis] = []
		for transform: Transform3D in _pieces[mesh]:
			turns.append(_placed.basis * transform.basis)
		var fit: bool = faces <= Refiner.MOST_FACES
		_solid.append(mesh if surfaces.size() == mesh.get_surface_count() else Refiner.join(surfaces))
		_refined.append(_refiner.refine(mesh, surfaces, turns) if fit else _solid[-1])
		_draw_with(_refined.size() - 1, _refined[-1])
		cost += REFINING_COST if fit else 0
	return cost


func _draw_with(piece: int, mesh: Mesh) -> void:
	if _multimeshes:
		_multimeshes[piece].mesh = mesh
	else:
		RenderingServer.instance_set_base(_instances[piece].rid, mesh.get_rid())


func _send_part() -> void:
	face_count += _field.set_part(_first_part + _next_part)
	_next_part += 1
	_parts = maxi(_parts, _next_part)
	_unsent = 0


func _drop_parts_from(first: int) -> void:
	for part: int in range(first, _parts):
		_field.set_part(_first_part + part)
	_parts = first


## Its vertices, its indices, its colours, the number of its triangles, and its arrays.
func _surface_of(mesh_and_surface: Array) -> Array:
	if not _read.has(mesh_and_surface):
		var mesh: Mesh = mesh_and_surface[0]
		var surface: int = mesh_and_surface[1]
		var arrays: Array = mesh.surface_get_arrays(surface) if surface < mesh.get_surface_count() else []
		var vertices: PackedVector3Array = arrays[Mesh.ARRAY_VERTEX] if arrays else PackedVector3Array()
		var indices: PackedInt32Array = []
		if arrays and arrays[Mesh.ARRAY_INDEX] != null:
			indices = arrays[Mesh.ARRAY_INDEX]
		var colors: PackedColorArray = []
		if arrays and _field.color_channel >= 0 and arrays[Mesh.ARRAY_COLOR] != null:
			colors = arrays[Mesh.ARRAY_COLOR]
		var corners: int = indices.size() if indices else vertices.size()
		_read[mesh_and_surface] = [
			vertices.to_byte_array(), indices.to_byte_array(), colors.to_byte_array(), floori(corners / 3.0), arrays
		]
	return _read[mesh_and_surface]


func _begin_laying() -> void:
	_waiting.clear()
	_read.clear()
	_next_face = 0
	_next_part = 0
	face_count = 0
	bounds = AABB()
	for mesh: Mesh in _pieces:
		for transform: Transform3D in _pieces[mesh]:
			var box: AABB = _placed * transform * mesh.get_aabb()
			bounds = box if bounds == AABB() else bounds.merge(box)
			for surface: int in 0 if displaced else mesh.get_surface_count():
				if _holds_layer(mesh, surface):
					_waiting.append([mesh, surface, _placed * transform])
	if _waiting.is_empty():
		remove()
		if _refined.is_empty() and not displaced:
			_refine()


func _holds_layer(mesh: Mesh, surface: int) -> bool:
	if mesh is ArrayMesh and (mesh as ArrayMesh).surface_get_primitive_type(surface) != Mesh.PRIMITIVE_TRIANGLES:
		return false
	var instance: MeshInstance3D = source as MeshInstance3D
	var material: Material = instance.get_active_material(surface) if instance else mesh.surface_get_material(surface)
	return (chosen and source is VisualInstance3D) or not MaterialKinds.is_see_through(material)


func _find_pieces() -> void:
	for mesh: Mesh in _pieces:
		mesh.changed.disconnect(refresh)
	_pieces.clear()
	_instances.clear()
	_multimeshes.clear()
	_solid.clear()
	_refined.clear()
	_tumbles = false
	var listed: Array = source.call(&"get_meshes") if source.is_class("GridMap") else [Transform3D(), Proxy.mesh_of(source)]
	for i: int in range(0, listed.size(), 2):
		if listed[i + 1]:
			var places: Array = _pieces.get_or_add(listed[i + 1], [])
			places.append(listed[i])
	for mesh: Mesh in _pieces:
		mesh.changed.connect(refresh)
		var instance: Owned = Owned.new(RenderingServer.instance_create())
		RenderingServer.instance_set_base(instance.rid, mesh.get_rid() if source is VisualInstance3D else _repeat(mesh))
		RenderingServer.instance_geometry_set_cast_shadows_setting(instance.rid, RenderingServer.SHADOW_CASTING_SETTING_OFF)
		# Cut-outs find it by this.
		RenderingServer.instance_attach_object_instance_id(instance.rid, get_instance_id())
		_instances.append(instance)
	_stale = false


func _repeat(mesh: Mesh) -> RID:
	var many: MultiMesh = MultiMesh.new()
	many.transform_format = MultiMesh.TRANSFORM_3D
	many.mesh = mesh
	many.instance_count = _pieces[mesh].size()
	for i: int in many.instance_count:
		var transform: Transform3D = _pieces[mesh][i]
		many.set_instance_transform(i, transform)
	_multimeshes.append(many)
	return many.get_rid()
