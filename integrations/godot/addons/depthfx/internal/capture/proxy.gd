@tool
extends "../owned.gd"
## A second instance of one of the user's meshes, which shares its data and copies its pose.

const Lens := preload("lens.gd")
const PosedBounds := preload("posed_bounds.gd")
const StandIns := preload("stand_ins.gd")

## How far a material of the user's may move vertices without an extra_cull_margin, as a share of
## the mesh's longest side.
const OWN_MATERIAL_SLACK: float = 0.5

var source: GeometryInstance3D
## True when it is drawn with the user's own materials, in a booth.
var needs_booth: bool = false
## In world space, and round the current pose in the mesh's own.
var transform: Transform3D
var bounds: AABB

var _mesh: Mesh
var _posed: PosedBounds
var _base: RID
var _scenario: RID
var _skeleton: RID
var _materials: Array[Material] = []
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
	RenderingServer.instance_set_ignore_culling(rid, true)
	set_shown(false)


## Takes the source's mesh, materials and pose. False if the lens would not see the source at all.
func follow(lens: Lens, stand_ins: StandIns) -> bool:
	if not _is_drawn(lens):
		return false
	_follow_mesh()
	_follow_materials(stand_ins)
	transform = source.get_global_transform_interpolated()
	RenderingServer.instance_set_transform(rid, transform)
	RenderingServer.instance_geometry_set_lod_bias(rid, source.lod_bias * lens.lod_bias)
	bounds = _follow_pose(source as MeshInstance3D) if source is MeshInstance3D else source.get_aabb()
	if source.custom_aabb.has_surface():
		bounds = source.custom_aabb
	if needs_booth:
		bounds = bounds.grow(OWN_MATERIAL_SLACK * bounds.get_longest_axis_size())
		_follow_instance_uniforms()
	bounds = bounds.grow(source.extra_cull_margin)
	return bounds.is_finite() and transform.is_finite() and _is_in_range(lens)


func show_in(scenario: RID) -> void:
	if scenario != _scenario:
		_scenario = scenario
		RenderingServer.instance_set_scenario(rid, scenario)
	set_shown(true)


func set_shown(shown: bool) -> void:
	if shown != _shown:
		_shown = shown
		RenderingServer.instance_set_visible(rid, shown)


func _is_drawn(lens: Lens) -> bool:
	return (
		source.is_inside_tree()
		and source.is_visible_in_tree()
		and source.get_base().is_valid()
		and source.layers & lens.cull_mask != 0
		and (lens.sees_all or source.cast_shadow != source.SHADOW_CASTING_SETTING_SHADOWS_ONLY)
	)


func _is_in_range(lens: Lens) -> bool:
	if lens.sees_all or source.visibility_range_begin + source.visibility_range_end == 0.0:
		return true
	var distance: float = lens.transform.origin.distance_to(transform * bounds.get_center())
	var end: float = source.visibility_range_end
	return distance >= source.visibility_range_begin and (end == 0.0 or distance <= end)


func _follow_mesh() -> void:
	var many: MultiMeshInstance3D = source as MultiMeshInstance3D
	var mesh: Mesh = many.multimesh.mesh if many else mesh_of(source)
	if source.get_base() != _base or mesh != _mesh:
		_base = source.get_base()
		if _mesh:
			_mesh.changed.disconnect(_forget_materials)
		_mesh = mesh
		if _mesh:
			_mesh.changed.connect(_forget_materials)
		_posed = null
		_forget_materials()
		RenderingServer.instance_set_base(rid, _base)


## The server drops an instance's materials with its mesh's surfaces.
func _forget_materials() -> void:
	_materials = []


func _source_materials() -> Array[Material]:
	var materials: Array[Material] = []
	var instance: MeshInstance3D = source as MeshInstance3D
	for surface: int in _mesh.get_surface_count() if _mesh else 0:
		if instance:
			materials.append(instance.get_active_material(surface))
		elif source.material_override:
			materials.append(source.material_override)
		else:
			materials.append(_mesh.surface_get_material(surface))
	return materials


func _follow_materials(stand_ins: StandIns) -> void:
	var own: Array[Material] = _source_materials()
	var plain: Array[Material] = []
	for material: Material in own:
		plain.append(stand_ins.find(material))
	# A MultiMesh takes only one material for all its surfaces, and a sprite keeps its own hidden.
	var by_surface: bool = source is MeshInstance3D or source is CSGShape3D
	needs_booth = (
		plain.is_empty()
		or plain.has(null)
		or (not by_surface and plain.count(plain[0]) < plain.size())
	)
	var wanted: Array[Material] = own if needs_booth else plain
	if not by_surface:
		wanted = [source.material_override if needs_booth else plain[0]]
	if wanted == _materials:
		return
	for surface: int in wanted.size():
		var material: RID = wanted[surface].get_rid() if wanted[surface] else RID()
		if by_surface:
			RenderingServer.instance_set_surface_override_material(rid, surface, material)
		else:
			RenderingServer.instance_geometry_set_material_override(rid, material)
	_materials = wanted


func _follow_pose(instance: MeshInstance3D) -> AABB:
	var skin: SkinReference = instance.get_skin_reference()
	var skeleton: RID = skin.get_skeleton() if skin else RID()
	if skeleton != _skeleton:
		_skeleton = skeleton
		RenderingServer.instance_attach_skeleton(rid, skeleton)
	var shapes: int = instance.get_blend_shape_count()
	if not skin and shapes == 0:
		return instance.get_aabb()
	if not _posed:
		_posed = PosedBounds.of(_mesh)
	var slack: float = 0.0
	for shape: int in shapes:
		var weight: float = instance.get_blend_shape_value(shape)
		RenderingServer.instance_set_blend_shape_weight(rid, shape, weight)
		if weight != 0.0:
			slack += absf(weight) * _posed.reach_of(shape)
	return _posed.skinned(skeleton, slack) if skin else instance.get_aabb().grow(slack)


func _follow_instance_uniforms() -> void:
	var original: RID = source.get_instance()
	for uniform: Dictionary in RenderingServer.instance_geometry_get_shader_parameter_list(original):
		var key: StringName = uniform["name"]
		var value: Variant = source.get_instance_shader_parameter(key)
		if value != null:
			RenderingServer.instance_geometry_set_shader_parameter(rid, key, value)
