@tool
extends "../owned.gd"
## A second instance of one of the user's meshes, which shares its data and copies its pose.

const Lens := preload("lens.gd")
const MaterialKinds := preload("material_kinds.gd")
const PosedBounds := preload("posed_bounds.gd")
const StandIns := preload("stand_ins.gd")

## How far a material of the user's may move vertices without an extra_cull_margin, as a share of
## the mesh's longest side.
const OWN_MATERIAL_SLACK: float = 0.5

var source: GeometryInstance3D
## Whether its materials are among the stand-ins that its shape now has.
var dressed: bool = false
## True when it is drawn with the user's own materials, in a booth.
var needs_booth: bool = false
## In world space, and round the current pose in the mesh's own.
var transform: Transform3D
var bounds: AABB

## The source again, if it is of that class.
var _instance: MeshInstance3D
var _many: MultiMeshInstance3D
var _mesh: Mesh
var _posed: PosedBounds
## The source's material for each surface with its kind, and those that this instance draws with.
var _own: Array[Material] = []
var _kinds: Array[int] = []
var _drawn_with: Array[Material] = []
var _mesh_changed: bool = true
## What the server was last told.
var _base: RID
var _scenario: RID
var _skeleton: RID
var _lod_bias: float = 1.0
var _shown: bool = true


static func can_copy(node: Node) -> bool:
	if node is CSGShape3D:
		return node.get_parent() is not CSGShape3D
	return node is MeshInstance3D or node is MultiMeshInstance3D or node is SpriteBase3D


## That of a MeshInstance3D or of the root of a CSG shape; otherwise null.
static func mesh_of(node: Node) -> Mesh:
	if node is CSGShape3D:
		var transform_and_mesh: Array = (node as CSGShape3D).get_meshes()
		return null if transform_and_mesh.is_empty() else transform_and_mesh[1]
	return (node as MeshInstance3D).mesh if node is MeshInstance3D else null


func _init(node: GeometryInstance3D) -> void:
	super(RenderingServer.instance_create())
	source = node
	_instance = node as MeshInstance3D
	_many = node as MultiMeshInstance3D
	RenderingServer.instance_set_ignore_culling(rid, true)
	hide()


## Whether the lens would draw the source, were it in range.
func is_drawn(lens: Lens) -> bool:
	return (
		source.is_visible_in_tree()
		and source.layers & lens.cull_mask != 0
		and (lens.sees_all or source.cast_shadow != source.SHADOW_CASTING_SETTING_SHADOWS_ONLY)
	)


## Takes the source's mesh and materials. True if they changed, and `dress` must follow.
func follow_materials(kinds: MaterialKinds) -> bool:
	if source.get_base() != _base or (_many and _many.multimesh and _many.multimesh.mesh != _mesh):
		_follow_mesh()
	var changed: bool = _mesh_changed
	if _mesh_changed:
		_mesh_changed = false
		_own.resize(_mesh.get_surface_count() if _mesh else 1)
		_kinds.resize(_own.size())
	for surface: int in _own.size():
		var material: Material = (
			_instance.get_active_material(surface) if _instance and _mesh else _material_of(surface)
		)
		# A sprite keeps its material to itself.
		var kind: int = kinds.of(material) if _mesh else MaterialKinds.OWN_SHAPE
		if material != _own[surface] or kind != _kinds[surface]:
			_own[surface] = material
			_kinds[surface] = kind
			changed = true
	return changed


func dress(stand_ins: StandIns) -> void:
	dressed = true
	var plain: Array[Material] = []
	for surface: int in _own.size():
		plain.append(stand_ins.find(_own[surface], _kinds[surface]))
	if _mesh and not _many:
		needs_booth = plain.has(null)
		_drawn_with = _own.duplicate() if needs_booth else plain
		for surface: int in _drawn_with.size():
			RenderingServer.instance_set_surface_override_material(rid, surface, _rid_of(_drawn_with[surface]))
	else:
		# These take only one material for all their surfaces.
		needs_booth = plain.is_empty() or plain.has(null) or plain.count(plain[0]) < plain.size()
		_drawn_with = [source.material_override if needs_booth else plain[0]]
		RenderingServer.instance_geometry_set_material_override(rid, _rid_of(_drawn_with[0]))


## Takes the source's pose, and finds `bounds`. False if there is nothing to draw.
func follow_pose(lens: Lens) -> bool:
	if not _base.is_valid():
		return false
	transform = source.get_global_transform_interpolated()
	RenderingServer.instance_set_transform(rid, transform)
	if source.lod_bias * lens.lod_bias != _lod_bias:
		_lod_bias = source.lod_bias * lens.lod_bias
		RenderingServer.instance_geometry_set_lod_bias(rid, _lod_bias)
	var deformed: bool = _instance and (_posed or _instance.get_skin_reference())
	bounds = _follow_deformation() if deformed else source.get_aabb()
	if source.custom_aabb.has_surface():
		bounds = source.custom_aabb
	if needs_booth:
		bounds = bounds.grow(OWN_MATERIAL_SLACK * bounds.get_longest_axis_size())
		_follow_instance_uniforms()
	bounds = bounds.grow(source.extra_cull_margin)
	var ranged: bool = source.visibility_range_begin + source.visibility_range_end > 0.0
	return not ranged or lens.sees_all or _is_in_range(lens.transform.origin)


func show_in(scenario: RID) -> void:
	if scenario != _scenario:
		_scenario = scenario
		RenderingServer.instance_set_scenario(rid, scenario)
	if not _shown:
		_shown = true
		RenderingServer.instance_set_visible(rid, true)


func hide() -> void:
	if _shown:
		_shown = false
		RenderingServer.instance_set_visible(rid, false)


static func _rid_of(material: Material) -> RID:
	return material.get_rid() if material else RID()


func _is_in_range(eye: Vector3) -> bool:
	var distance: float = eye.distance_to(transform * bounds.get_center())
	var end: float = source.visibility_range_end
	return distance >= source.visibility_range_begin and (end == 0.0 or distance <= end)


func _material_of(surface: int) -> Material:
	if source.material_override or not _mesh:
		return source.material_override
	return _mesh.surface_get_material(surface)


func _follow_mesh() -> void:
	if _mesh:
		_mesh.changed.disconnect(_on_mesh_changed)
	_mesh = _many.multimesh.mesh if _many and _many.multimesh else mesh_of(source)
	if _mesh:
		_mesh.changed.connect(_on_mesh_changed)
	_base = source.get_base()
	RenderingServer.instance_set_base(rid, _base)
	RenderingServer.instance_geometry_set_material_override(rid, RID())
	_on_mesh_changed()


## The server drops an instance's materials with its mesh's surfaces.
func _on_mesh_changed() -> void:
	_mesh_changed = true
	_posed = PosedBounds.of(_mesh) if _instance and _instance.get_blend_shape_count() > 0 else null


func _follow_deformation() -> AABB:
	var skin: SkinReference = _instance.get_skin_reference()
	var skeleton: RID = skin.get_skeleton() if skin else RID()
	if skeleton != _skeleton:
		_skeleton = skeleton
		RenderingServer.instance_attach_skeleton(rid, skeleton)
	if not _posed:
		_posed = PosedBounds.of(_mesh)
	var slack: float = 0.0
	for shape: int in _instance.get_blend_shape_count():
		var weight: float = _instance.get_blend_shape_value(shape)
		RenderingServer.instance_set_blend_shape_weight(rid, shape, weight)
		if weight != 0.0:
			slack += absf(weight) * _posed.reach_of(shape)
	return _posed.skinned(skeleton, slack) if skin else _instance.get_aabb().grow(slack)


func _follow_instance_uniforms() -> void:
	var original: RID = source.get_instance()
	for uniform: Dictionary in RenderingServer.instance_geometry_get_shader_parameter_list(original):
		var key: StringName = uniform["name"]
		var value: Variant = source.get_instance_shader_parameter(key)
		if value != null:
			RenderingServer.instance_geometry_set_shader_parameter(rid, key, value)
